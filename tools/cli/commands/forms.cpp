#include "ogive/tools/operations/forms.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/question_text.hpp"
#include "ogive/tools/cli/reporting.hpp"

namespace ogive::tools {
namespace {

std::vector<std::string> form_row(const engine::FormReport& form) {
  const auto share = [](std::optional<double> value) { return value ? fmt::format("{:.1f}%", 100 * *value) : "-"; };
  std::vector<std::string> row{form.name, std::to_string(form.questions.size()), std::to_string(form.shared)};
  for (std::size_t level = 0; level < 3; ++level) {
    row.push_back(form.expected.empty() ? "-" : share(form.expected[level].share));
  }
  row.insert(row.end(), {std::to_string(form.learners), share(form.mean_share)});
  return row;
}

/// A problem that several forms have is said once.
StyledText forms_text(const std::vector<engine::FormReport>& forms) {
  std::map<std::string, std::vector<std::string>> names_by_problem;
  for (const engine::FormReport& form : forms) {
    for (const std::string& problem : form.problems) {
      names_by_problem[problem].push_back(form.name);
    }
  }
  StyledText text = format_table({"Form", ">Length", ">Shared", ">Weak", ">Average", ">Strong", ">Sat by", ">Mean"},
                                 table_rows(forms, form_row)) +
                    "\n" +
                    wrap(
                        "Shared counts the questions that another form has too. Weak, Average and Strong are the "
                        "scores to expect of such learners.");
  for (const auto& [problem, names] : names_by_problem) {
    text += "\n" + StyledText(wrap(data::join(names, ", ")), Style::warning) + wrap(problem, 2);
  }
  return text;
}

StyledText describe_forms(const FormListing& listed, const Invocation& invocation) {
  if (listed.results.empty()) {
    return fmt::format("There are no forms yet. Next: {}\n", invocation.command_line("forms build --count 4"));
  }
  StyledText text = forms_text(listed.results);
  for (const std::string& warning : listed.warnings) {
    text += "\n" + StyledText(wrap(warning), Style::warning);
  }
  const std::string first = shell_quoted(listed.results.front().name);
  return text + fmt::format("\nTo sit one:   {}\nTo print one: {}\n",
                            invocation.command_line("exam --learner NAME --form " + first),
                            invocation.command_line("forms print " + first + " -o paper.html"));
}

template <typename Request>
void run_form_listing(Invocation& invocation) {
  const FormListing listed = call(invocation, request_of<Request>(invocation));
  if (invocation.has("json")) {  // The list has no place for them.
    std::ranges::for_each(listed.warnings, print_warning);
  }
  show_reply<Request>(invocation, listed, describe_forms);
}

StyledText describe_form(const engine::FormReport& form, const Invocation& /*invocation*/) {
  std::size_t position = 0;
  const TableRows rows =
      table_rows(form.questions, [&](const engine::FormQuestion& question) -> std::vector<std::string> {
        std::vector<std::string> notes;
        if (question.status != data::ItemStatus::active) {
          notes.emplace_back(data::name_of(question.status));
        }
        if (!question.shared_with.empty()) {
          notes.emplace_back("shared");
        }
        return {std::to_string(++position), question.id, shorten(question.domain, 16),
                shorten(for_terminal(question.text), 32), data::join(notes, ", ")};
      });
  return forms_text({form}) + "\n" + format_table({">No", "Item", "Domain", "Question", "Note"}, rows);
}

StyledText describe_deleted_form(const std::string& name, const Invocation& /*invocation*/) {
  return fmt::format("Deleted the form \"{}\".\n", name);
}

}  // namespace

std::vector<Command> form_commands() {
  return {command_for<BuildForms>({.example = "ogive forms build --count 4", .run = run_form_listing<BuildForms>}),
          command_for<ListForms>({.example = "ogive forms list", .run = run_form_listing<ListForms>}),
          described_command<ShowForm>(describe_form,
                                      {.arguments = {"NAME"}, .example = "ogive forms show \"Practice exam 1\""}),
          report_command<PrintForm>("ogive forms print \"Practice exam 1\" -o paper.html", {}, {}, {"NAME"}),
          described_command<DeleteForm>(describe_deleted_form,
                                        {.arguments = {"NAME"}, .example = "ogive forms delete \"Practice exam 4\""})};
}

}  // namespace ogive::tools
