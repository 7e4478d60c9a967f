#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/cli/question_text.hpp"
#include "ogive/tools/cli/quiz_text.hpp"
#include "ogive/tools/cli/sessions/flags.hpp"
#include "ogive/tools/cli/sessions/part_text.hpp"
#include "ogive/tools/cli/sessions/text.hpp"
#include "ogive/tools/operations/sessions.hpp"

namespace ogive::tools {
namespace {

std::string answer_flag(const engine::Question& question) {
  if (question.parts.empty()) {
    return !question.options.empty() ? "--answer LETTERS"
           : question.max_score > 1  ? fmt::format("--score 0..{}", question.max_score)
                                     : "--correct 0|1";
  }
  return "--answer " + shell_quoted(answer_pattern(question));
}

StyledText session_state_text(const engine::SessionView& view, const Invocation& invocation) {
  const StyledText feedback = view.feedback ? feedback_text(*view.feedback) + "\n" : "";
  if (view.done()) {
    return feedback + fmt::format("{}Next: {}\n", ending_text(view),
                                  invocation.command_line("readiness --learner " + shell_quoted(view.learner)));
  }
  std::string next = fmt::format("session answer {} --item {} {}", view.id, shell_quoted(view.question->id),
                                 answer_flag(*view.question));
  if (view.answered == view.sheet.size() && !view.sheet.empty()) {
    next = "session submit " + view.id;
  }
  return feedback + passage_text(view.question->passage) +
         fmt::format("Session {} · {}\n{}Next: {}\n", view.id, question_text(view),
                     view.sheet.empty() ? "" : sheet_text(view), invocation.command_line(next));
}

template <typename Request>
void change_session(Invocation& invocation, Request request) {
  const engine::SessionView view = call(invocation, std::move(request));
  std::ranges::for_each(view.warnings, print_warning);
  if (view.too_late) {
    print_warning("the answer came after the time limit and was not stored");
  }
  show_reply<Request>(invocation, view, session_state_text);
}

/// For a request that takes nothing but its fields.
template <typename Request>
Command session_command(const std::string& example, const std::vector<std::string>& arguments = {"SESSION"}) {
  const auto run = [](Invocation& invocation) { change_session(invocation, request_of<Request>(invocation)); };
  return command_for<Request>({.arguments = arguments, .example = example, .run = run});
}

void run_session_start(Invocation& invocation) {
  change_session(invocation, StartSession{*invocation.text("learner"), {session_options_of(invocation)}});
}

void run_session_answer(Invocation& invocation) {
  const auto is_given = [&](const char* flag) { return invocation.has(flag); };
  if (std::ranges::count_if(std::array{"answer", "correct", "score"}, is_given) != 1) {
    throw UsageError("give either --answer TEXT or, for a bare item, --correct 0|1 or --score K");
  }
  change_session(invocation, request_of<AnswerQuestion>(invocation));
}

void run_session_flag(Invocation& invocation) {
  change_session(invocation, request_of(invocation, FlagQuestion{.flagged = !invocation.has("remove")}));
}

StyledText describe_review(const engine::SessionReview& review, const Invocation& /*invocation*/) {
  return review_text(review, false) + (review.done() ? ending_text(review) : "") + chance_text(review);
}

std::vector<std::string> session_list_row(const engine::SessionSummary& summary) {
  const std::string points = summary.score ? points_text(*summary.score) : "";
  return {summary.id,
          summary.form.empty() ? std::string(data::name_of(summary.mode)) : shorten(summary.form, 24),
          data::format_time(summary.started_at),
          std::to_string(summary.answered),
          summary.score ? fmt::format("{} of {}{}", summary.score->right, summary.score->questions, points) : "-",
          summary.discarded ? "discarded"
          : summary.done()  ? std::string(data::name_of(*summary.stop_reason))
                            : "open",
          shorten(limits_text(summary.limits), 40)};
}

void run_session_list(Invocation& invocation) {
  const auto sessions = call(invocation, request_of(invocation, ListSessions{.must_be_known = true})).results;
  invocation.show(json_array(sessions, ListSessions::to_json),
                  format_table({"Session", "Mode", "Started", ">Answers", ">Right", "Ended by", "Limited to"},
                               table_rows(sessions, session_list_row)));
}

void run_preflight(Invocation& invocation) {
  const auto warnings = call(invocation, Preflight{{session_options_of(invocation)}});
  invocation.show(Preflight::to_json(warnings),
                  wrap(warnings.empty() ? "The bank can supply this exam." : data::join(warnings, "\n")));
}

}  // namespace

std::vector<Command> session_commands() {
  return {
      command_for<StartSession>(
          {.flags = limit_flags({{"request-key", "KEY", "Sent again, it returns the session that it opened"}}),
           .example = "ogive session start --learner ada --length 20 --json",
           .run = run_session_start},
          limit_fields()),
      command_for<AnswerQuestion>({.arguments = {"SESSION"},
                                   .example = "ogive session answer s1 --item q17 --answer B --json",
                                   .run = run_session_answer},
                                  {"advance", "parts"}),
      session_command<ShowSession>("ogive session show s1"),
      session_command<GoToQuestion>("ogive session go s1 12", {"SESSION", "POSITION"}),
      command_for<FlagQuestion>({.arguments = {"SESSION"},
                                 .flags = {{"remove", "", "Take the flag off"}},
                                 .example = "ogive session flag s1 --item q17",
                                 .run = run_session_flag},
                                {"flagged"}),
      session_command<ClearAnswer>("ogive session clear s1 --item q17"),
      session_command<SubmitSession>("ogive session submit s1"),
      session_command<DiscardSession>("ogive session discard s1"),
      session_command<SkipQuestion>("ogive session skip s1 --item q17"),
      described_command<ReviewSession>(describe_review,
                                       {.arguments = {"SESSION"}, .example = "ogive session review s1"}),
      command_for<ListSessions>({.example = "ogive session list --learner ada", .run = run_session_list}),
      {.name = "preflight",
       .summary = Preflight::kSummary,
       .flags = exam_design_flags(flags_of(SessionDesign().fields(), {"kinds"})),
       .example = "ogive preflight --mode mock",
       .run = run_preflight},
  };
}

}  // namespace ogive::tools
