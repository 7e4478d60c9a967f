#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "ogive/data/tables/csv_writer.hpp"
#include "ogive/engine/access/names.hpp"
#include "ogive/engine/import/prepared_import.hpp"
#include "ogive/tools/json/import.hpp"
#include "ogive/tools/server/advice.hpp"
#include "ogive/tools/server/routes/call.hpp"
#include "ogive/tools/server/routes/routes.hpp"

namespace ogive::tools {
namespace {

engine::ImportKind upload_kind(const Fields& query) {
  // In the order of ImportKind.
  const std::initializer_list<std::string_view> names{"questions", "votes",    "responses", "parameters",
                                                      "blueprint", "outcomes", "readiness"};
  return static_cast<engine::ImportKind>(std::ranges::find(names, query.required_word("kind", names)) - names.begin());
}

engine::PreparedImport read_upload(const Call& call) {
  const Fields query = call.query({"kind", "file", "dry_run", "skip_bad_rows", "format", "dates", "source",
                                   "item_prefix", "scale", "anchor", "encoding"});
  const engine::ImportKind kind = upload_kind(query);
  engine::ImportOptions options{.exam = engine::checked_name("an exam", call.path.at("exam")),
                                .format = query.text("format").value_or(""),
                                .skip_bad_rows = query.boolean("skip_bad_rows").value_or(false),
                                .dry_run = query.boolean("dry_run").value_or(false),
                                .source = query.text("source").value_or(""),
                                .item_prefix = query.text("item_prefix").value_or(""),
                                .scale = query.number("scale").value_or(1.0),
                                .anchor = query.boolean("anchor").value_or(false),
                                .encoding = query.text("encoding").value_or("")};
  if (const std::optional<std::string> dates = query.word("dates", {"day-first", "month-first"})) {
    options.dates = dates == "day-first" ? data::DateOrder::day_first : data::DateOrder::month_first;
  }
  engine::InputFiles files;
  files.push_back(
      data::make_input_file(engine::checked_name("a file", query.text("file").value_or("upload")), call.request->body));
  return engine::prepare_import(kind, std::move(files), options);
}

HttpResponse store_upload(const Call& call) {
  engine::ImportResult result = engine::run_import(*call.workspace, *call.prepared);
  result.warnings = advised(std::move(result.warnings), http_advice);
  return json_response(import_json(result));
}

/// As a log, so that the rules of importing one apply.
std::string responses_as_csv(const Fields& body) {
  constexpr std::size_t kMostResponses = 10'000;
  std::string csv = "learner,item,answer,correct,time,seconds,group\n";
  std::size_t index = 0;
  for (const Json& entry : body.list("responses", kMostResponses)) {
    const Fields response(entry, {"learner", "item", "answer", "correct", "time", "seconds", "group"},
                          fmt::format("responses[{}].", index++));
    const std::optional<bool> correct = response.boolean("correct");
    const std::optional<double> seconds = response.number("seconds");
    const std::string answer = response.letters("answer").value_or("");
    if (answer.empty() && !correct) {
      response.reject("answer", "letters, unless \"correct\" is given");
    }
    const std::size_t row_start = csv.size();
    data::append_csv_row(
        csv, {engine::checked_name("a learner", response.required_text("learner")), response.required_text("item"),
              answer, correct ? std::to_string(int{*correct}) : "", response.text("time").value_or(""),
              seconds ? data::csv_number(*seconds) : "", response.text("group").value_or("")});
    if (csv.find_first_of("\r\n", row_start) != csv.size() - 1) {
      throw data::Error::invalid(fmt::format("responses[{}] holds a line break", index - 1));
    }
  }
  return csv;
}

/// "responses[0]" for each "responses, line 2".
std::string with_entries_for_lines(std::string message) {
  constexpr std::string_view kMark = "responses, line ";
  for (std::size_t at = message.find(kMark); at != std::string::npos; at = message.find(kMark, at + 1)) {
    int line = 0;
    const char* end = std::from_chars(message.data() + at + kMark.size(), message.data() + message.size(), line).ptr;
    message.replace(at, static_cast<std::size_t>(end - message.data()) - at, fmt::format("responses[{}]", line - 2));
  }
  return message;
}

HttpResponse post_responses(const Call& call) {
  const engine::Exam exam = call.exam();
  engine::InputFiles log{{.name = "responses", .bytes = responses_as_csv(call.body({"responses"}))}};
  try {
    return json_response(import_json(engine::run_import(
        *call.workspace,
        engine::prepare_import(engine::ImportKind::responses, std::move(log), {.exam = exam.name()}))));
  } catch (const data::Error& error) {
    throw data::Error(error.kind(), with_entries_for_lines(error.what()));
  }
}

}  // namespace

std::vector<Route> import_routes() {
  return {
      {.method = "POST",
       .pattern = "/v1/exams/{exam}/imports",
       .handle = store_upload,
       .prepare = read_upload,
       .body = BodySize::upload},
      {.method = "POST", .pattern = "/v1/exams/{exam}/responses", .handle = post_responses, .body = BodySize::bulk},
  };
}

}  // namespace ogive::tools
