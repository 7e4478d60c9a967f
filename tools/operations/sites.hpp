#pragma once

#include <string>

#include "ogive/data/input/input_file.hpp"
#include "ogive/data/markup/model/logo.hpp"
#include "ogive/engine/access/branding.hpp"
#include "ogive/engine/access/sites.hpp"
#include "ogive/tools/operations/base/operation.hpp"

namespace ogive::tools {

[[nodiscard]] Json site_origin_json(const data::SiteOrigin& site);
[[nodiscard]] Json brand_json(const data::Brand& brand);

struct ListOrigins {
  static constexpr auto kSummary = "List the sites whose pages may show questions and call the API";
  static constexpr auto to_json = site_origin_json;

  static auto run(const Context& context) {
    return listing(context.page, data::load_site_origins(context.workspace.database()));
  }
};

struct AddOrigin {
  static constexpr auto kSummary = "Let a site's pages show questions and call the API";
  static constexpr auto to_json = site_origin_json;
  std::string origin;

  Fields fields() { return {required({"origin", into(origin), "ORIGIN", "Such as https://example.com"})}; }
  auto run(const Context& context) const { return engine::allow_site(context.workspace, origin); }
};

struct RemoveOrigin {
  static constexpr auto kSummary = "Take a site off the list, by its id or its address";
  static constexpr auto to_json = site_origin_json;
  std::string id;

  Fields fields() { return {required({"id", into(id), "ORIGIN"})}; }
  auto run(const Context& context) const { return engine::disallow_site(context.workspace, id); }
};

struct ShowBrand {
  static constexpr auto kSummary = "Show the name, colour and logo that pages and reports carry";
  static constexpr auto to_json = brand_json;

  static auto run(const Context& context) { return data::load_brand(context.workspace.database()); }
};

struct SetBrand {
  static constexpr auto kSummary = "Put your name and colour on pages and reports";
  static constexpr auto to_json = brand_json;
  engine::BrandChange change;

  Fields fields() {
    return {{"name", into(change.name), "TEXT", "Up to 80 characters; an empty one takes the name away"},
            {"colour", into(change.colour), "HEX", "Such as #0a7d55; an empty one brings back the usual blue"}};
  }
  auto run(const Context& context) const { return engine::change_brand(context.workspace, change); }
};

struct SetLogo {
  static constexpr auto kSummary = "Put your logo on pages and reports";
  static constexpr auto to_json = brand_json;
  data::InputFile file;

  auto run(const Context& context) const {
    return engine::change_brand(context.workspace, {.logo = data::read_logo(file)});
  }
};

struct RemoveLogo {
  static constexpr auto kSummary = "Take your logo off pages and reports";
  static constexpr auto to_json = brand_json;

  static auto run(const Context& context) { return engine::change_brand(context.workspace, {.logo = ""}); }
};

}  // namespace ogive::tools
