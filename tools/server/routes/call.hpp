#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>

#include "ogive/data/records/token.hpp"
#include "ogive/engine/import/prepared_import.hpp"
#include "ogive/engine/workspace.hpp"
#include "ogive/tools/server/http/message.hpp"
#include "ogive/tools/server/routes/fields.hpp"

namespace ogive::tools {

/// One request as its route sees it. By then its token has been checked against the exam, learner and session that
/// the path names.
struct Call {
  [[nodiscard]] engine::Exam exam() const { return workspace->exam(path.at("exam")); }
  [[nodiscard]] Fields body(FieldNames known) const { return Fields::of_body(request->body, known); }
  void expect_no_fields() const { static_cast<void>(body({})); }
  [[nodiscard]] Fields query(FieldNames known) const { return Fields::of_query(raw_query, known); }

  const HttpRequest* request = nullptr;
  std::map<std::string, std::string> path;  // By the names in the route's pattern.
  std::map<std::string, std::string> raw_query;
  data::Token token;
  engine::Workspace* workspace = nullptr;
  std::optional<engine::PreparedImport> prepared;  // From Route::prepare.
};

[[nodiscard]] inline HttpResponse json_response(const Json& value, int status = 200) {
  return {.status = status, .content_type = "application/json", .body = to_text(value)};
}

/// A report carries its own content security policy.
[[nodiscard]] inline HttpResponse report_response(std::string html) {
  return {.content_type = "text/html; charset=utf-8", .body = std::move(html)};
}

/// The part of a list that the query's `limit` and `offset` ask for.
class Page {
 public:
  explicit Page(const Fields& query)
      : limit_(static_cast<std::size_t>(query.integer("limit", 1, 10'000).value_or(100))),
        offset_(static_cast<std::size_t>(query.integer("offset").value_or(0))) {}

  template <typename Values, typename Convert>
  [[nodiscard]] Json of(const Values& values, Convert convert) const {
    const std::size_t end = std::min(offset_ + limit_, values.size());
    Json results = Json::array();
    for (std::size_t index = offset_; index < end; ++index) {
      results.push_back(convert(values[index]));
    }
    return {{"results", std::move(results)},
            {"total", values.size()},
            {"next_offset", end < values.size() ? Json(end) : Json()}};
  }

 private:
  std::size_t limit_;
  std::size_t offset_;
};

}  // namespace ogive::tools
