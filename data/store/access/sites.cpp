#include "ogive/data/store/access/sites.hpp"

#include "ogive/data/store/query.hpp"

namespace ogive::data {

std::vector<SiteOrigin> load_site_origins(Database& database) {
  std::vector<SiteOrigin> sites;
  for (Query query(database, "SELECT id, origin, added_at FROM site_origins ORDER BY id"); query.next();) {
    SiteOrigin& site = sites.emplace_back();
    query.read(site.id, site.origin, site.added_at);
  }
  return sites;
}

bool has_site_origin(Database& database, std::string_view origin) {
  return select_value<int>(database, "SELECT 1 FROM site_origins WHERE origin = ?", origin).has_value();
}

SiteOrigin save_site_origin(Database& database, std::string_view origin, Time now) {
  SiteOrigin site{.origin = std::string(origin), .added_at = now};
  if (Query query(database, "SELECT id, added_at FROM site_origins WHERE origin = ?", origin); query.next()) {
    query.read(site.id, site.added_at);
    return site;
  }
  site.id = insert(database, "INSERT INTO site_origins (origin, added_at) VALUES (?, ?)", origin, now);
  return site;
}

void delete_site_origin(Database& database, std::int64_t id) {
  execute(database, "DELETE FROM site_origins WHERE id = ?", id);
}

Brand load_brand(Database& database) {
  Brand brand;
  if (Query query(database, "SELECT name, colour, logo FROM brand"); query.next()) {
    query.read(brand.name, brand.colour, brand.logo);
  }
  return brand;
}

void save_brand(Database& database, const Brand& brand) {
  execute(database, "REPLACE INTO brand (id, name, colour, logo) VALUES (1, ?, ?, ?)", brand.name, brand.colour,
          brand.logo);
}

}  // namespace ogive::data
