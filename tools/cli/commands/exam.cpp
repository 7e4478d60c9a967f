#include <fmt/core.h>

#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/cli/readiness_summary.hpp"
#include "ogive/tools/cli/sessions/dialogue.hpp"
#include "ogive/tools/cli/sessions/flags.hpp"
#include "ogive/tools/cli/sessions/text.hpp"
#include "ogive/tools/operations/sessions.hpp"
#include "ogive/tools/operations/study.hpp"

namespace ogive::tools {
namespace {

std::string rest_of_today_text(const std::string& learner, Invocation& invocation) {
  const engine::DaysWork work = call(invocation, ShowStudy{learner}).work;
  return "\n" + (work.next ? wrap("Still to do today: " + days_work_text(work)) + "To go on: " +
                                 invocation.command_line("exam --learner " + shell_quoted(learner) + " --today") + "\n"
                           : wrap(days_work_text(work)));
}

StyledText exam_closing_text(const engine::SessionView& view, Invocation& invocation) {
  if (!view.done()) {
    // Without the mode, a newer open session of another mode would be resumed.
    const std::string mode = invocation.has("today")  ? " --today"
                             : !view.form.empty()     ? " --form " + shell_quoted(view.form)
                             : invocation.has("mode") ? fmt::format(" --mode {}", data::name_of(view.mode))
                                                      : "";
    return fmt::format("\nSaved, with {}. To go on: {}\n", data::count_of(view.answered, "answer"),
                       invocation.command_line("exam --learner " + shell_quoted(view.learner) + mode));
  }
  if (view.discarded) {
    return "\n" + ending_text(view);
  }
  const engine::SessionReview review = call(invocation, ReviewSession{{view.id}});
  // Practice has explained each miss already.
  const StyledText misses = view.mode == data::SessionMode::practice ? "" : review_text(review, true);
  return "\n" + (misses.empty() ? "" : "Review of what you missed\n\n" + misses) + ending_text(view) +
         chance_text(review) + "\n" + readiness_summary(invocation.exam(), view.learner, invocation.command_line("")) +
         (invocation.has("today") ? rest_of_today_text(view.learner, invocation) : "");
}

void run_exam(Invocation& invocation) {
  engine::SessionOptions options = session_options_of(invocation);
  options.all_kinds = options.all_kinds || !invocation.has("kinds");
  const std::string learner = *invocation.text("learner");
  const std::optional<std::string> open =
      invocation.has("new") || options.only != engine::PracticeSource::all || !options.items.empty() || options.today
          ? std::nullopt
          : session_to_resume(call(invocation, ListSessions{learner}).results,
                              invocation.has("mode") ? std::optional(options.mode) : std::nullopt, options.form);
  const engine::SessionView first =
      open ? call(invocation, ShowSession{{*open}}) : call(invocation, StartSession{learner, {options}});
  std::ranges::for_each(first.warnings, print_warning);

  ExamDialogue dialogue(invocation.context(), first, invocation.has("json"));
  const std::string which = fmt::format("{} session {}{}", data::name_of(first.mode), first.id,
                                        first.form.empty() ? "" : " on \"" + first.form + "\"");
  dialogue.say(open ? fmt::format("Resuming {} after {}; --new starts another.\n", which,
                                  data::count_of(first.answered, "answer"))
                    : fmt::format("{} {}.\n", first.answered > 0 ? "Resuming" : "Starting", which));
  show_reply<ShowSession>(invocation, dialogue.run(), exam_closing_text);
}

}  // namespace

std::vector<Command> exam_commands() {
  return {command_for<StartSession>(
      {.name = "exam",
       .summary = "Sit an adaptive exam, a mock or practice in the terminal",
       .flags = limit_flags({{"kinds", "choice|all", "With choice, only questions that have options (default: all)"},
                             {"new", "", "Start afresh, even if a session is open"}}),
       .example = "ogive exam --learner ada --mode mock",
       .run = run_exam},
      limit_fields() + Words{"kinds"})};
}

}  // namespace ogive::tools
