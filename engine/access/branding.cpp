#include "ogive/engine/access/branding.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "ogive/analytics/html/page.hpp"
#include "ogive/data/error.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/store/access/sites.hpp"
#include "ogive/data/text/display.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::engine {
namespace {

std::string checked_brand_name(std::string_view typed) {
  constexpr std::size_t kMostColumns = 80;
  constexpr std::size_t kMostBytes = 400;  // Accents take no column.
  std::string name(data::trim(typed));
  if (name.size() > kMostBytes || name.find_first_of("\n\t") != std::string::npos ||
      data::without_controls(name) != name || data::display_width(name) > kMostColumns) {
    throw data::Error::invalid(fmt::format("the name must be one line of at most {} characters", kMostColumns));
  }
  return name;
}

std::string checked_brand_colour(std::string_view typed) {
  std::string_view digits = data::trim(typed);
  if (digits.empty()) {
    return "";
  }
  digits.remove_prefix(digits.starts_with('#') ? 1 : 0);
  if ((digits.size() != 3 && digits.size() != 6) ||
      digits.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos) {
    throw data::Error::invalid(
        fmt::format("{} is not a colour: give its hexadecimal code, such as #0a7d55", data::in_quotes(typed)));
  }
  std::string colour = "#";
  for (const char digit : digits) {
    colour.append(digits.size() == 3 ? 2 : 1, data::scan::lower(digit));
  }
  return colour;
}

}  // namespace

data::Brand change_brand(Workspace& workspace, const BrandChange& change) {
  data::Transaction transaction(workspace.database(), data::Transaction::write);
  const data::Brand before = data::load_brand(workspace.database());
  data::Brand brand{.name = change.name ? checked_brand_name(*change.name) : before.name,
                    .colour = change.colour ? checked_brand_colour(*change.colour) : before.colour,
                    .logo = change.logo.value_or(before.logo)};
  data::save_brand(workspace.database(), brand);
  transaction.commit();
  return brand;
}

std::string branded_page(Workspace& workspace, std::string page) {
  return analytics::html::with_brand(std::move(page), data::load_brand(workspace.database()));
}

}  // namespace ogive::engine
