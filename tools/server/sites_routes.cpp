#include "ogive/engine/access/names.hpp"
#include "ogive/tools/operations/sites.hpp"
#include "ogive/tools/server/route_groups.hpp"

namespace ogive::tools {
namespace {

void attach_logo(Call& call) {
  std::any_cast<SetLogo&>(call.parsed).file = {.name = engine::checked_name("a file", call.file_name),
                                               .bytes = call.request->body};
}

}  // namespace

std::vector<Route> sites_routes() {
  return {{"GET", "/v1/origins", to<ListOrigins>(), "listOrigins", "SiteOriginPage", 200,
           "Origins that the server was started with are allowed too, but are not listed."},
          {"POST", "/v1/origins", to<AddOrigin>(), "addOrigin", "SiteOrigin", 201,
           "It holds at once. Adding a site again changes nothing."},
          {"DELETE", "/v1/origins/{id}", to<RemoveOrigin>(), "removeOrigin", "SiteOrigin"},
          {"GET", "/v1/brand", to<ShowBrand>(), "getBrand", "Brand"},
          {"PUT", "/v1/brand", to<SetBrand>(), "setBrand", "Brand", 200, "What is left out stays as it is."},
          {"PUT", "/v1/brand/logo", to<SetLogo>(), "setLogo", "Brand", 200,
           "The body is a PNG, JPEG, GIF, WebP or SVG file of at most 256 KiB and 4,096 pixels a side.", Words(),
           attach_logo},
          {"DELETE", "/v1/brand/logo", to<RemoveLogo>(), "removeLogo", "Brand"}};
}

}  // namespace ogive::tools
