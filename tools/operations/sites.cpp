#include "ogive/tools/operations/sites.hpp"

namespace ogive::tools {

Json site_origin_json(const data::SiteOrigin& site) {
  return {{"id", site.id}, {"origin", site.origin}, {"added_at", data::format_time(site.added_at)}};
}

Json brand_json(const data::Brand& brand) {
  return {{"name", or_null(brand.name)}, {"colour", or_null(brand.colour)}, {"logo", or_null(brand.logo)}};
}

}  // namespace ogive::tools
