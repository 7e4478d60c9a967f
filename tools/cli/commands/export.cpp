#include "ogive/engine/import/export.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "ogive/data/output_file.hpp"
#include "ogive/data/records/bank.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/invocation.hpp"
#include "ogive/tools/cli/terminal.hpp"

namespace ogive::tools {
namespace {

void deliver_export(const Invocation& invocation, const engine::Export& file, std::string_view noun,
                    bool is_json = false) {
  if (const std::optional<std::string> path = invocation.text("output")) {
    data::write_output_file(*path, file.bytes);
    invocation.show(
        [&] {
          return Json{{"path", *path}, {"count", file.count}};
        },
        [&] { return fmt::format("Wrote {} to {}.\n", data::count_of(file.count, noun), *path); });
  } else if (invocation.has("json") && !is_json) {
    print_exactly(to_text(Json{{"content", file.bytes}, {"count", file.count}}) + "\n");
  } else if (isatty(STDOUT_FILENO) != 0) {
    print(file.bytes);
  } else {
    print_exactly(file.bytes);
  }
}

engine::QuestionFormat question_format_of(const Invocation& invocation) {
  const std::string path = data::fold(invocation.text("output").value_or(invocation.has("json") ? ".json" : ""));
  const std::string format = invocation.text("format").value_or(path.ends_with(".json")  ? "json"
                                                                : path.ends_with(".xml") ? "moodle-xml"
                                                                                         : "csv");
  return format == "csv"    ? engine::QuestionFormat::csv
         : format == "json" ? engine::QuestionFormat::json
                            : engine::QuestionFormat::moodle_xml;
}

void run_export_questions(Invocation& invocation) {
  const engine::Exam exam = invocation.exam();
  const engine::QuestionFormat format = question_format_of(invocation);
  const engine::Export file = engine::export_questions(exam, format);
  if (const std::size_t size = exam.bank()->size(); file.count < size) {
    print_warning(fmt::format("left out {} without options, which Moodle cannot hold",
                              data::count_of(size - file.count, "question")));
  }
  deliver_export(invocation, file, "question", format == engine::QuestionFormat::json);
}

void run_export_parameters(Invocation& invocation) {
  const std::optional<std::string> name = invocation.text("format");
  const engine::ParameterFormat format = name == "catr"   ? engine::ParameterFormat::catr
                                         : name == "mirt" ? engine::ParameterFormat::mirt
                                                          : engine::ParameterFormat::csv;
  deliver_export(invocation, engine::export_parameters(invocation.exam(), format), "parameter set");
}

template <engine::Export (*Make)(const engine::Exam&)>
void run_export_rows(Invocation& invocation) {
  deliver_export(invocation, Make(invocation.exam()), "row");
}

void run_export_blueprint(Invocation& invocation) {
  deliver_export(invocation, engine::export_blueprint(invocation.exam()), "blueprint");
}

}  // namespace

std::vector<Command> export_commands() {
  const Flag output{
      .name = "output", .value = "FILE", .help = "Write here instead of to standard output", .letter = 'o'};
  return {
      {.name = "export questions",
       .summary = "Write the bank as CSV, JSON or Moodle XML",
       .flags = {output, {"format", "csv|json|moodle-xml", "By default from the file's extension, else CSV"}},
       .example = "ogive export questions -o bank.xml",
       .run = run_export_questions},
      {.name = "export votes",
       .summary = "Write the votes, by source, as CSV",
       .flags = {output},
       .example = "ogive export votes -o votes.csv",
       .run = run_export_rows<engine::export_votes>},
      {.name = "export responses",
       .summary = "Write the response log as CSV",
       .flags = {output},
       .example = "ogive export responses -o log.csv",
       .run = run_export_rows<engine::export_responses>},
      {.name = "export parameters",
       .summary = "Write the active calibration as CSV, also for catR and mirt",
       .flags = {output, {"format", "csv|catr|mirt", "The columns: a,b,c,domain (the default), a,b,c,d or a1,d,g,u"}},
       .example = "ogive export parameters --format catr -o bank.csv",
       .run = run_export_parameters},
      {.name = "export blueprint",
       .summary = "Write the blueprint as TOML, or a template if there is none",
       .flags = {output},
       .example = "ogive export blueprint -o exam.toml",
       .run = run_export_blueprint},
      {.name = "export outcomes",
       .summary = "Write who passed the real exam as CSV",
       .flags = {output},
       .example = "ogive export outcomes -o outcomes.csv",
       .run = run_export_rows<engine::export_outcomes>},
      {.name = "export readiness",
       .summary = "Write every recorded readiness estimate as CSV",
       .flags = {output},
       .example = "ogive export readiness -o readiness.csv",
       .run = run_export_rows<engine::export_readiness>},
  };
}

}  // namespace ogive::tools
