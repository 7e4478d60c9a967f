#include "ogive/tools/operations/sites.hpp"

#include "ogive/tools/operations/table.hpp"

namespace ogive::tools {

Json site_origin_json(const data::SiteOrigin& site) {
  return {{"id", site.id}, {"origin", site.origin}, {"added_at", data::format_time(site.added_at)}};
}

Json brand_json(const data::Brand& brand) {
  return {{"name", or_null(brand.name)}, {"colour", or_null(brand.colour)}, {"logo", or_null(brand.logo)}};
}

std::vector<Operation> sites_operations() {
  return {operation<ListOrigins>("origin list", Access::owner, Work::read),
          operation<AddOrigin>("origin add", Access::owner, Work::write),
          operation<RemoveOrigin>("origin remove", Access::owner, Work::write),
          operation<ShowBrand>("brand show", Access::owner, Work::read),
          operation<SetBrand>("brand set", Access::owner, Work::write),
          operation<SetLogo>("logo set", Access::owner, Work::write),
          operation<RemoveLogo>("logo remove", Access::owner, Work::write)};
}

}  // namespace ogive::tools
