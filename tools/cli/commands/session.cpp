#include "ogive/engine/session/session.hpp"

#include <fmt/core.h>

#include "ogive/data/store/learners/learners.hpp"
#include "ogive/engine/exam/rules.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/sessions/flags.hpp"
#include "ogive/tools/cli/sessions/text.hpp"
#include "ogive/tools/cli/terminal.hpp"
#include "ogive/tools/json/session.hpp"

namespace ogive::tools {
namespace {

const std::string& session_argument(const Invocation& invocation) { return invocation.arguments().front(); }

/// A session's id names its exam, so --exam is never needed.
engine::Exam exam_of_session(Invocation& invocation) {
  const auto owner = engine::find_session_holder(invocation.workspace(), session_argument(invocation));
  return owner && !invocation.has("exam") ? invocation.workspace().exam(owner->exam) : invocation.exam();
}

StyledText session_state_text(const Invocation& invocation, const engine::SessionView& view) {
  const StyledText feedback = view.feedback ? feedback_text(*view.feedback) + "\n" : "";
  if (view.done()) {
    return feedback + fmt::format("{}Next: {}\n", ending_text(view),
                                  invocation.command_line("readiness --learner " + shell_quoted(view.learner)));
  }
  std::string next = fmt::format("session answer {} --item {} {}", view.id, shell_quoted(view.question->id),
                                 view.question->options.empty() ? "--correct 0|1" : "--answer LETTERS");
  if (view.answered == view.sheet.size() && !view.sheet.empty()) {
    next = "session submit " + view.id;
  }
  return feedback + fmt::format("Session {} · {}\n{}Next: {}\n", view.id, question_text(view),
                                view.sheet.empty() ? "" : sheet_text(view), invocation.command_line(next));
}

void show_session_state(const Invocation& invocation, const engine::SessionView& view) {
  std::ranges::for_each(view.warnings, print_warning);
  if (view.too_late) {
    print_warning("the answer came after the time limit and was not stored");
  }
  invocation.show([&] { return session_json(view); }, [&] { return session_state_text(invocation, view); });
}

void run_session_start(Invocation& invocation) {
  const engine::SessionOptions options = session_options_of(invocation);
  show_session_state(invocation, engine::start_session(invocation.exam(), *invocation.text("learner"), options,
                                                       invocation.text("request-key").value_or("")));
}

void run_session_answer(Invocation& invocation) {
  if (invocation.has("answer") == invocation.has("correct")) {
    throw UsageError("give either --answer LETTERS or, for a bare item, --correct 0|1");
  }
  const engine::SessionAnswer answer{
      .item = *invocation.text("item"),
      .letters = invocation.text("answer").value_or(""),
      .correct = invocation.has("correct") ? std::optional(invocation.text("correct") == "1") : std::nullopt,
      .seconds = invocation.number("seconds", 0, 1e9)};
  show_session_state(invocation,
                     engine::answer_question(exam_of_session(invocation), session_argument(invocation), answer));
}

void run_session_show(Invocation& invocation) {
  show_session_state(invocation, engine::show_session(exam_of_session(invocation), session_argument(invocation)));
}

void run_session_go(Invocation& invocation) {
  const auto position = static_cast<std::size_t>(
      parse_integer_argument("the position", invocation.arguments()[1], 1, 2 * engine::kLongestSession));
  show_session_state(invocation,
                     engine::go_to_question(exam_of_session(invocation), session_argument(invocation), position));
}

void run_session_flag(Invocation& invocation) {
  show_session_state(invocation, engine::flag_question(exam_of_session(invocation), session_argument(invocation),
                                                       *invocation.text("item"), !invocation.has("remove")));
}

void run_session_clear(Invocation& invocation) {
  show_session_state(invocation, engine::clear_answer(exam_of_session(invocation), session_argument(invocation),
                                                      *invocation.text("item")));
}

void run_session_submit(Invocation& invocation) {
  show_session_state(invocation, engine::submit_session(exam_of_session(invocation), session_argument(invocation)));
}

void run_session_review(Invocation& invocation) {
  const engine::SessionReview review =
      engine::review_session(exam_of_session(invocation), session_argument(invocation));
  invocation.show([&] { return session_review_json(review); },
                  [&] { return review_text(review, false) + (review.done() ? ending_text(review) : ""); });
}

std::vector<std::string> session_list_row(const engine::SessionSummary& summary) {
  return {summary.id,
          std::string(data::name_of(summary.mode)),
          data::format_time(summary.started_at),
          std::to_string(summary.answered),
          summary.score ? fmt::format("{} of {}", summary.score->right, summary.score->questions) : "-",
          summary.done() ? std::string(data::name_of(*summary.stop_reason)) : "open"};
}

void run_session_list(Invocation& invocation) {
  const engine::Exam exam = invocation.exam();
  const std::string learner = *invocation.text("learner");
  (void)data::require_learner(exam.database(), exam.row(), learner);
  const std::vector<engine::SessionSummary> sessions = engine::list_sessions(exam, learner);
  invocation.show([&] { return json_array(sessions, session_summary_json); },
                  [&] {
                    const TableRows rows = table_rows(sessions, session_list_row);
                    return format_table({"Session", "Mode", "Started", ">Answers", ">Right", "Ended by"}, rows);
                  });
}

void run_preflight(Invocation& invocation) {
  const engine::SessionOptions options = session_options_of(invocation);
  const std::vector<std::string> warnings = engine::preflight_session(invocation.exam(), options);
  invocation.show(
      [&] { return preflight_json(warnings); },
      [&] { return wrap(warnings.empty() ? "The bank can supply this exam." : data::join(warnings, "\n")); });
}

}  // namespace

std::vector<Command> session_commands() {
  const Flag item{.name = "item", .value = "ID", .help = "The question", .required = true};
  return {
      {.name = "session start",
       .summary = "Open a session and get its first question, for scripts",
       .flags = live_session_flags({{"request-key", "KEY", "Sent again, it returns the session that it opened"}}),
       .example = "ogive session start --learner ada --length 20 --json",
       .run = run_session_start},
      {.name = "session answer",
       .summary = "Answer a session's question and get the next",
       .arguments = {"SESSION"},
       .flags = {item,
                 {"answer", "LETTERS", "The options chosen, such as B or AC"},
                 {"correct", "0|1", "For a bare item: whether the answer was right"},
                 {"seconds", "S", "The time spent on the question"}},
       .example = "ogive session answer s1 --item q17 --answer B --json",
       .run = run_session_answer},
      {.name = "session show",
       .summary = "Show where a session stands",
       .arguments = {"SESSION"},
       .example = "ogive session show s1",
       .run = run_session_show},
      {.name = "session go",
       .summary = "Move to another question of a mock",
       .arguments = {"SESSION", "POSITION"},
       .example = "ogive session go s1 12",
       .run = run_session_go},
      {.name = "session flag",
       .summary = "Flag a question of a mock for another look",
       .arguments = {"SESSION"},
       .flags = {item, {"remove", "", "Take the flag off"}},
       .example = "ogive session flag s1 --item q17",
       .run = run_session_flag},
      {.name = "session clear",
       .summary = "Take back an answer in a mock",
       .arguments = {"SESSION"},
       .flags = {item},
       .example = "ogive session clear s1 --item q17",
       .run = run_session_clear},
      {.name = "session submit",
       .summary = "Hand in a mock, or end another session early",
       .arguments = {"SESSION"},
       .example = "ogive session submit s1",
       .run = run_session_submit},
      {.name = "session review",
       .summary = "Show a finished session's questions with keys and explanations",
       .arguments = {"SESSION"},
       .example = "ogive session review s1",
       .run = run_session_review},
      {.name = "session list",
       .summary = "List a learner's sessions, newest first",
       .flags = {{.name = "learner", .value = "NAME", .help = "Whose sessions", .required = true}},
       .example = "ogive session list --learner ada",
       .run = run_session_list},
      {.name = "preflight",
       .summary = "Check that the bank can supply an exam that follows the blueprint",
       .flags = exam_design_flags({{"mode", "adaptive|mock", "The kind of exam (default: adaptive)"}}),
       .example = "ogive preflight --mode mock",
       .run = run_preflight},
  };
}

}  // namespace ogive::tools
