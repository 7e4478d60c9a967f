#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/records/brand.hpp"
#include "ogive/data/records/time.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// A site whose pages may call the API.
struct SiteOrigin {
  std::int64_t id = 0;
  std::string origin;
  Time added_at = 0;
};

/// Oldest first.
[[nodiscard]] std::vector<SiteOrigin> load_site_origins(Database& database);
[[nodiscard]] bool has_site_origin(Database& database, std::string_view origin);
/// One that is there already stays as it is.
SiteOrigin save_site_origin(Database& database, std::string_view origin, Time now);
void delete_site_origin(Database& database, std::int64_t id);

[[nodiscard]] Brand load_brand(Database& database);
void save_brand(Database& database, const Brand& brand);

}  // namespace ogive::data
