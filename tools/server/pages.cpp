#include <array>
#include <stdexcept>

#include <fmt/core.h>

#include "ogive/analytics/embedded.hpp"
#include "ogive/tools/embedded/files.hpp"
#include "ogive/tools/server/openapi.hpp"
#include "ogive/tools/server/problem.hpp"
#include "ogive/tools/server/routes.hpp"

namespace ogive::tools {
namespace {

HttpResponse built_in_file(const std::string& path, const std::string& content_type) {
  try {
    // The pages share one stylesheet with the reports.
    const bool is_theme = path == "web/shared/theme.css";
    return {.content_type = content_type,
            .body = std::string(is_theme ? analytics::embedded_file("html/theme.css") : embedded_file(path))};
  } catch (const std::logic_error&) {
    throw HttpError(404, "there is no such file");
  }
}

/// The page.html in `frame`, filled by the files of `folder`.
/// `inline_sources` is what it may use besides the server's own scripts and styles.
HttpResponse web_page(const std::string& frame, std::string_view folder, std::string_view inline_sources = "") {
  HttpResponse response = built_in_file("web/" + frame + "/page.html", "text/html; charset=utf-8");
  response.body = fmt::format(fmt::runtime(response.body), fmt::arg("folder", folder));
  response.headers = {
      {"Content-Security-Policy",
       fmt::format("default-src 'none'; script-src 'self'{0}; style-src 'self'{0}; img-src 'self' data:; "
                   "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
                   inline_sources)},
      {"Referrer-Policy", "same-origin"}};
  return response;
}

HttpResponse get_asset(const Call& call) {
  constexpr std::array<std::pair<std::string_view, const char*>, 4> kTypes{{{".css", "text/css; charset=utf-8"},
                                                                            {".js", "text/javascript; charset=utf-8"},
                                                                            {".svg", "image/svg+xml"},
                                                                            {".woff2", "font/woff2"}}};
  const std::string& name = call.path.at("name");
  for (const auto& [ending, type] : kTypes) {
    if (name.ends_with(ending)) {
      return built_in_file(fmt::format("web/{}/{}", call.path.at("folder"), name), type);
    }
  }
  throw HttpError(404, "there is no such file");
}

HttpResponse get_health(const Call& /*call*/) { return json_response({{"status", "ok"}}); }
HttpResponse get_description(const Call& /*call*/) {
  static const HttpResponse description = json_response(describe_api(all_routes()));
  return description;
}
HttpResponse get_learner_page(const Call& /*call*/) { return web_page("shared", "learner"); }
HttpResponse get_owner_page(const Call& /*call*/) { return web_page("shared", "owner"); }
/// This page turns into a report, whose own policy then narrows what is inline to its one style and script.
HttpResponse get_report_page(const Call& /*call*/) { return web_page("report", "report", " 'unsafe-inline'"); }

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
  return {page_route("/healthz", get_health, "health", "Check that the server is up", {"application/json"}, "Health"),
          page_route("/openapi.json", get_description, "openApi", "Get this description", {"application/json"}),
          page_route("/", get_learner_page, "learnerPage", "Get the learner's page"),
          page_route("/owner", get_owner_page, "ownerPage", "Get the owner's page"),
          page_route("/report", get_report_page, "reportPage", "Get the page on which the other two show a report"),
          page_route("/assets/{folder}/{name}", get_asset, "asset",
                     "Get a file that the pages use; these change from one version to the next",
                     {"text/css", "text/javascript", "image/svg+xml", "font/woff2"})};
}

}  // namespace ogive::tools
