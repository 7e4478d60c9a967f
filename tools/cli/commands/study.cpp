#include "ogive/tools/operations/study.hpp"

#include <fmt/core.h>

#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/cli/study_text.hpp"

namespace ogive::tools {
namespace {

StyledText study_counts_table(const engine::Study& study) {
  const auto row = [](std::string name, const engine::StudyCounts& counts) -> std::vector<std::string> {
    return {std::move(name), std::to_string(counts.seen), std::to_string(counts.unseen), std::to_string(counts.missed),
            std::to_string(counts.due)};
  };
  TableRows rows;
  if (study.domains.size() > 1) {
    rows = table_rows(study.domains, [&](const engine::DomainCounts& counts) {
      return row(counts.domain.empty() ? "Questions without a domain" : shorten(counts.domain, 40), counts);
    });
  }
  rows.push_back(row("All questions", study.counts));
  return format_table({"Domain", ">Seen", ">Unseen", ">Missed", ">Due"}, rows);
}

StyledText describe_study(const engine::Study& study, const Invocation& invocation) {
  const auto step = [&](const char* lead, const char* command, const char* flags) {
    return fmt::format(
        "{}: {}\n", lead,
        invocation.command_line(fmt::format("{} --learner {} {}", command, shell_quoted(study.learner), flags)));
  };
  if (study.advice == engine::StudyAdvice::passed) {
    return wrap(pace_text(study)) + "\n" + study_counts_table(study);
  }
  const engine::DaysWork& work = study.work;
  std::string steps = work.next ? step("Next", "exam", "--today") : "";
  if (study.advice == engine::StudyAdvice::ask_outcome) {
    steps = step("To tell", "study", "--outcome passed|failed") +
            step("If it was moved", "study", "--exam-date YYYY-MM-DD");
  } else if (study.advice == engine::StudyAdvice::no_date || study.advice == engine::StudyAdvice::failed) {
    steps += step("To plan", "study", "--exam-date YYYY-MM-DD --minutes 30");
  }
  return StyledText(
             fmt::format("Today, {}: {} of {} done\n", engine::format_date(study.today), work.answered, work.questions),
             Style::heading) +
         wrap(days_work_text(work)) + "\n" + wrap(pace_text(study)) + "\n" + study_counts_table(study) +
         (steps.empty() ? "" : "\n" + steps);
}

void run_study(Invocation& invocation) {
  const auto request = request_of<PlanStudy>(invocation);
  const engine::PlanChange& change = request.change;
  const bool changes = change.exam_date || change.minutes || change.time_zone || change.passed.has_value();
  if (changes) {
    static_cast<void>(invocation.exam().calibrated());  // Refuses before anything is stored.
    call(invocation, request);
  }
  show_reply<ShowStudy>(invocation, call(invocation, ShowStudy{request.learner}), describe_study);
}

}  // namespace

std::vector<Command> study_commands() {
  return {command_for<PlanStudy>({.name = "study",
                                  .summary = "Plan the days until the exam, and show today's work and where it leads",
                                  .example = "ogive study --learner ada --minutes 40",
                                  .run = run_study})};
}

}  // namespace ogive::tools
