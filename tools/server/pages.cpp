#include <array>
#include <stdexcept>

#include <fmt/core.h>

#include "ogive/analytics/embedded.hpp"
#include "ogive/analytics/html/brand.hpp"
#include "ogive/analytics/html/text.hpp"
#include "ogive/data/secrets.hpp"
#include "ogive/data/store/access/sites.hpp"
#include "ogive/tools/embedded/files.hpp"
#include "ogive/tools/server/openapi.hpp"
#include "ogive/tools/server/problem.hpp"
#include "ogive/tools/server/routes.hpp"

namespace ogive::tools {
namespace {

constexpr auto kScriptType = "text/javascript; charset=utf-8";

std::string built_in_file(const std::string& path) try {
  if (path == "shared/theme.css") {  // The pages share one stylesheet with the reports.
    return std::string(analytics::embedded_file("html/theme.css"));
  }
  if (path == "katex/module.js") {  // As a plain script it would replace a site's own KaTeX, or trip its loader.
    return fmt::format("const module = {{}}, exports = {{}};\n{}\nexport default module.exports;\n",
                       embedded_file("web/katex/katex.min.js"));
  }
  return std::string(embedded_file("web/" + path));
} catch (const std::logic_error&) {
  throw HttpError(404, "there is no such file");
}

/// The file that the path names by its folder and name.
HttpResponse named_file(const Call& call) {
  constexpr std::array<std::pair<std::string_view, const char*>, 4> kTypes{
      {{".css", "text/css; charset=utf-8"}, {".js", kScriptType}, {".svg", "image/svg+xml"}, {".woff2", "font/woff2"}}};
  const std::string& name = call.path.at("name");
  for (const auto& [ending, type] : kTypes) {
    if (name.ends_with(ending)) {
      return {.content_type = type, .body = built_in_file(fmt::format("{}/{}", call.path.at("folder"), name))};
    }
  }
  throw HttpError(404, "there is no such file");
}

data::Brand brand_of(const Call& call) { return data::load_brand(call.page_workspace->database()); }

/// The page.html in `frame`, filled by the files of `folder`.
/// `inline_sources` is what it may use besides the server's own scripts and styles.
HttpResponse web_page(const Call& call, const std::string& frame, std::string_view folder,
                      std::string_view inline_sources = "") {
  const data::Brand brand = brand_of(call);
  const std::string owners = analytics::html::logo_and_name(brand);
  constexpr auto kOurs = R"(<img src="assets/shared/icon.svg" alt="" width="28" height="28">ogive)";
  return {
      .content_type = "text/html; charset=utf-8",
      .body = fmt::format(fmt::runtime(built_in_file(frame + "/page.html")), fmt::arg("folder", folder),
                          fmt::arg("title", brand.name.empty() ? "ogive" : analytics::html::escape(brand.name)),
                          fmt::arg("icon", brand.logo.empty() ? "assets/shared/icon.svg" : brand.logo),
                          fmt::arg("brand", owners.empty() ? kOurs : owners)),
      .headers = {{"Content-Security-Policy",
                   fmt::format("default-src 'none'; script-src 'self'{0}; style-src 'self'{0}; img-src 'self' data:; "
                               "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
                               "frame-ancestors 'none'",
                               inline_sources)},
                  {"Referrer-Policy", "same-origin"}}};
}

HttpResponse get_asset(const Call& call) {
  HttpResponse response = named_file(call);
  if (call.path.at("name") == "theme.css") {
    response.body += analytics::html::accent_style(brand_of(call).colour);
  }
  return response;
}

/// Any site may load the elements, or one that is not allowed could not be told so. Only the API holds anything secret.
HttpResponse for_any_site(HttpResponse response) {
  response.headers.emplace_back("Access-Control-Allow-Origin", "*");
  response.headers.emplace_back("Cross-Origin-Resource-Policy", "cross-origin");
  return response;
}

/// Part of the address of the elements' files. It is new at each start, so browsers may keep them and never ask again.
const std::string& embed_id() {
  static const std::string id = data::random_hex(6);
  return id;
}

HttpResponse get_embed_script(const Call& /*call*/) {
  constexpr std::string_view kPlace = "{id}";
  std::string script = built_in_file("embed/loader.js");
  script.replace(script.find(kPlace), kPlace.size(), embed_id());
  return for_any_site({.content_type = kScriptType, .body = std::move(script)});
}

HttpResponse get_embed_file(const Call& call) {
  HttpResponse response = named_file(call);
  if (call.path.at("id") == embed_id()) {
    response.headers.emplace_back("Cache-Control", "public, max-age=604800, immutable");
  }
  return for_any_site(std::move(response));
}

HttpResponse get_embed_settings(const Call& call) {
  // Browsers name no origin when a page asks its own.
  const bool allowed = call.is_from_allowed_site || call.request->header("origin").empty();
  return for_any_site(json_response({{"allowed", allowed}, {"colour", or_null(brand_of(call).colour)}}));
}

HttpResponse get_health(const Call& /*call*/) { return json_response({{"status", "ok"}}); }
HttpResponse get_description(const Call& /*call*/) {
  static const HttpResponse description = json_response(describe_api(all_routes()));
  return description;
}
HttpResponse get_learner_page(const Call& call) { return web_page(call, "shared", "learner"); }
HttpResponse get_owner_page(const Call& call) { return web_page(call, "shared", "owner"); }
/// This page turns into a report, whose own policy then narrows what is inline to its one style and script.
HttpResponse get_report_page(const Call& call) { return web_page(call, "report", "report", " 'unsafe-inline'"); }

Route page_route(std::string pattern, HttpResponse (*page)(const Call&), std::string id, std::string_view summary,
                 Words media_types = {"text/html"}, std::string_view schema = {}) {
  return {.method = "GET",
          .pattern = std::move(pattern),
          .id = std::move(id),
          .schema = schema,
          .notes = summary,
          .media_types = std::move(media_types),
          .page = page};
}

}  // namespace

std::vector<Route> page_routes() {
  const Words file_types{"text/css", "text/javascript", "image/svg+xml", "font/woff2"};
  return {
      page_route("/healthz", get_health, "health", "Check that the server is up", {"application/json"}, "Health"),
      page_route("/openapi.json", get_description, "openApi", "Get this description", {"application/json"}),
      page_route("/", get_learner_page, "learnerPage", "Get the learner's page"),
      page_route("/owner", get_owner_page, "ownerPage", "Get the owner's page"),
      page_route("/report", get_report_page, "reportPage", "Get the page on which the other two show a report"),
      page_route("/assets/{folder}/{name}", get_asset, "asset",
                 "Get a file that the pages use; these change from one version to the next", file_types),
      page_route("/embed.js", get_embed_script, "embedScript",
                 "Get the script that puts questions, quizzes and readiness on a site's pages", {"text/javascript"}),
      page_route("/embed.json", get_embed_settings, "embedSettings", "Ask whether the calling site is allowed",
                 {"application/json"}, "EmbedSettings"),
      page_route("/embed/{id}/{folder}/{name}", get_embed_file, "embedFile",
                 "Get a file that /embed.js uses; these change from one version to the next", file_types)};
}

}  // namespace ogive::tools
