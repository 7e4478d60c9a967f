#include <array>

#include <fmt/core.h>

#include "ogive/engine/bank/difficulty.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/cli/question_text.hpp"
#include "ogive/tools/operations/bank.hpp"
#include "ogive/tools/operations/items.hpp"

namespace ogive::tools {
namespace {

using data::count_of;

std::string next_command(const engine::ExamStatus& status, const Invocation& invocation) {
  // In the order of NextStep.
  constexpr std::array kCommands{"import questions FILE", "calibrate", "exam --learner NAME", "readiness --all"};
  return invocation.command_line(kCommands.at(static_cast<std::size_t>(next_step(status))));
}

std::string describe_blueprint(const data::Blueprint& blueprint) {
  const data::PassMark mark = blueprint.pass_mark.value_or(data::PassMark{});
  return fmt::format(
      "{} questions{}, pass mark {:g}{}%{}, {}{}", blueprint.questions.value_or(data::Blueprint::kAssumedQuestions),
      blueprint.questions ? "" : " (assumed)", 100 * mark.low,
      mark.high > mark.low ? fmt::format("–{:g}", 100 * mark.high) : "", blueprint.pass_mark ? "" : " (assumed)",
      blueprint.domains.empty() ? "domains as in the bank" : count_of(blueprint.domains.size(), "weighted domain"),
      blueprint.part_marks ? ", part marks for multi-select" : "");
}

/// A line each, where the blueprint has them.
std::string describe_rules_and_scale(const data::Blueprint& blueprint) {
  const data::AssemblyRules& rules = blueprint.assembly;
  std::vector<std::string> parts;
  const auto add_count = [&](std::size_t count, const char* noun, const char* rest = "") {
    if (count > 0) {
      parts.push_back(count_of(count, noun) + rest);
    }
  };
  add_count(rules.constraints.size(), "constraint");
  add_count(rules.enemies.size(), "list", " of enemies");
  add_count(rules.together.size(), "list", " asked together");
  add_count(rules.include.size(), "question", " in every exam");
  if (const auto& [count, least, most] = rules.passages; count || least || most) {
    const std::string size = least && least == most ? std::to_string(*least)
                             : least && most        ? fmt::format("{} to {}", *least, *most)
                             : least                ? fmt::format("at least {}", *least)
                                                    : fmt::format("at most {}", most.value_or(0));
    parts.push_back((count ? count_of(static_cast<std::size_t>(*count), "passage") : "passages") +
                    (least || most ? fmt::format(" of {} questions", size) : ""));
  }
  if (!rules.order_by.empty()) {
    parts.push_back("in order of " + rules.order_by);
  }
  const std::optional<data::VendorScale>& scale = blueprint.scale;
  return (parts.empty() ? "" : fmt::format("  Rules        {}\n", data::join(parts, ", "))) +
         (scale ? fmt::format("  Scale        {} to {}, with {} to pass\n", scale->min, scale->max, scale->pass) : "");
}

std::string describe_active_calibration(const engine::ExamStatus& status) {
  if (!status.calibration) {
    return "none yet";
  }
  return fmt::format("number {} ({}, {}), {}", status.calibration->number, status.calibration->basis,
                     data::format_time(status.calibration->created_at).substr(0, 10),
                     status.stale ? "stale: there is new evidence since" : "up to date");
}

std::string describe_status(const engine::ExamStatus& status) {
  return fmt::format(
      "Exam \"{}\"\n  Bank         {}, {} with votes ({})\n  Log          {} from {}\n"
      "  Real exam    {}\n{}  Calibration  {}\n",
      status.exam, count_of(status.items, "question"), status.items_with_votes, count_of(status.votes, "vote"),
      count_of(status.responses, "response"), count_of(status.learners, "learner"),
      describe_blueprint(status.blueprint), describe_rules_and_scale(status.blueprint),
      describe_active_calibration(status));
}

void run_status(Invocation& invocation) {
  const bool all = !invocation.has("exam") && invocation.workspace().exam_names().size() > 1;
  Json exams = Json::array();
  std::string text;
  for (const engine::ExamStatus& status :
       all ? call(invocation, ListExams{}).results : std::vector{call(invocation, ShowExam{})}) {
    const std::string next = next_command(status, invocation) + (all ? " --exam " + shell_quoted(status.exam) : "");
    exams.emplace_back(status_json(status))["next"] = next;
    text += fmt::format("{}{}Next: {}\n", text.empty() ? "" : "\n", describe_status(status), next);
  }
  invocation.show(Json{{"database", invocation.database_path()}, {"exams", exams}}, text);
}

std::string describe_evidence(const engine::ItemOverview& overview) {
  std::vector<std::string> parts;
  if (overview.tally.total() > 0) {
    parts.push_back(fmt::format("{} of {}", overview.tally.votes_for(overview.item.key),
                                count_of(static_cast<std::size_t>(overview.tally.total()), "vote")));
  }
  if (overview.responses > 0) {
    parts.push_back(count_of(static_cast<std::size_t>(overview.responses), "response"));
  }
  return parts.empty() ? "none" : data::join(parts, ", ");
}

std::vector<std::string> item_row(const engine::ItemOverview& overview) {
  const data::Item& item = overview.item;
  const std::string mark =
      item.status == data::ItemStatus::active ? "" : fmt::format("[{}] ", data::name_of(item.status));
  std::vector<std::string> row{
      item.id, "-", "-", "-", describe_evidence(overview), shorten(mark + for_terminal(item.text), 40)};
  if (const auto& parameters = overview.parameters) {
    row[1] = engine::difficulty_word(parameters->p_correct);
    row[2] = fmt::format("{:.0f}%", 100 * parameters->p_correct);
    row[3] = fmt::format("{:.0f}–{:.0f}%", 100 * parameters->p_low, 100 * parameters->p_high);
  }
  return row;
}

StyledText describe_items(const Listing<engine::ItemOverview>& items, Invocation& invocation) {
  if (items.total == 0) {
    return "No questions were found.\n";
  }
  return format_table({"Id", "Difficulty", ">Right", ">Range", "Evidence", "Question"},
                      table_rows(items.results, item_row)) +
         "\n" +
         (invocation.exam().active_calibration()
              ? "Right: the share of learners expected to get it right, and its 90% range.\n"
              : fmt::format("Not calibrated yet. Next: {}\n", invocation.command_line("calibrate")));
}

void run_items(Invocation& invocation) {
  const ListItems request = request_of(invocation, ListItems{.with_pictures = invocation.has("json")});
  show_reply<ListItems>(invocation, call(invocation, request), describe_items);
}

}  // namespace

std::vector<Command> status_commands() {
  return {
      command_for<ShowExam>({.summary = "Show what the database holds and what to run next",
                             .example = "ogive status",
                             .run = run_status}),
      command_for<ListItems>({.example = "ogive items --search \"subnet mask\" --status active", .run = run_items}),
  };
}

}  // namespace ogive::tools
