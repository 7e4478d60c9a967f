#include <fmt/core.h>
#include <unistd.h>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/output/output_file.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/operations/transfer.hpp"

namespace ogive::tools {
namespace {

void deliver_export(const Invocation& invocation, const engine::Export& file, std::string_view noun,
                    bool is_json = false) {
  if (const std::optional<std::string> path = invocation.text("output")) {
    data::write_output_file(*path, file.bytes);
    invocation.show(Json{{"path", *path}, {"count", file.count}},
                    fmt::format("Wrote {} to {}.\n", data::count_of(file.count, noun), *path));
  } else if (invocation.has("json") && !is_json) {
    print_exactly(to_text(ExportData::to_json(file)) + "\n");
  } else if (isatty(STDOUT_FILENO) != 0) {
    print(file.bytes);
  } else {
    print_exactly(file.bytes);
  }
}

engine::QuestionFormat question_format_of(const Invocation& invocation) {
  using enum engine::QuestionFormat;
  const std::string path = data::fold(invocation.text("output").value_or(invocation.has("json") ? ".json" : ""));
  return invocation.word("format", {"csv", "json", "moodle-xml"},
                         path.ends_with(".json")  ? json
                         : path.ends_with(".xml") ? moodle_xml
                                                  : csv);
}

void run_export_questions(Invocation& invocation) {
  const engine::QuestionFormat format = question_format_of(invocation);
  const engine::Export file = call(invocation, ExportData{.question_format = format});
  if (const std::size_t size = invocation.exam().bank()->size(); file.count < size) {
    print_warning(fmt::format("left out {} without options, which Moodle cannot hold",
                              data::count_of(size - file.count, "question")));
  }
  deliver_export(invocation, file, "question", format == engine::QuestionFormat::json);
}

void run_export(Invocation& invocation, engine::ImportKind kind) {
  using enum engine::ImportKind;
  if (kind == questions) {
    return run_export_questions(invocation);
  }
  const auto format = invocation.word("format", {"csv", "catr", "mirt"}, engine::ParameterFormat::csv);
  deliver_export(invocation, call(invocation, ExportData{.kind = kind, .parameter_format = format}),
                 kind == parameters  ? "parameter set"
                 : kind == blueprint ? "blueprint"
                                     : "row");
}

Command export_command(engine::ImportKind kind, std::string summary, const std::string& example,
                       std::vector<Flag> flags = {}) {
  flags.insert(flags.begin(), {"output", "FILE", "Write here instead of to standard output", false, 'o'});
  const std::string name = fmt::format("export {}", name_of(kind));
  const auto run = [kind](Invocation& invocation) { run_export(invocation, kind); };
  return {name, std::move(summary), {}, std::move(flags), fmt::format("ogive {} {}", name, example), run};
}

}  // namespace

std::vector<Command> export_commands() {
  using enum engine::ImportKind;
  return {
      export_command(questions, "Write the bank as CSV, JSON or Moodle XML", "-o bank.xml",
                     {{"format", "csv|json|moodle-xml", "By default from the file's extension, else CSV"}}),
      export_command(votes, "Write the votes, by source, as CSV", "-o votes.csv"),
      export_command(responses, "Write the response log as CSV", "-o log.csv"),
      export_command(parameters, "Write the active calibration as CSV, also for catR and mirt",
                     "--format catr -o bank.csv",
                     {{"format", "csv|catr|mirt", "The columns: a,b,c,domain (the default), a,b,c,d or a1,d,g,u"}}),
      export_command(blueprint, "Write the blueprint as TOML, or a template if there is none", "-o exam.toml"),
      export_command(attributes, "Write the questions' attributes and passages as CSV", "-o attributes.csv"),
      export_command(outcomes, "Write who passed the real exam as CSV", "-o outcomes.csv"),
      export_command(readiness, "Write every recorded readiness estimate as CSV", "-o readiness.csv"),
  };
}

}  // namespace ogive::tools
