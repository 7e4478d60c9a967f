#include <fmt/core.h>

#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/readiness_summary.hpp"
#include "ogive/tools/cli/sessions/dialogue.hpp"
#include "ogive/tools/cli/sessions/flags.hpp"
#include "ogive/tools/cli/sessions/text.hpp"
#include "ogive/tools/cli/terminal.hpp"
#include "ogive/tools/json/session.hpp"

namespace ogive::tools {
namespace {

/// The learner's newest open session, of the mode asked for if any.
std::optional<std::string> session_to_resume(const Invocation& invocation, const engine::Exam& exam,
                                             data::SessionMode mode) {
  if (!invocation.has("new")) {
    for (const engine::SessionSummary& summary : engine::list_sessions(exam, *invocation.text("learner"))) {
      if (!summary.done() && (!invocation.has("mode") || summary.mode == mode)) {
        return summary.id;
      }
    }
  }
  return std::nullopt;
}

StyledText exam_closing_text(const Invocation& invocation, const engine::Exam& exam, const engine::SessionView& view) {
  if (!view.done()) {
    // Without the mode, a newer open session of another mode would be resumed.
    const std::string mode = invocation.has("mode") ? fmt::format(" --mode {}", data::name_of(view.mode)) : "";
    return fmt::format("\nSaved, with {}. To go on: {}\n", data::count_of(view.answered, "answer"),
                       invocation.command_line("exam --learner " + shell_quoted(view.learner) + mode));
  }
  // Practice has explained each miss already.
  const StyledText misses =
      view.mode == data::SessionMode::practice ? "" : review_text(engine::review_session(exam, view.id), true);
  return "\n" + (misses.empty() ? "" : "Review of what you missed\n\n" + misses) + ending_text(view) + "\n" +
         readiness_summary(exam, view.learner);
}

void run_exam(Invocation& invocation) {
  const engine::SessionOptions options = session_options_of(invocation);
  const engine::Exam exam = invocation.exam();
  const std::optional<std::string> open = session_to_resume(invocation, exam, options.mode);
  const engine::SessionView first =
      open ? engine::show_session(exam, *open) : engine::start_session(exam, *invocation.text("learner"), options);
  std::ranges::for_each(first.warnings, print_warning);

  ExamDialogue dialogue(exam, first, invocation.has("json"));
  dialogue.say(open ? fmt::format("Resuming {} session {} after {}; --new starts another.\n", data::name_of(first.mode),
                                  first.id, data::count_of(first.answered, "answer"))
                    : fmt::format("Starting {} session {}.\n", data::name_of(first.mode), first.id));
  const engine::SessionView last = dialogue.run();
  invocation.show([&] { return session_json(last); }, [&] { return exam_closing_text(invocation, exam, last); });
}

}  // namespace

std::vector<Command> exam_commands() {
  return {{.name = "exam",
           .summary = "Sit an adaptive exam, a mock or practice in the terminal",
           .flags = live_session_flags({{"new", "", "Start afresh, even if a session is open"}}),
           .example = "ogive exam --learner ada --mode mock",
           .run = run_exam}};
}

}  // namespace ogive::tools
