#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/data/records/part.hpp"
#include "ogive/engine/session/solving.hpp"
#include "ogive/tools/json/session.hpp"
#include "ogive/tools/operations/base/common_fields.hpp"
#include "ogive/tools/operations/base/operation.hpp"

namespace ogive::tools {

/// The kind of session that a caller asks for.
struct SessionDesign {
  engine::SessionOptions options;
  // Apart from the options, which cannot tell a default from a choice.
  std::optional<data::SelectionRule> select;
  std::optional<int> pilots;
  std::optional<std::string> form;
  bool names_mode = false;
  bool names_kinds = false;

  [[nodiscard]] Fields fields();
  /// Throws if it is more than a learner may ask.
  [[nodiscard]] engine::SessionOptions options_for(const data::Token& caller) const;
};

/// An open adaptive exam's ability rises with each right answer, so a learner's token does not get it where all kinds
/// are asked, as on the page. Other sessions give it, as they were promised to.
[[nodiscard]] engine::SessionView as_shown_to(const data::Token& caller, engine::SessionView view);

/// Given a request key that it has seen, it returns the session that the key opened.
struct StartSession {
  static constexpr auto kSummary = "Open a session and get its first question";
  static constexpr bool kReplyStandsAlone = true;
  static constexpr auto to_json = session_json;
  std::string learner;
  SessionDesign design;

  Fields fields() { return Fields{learner_field(learner, "Who sits it")} + design.fields(); }
  engine::SessionView run(const Context& context) const;
};

struct Preflight : SessionDesign {
  static constexpr auto kSummary = "Check that the bank can supply an exam that follows the blueprint";

  static Json to_json(const std::vector<std::string>& warnings) { return {{"warnings", warnings}}; }
  auto run(const Context& context) const {
    return engine::preflight_session(context.exam(), options_for(context.caller));
  }
};

struct ListSessions {
  static constexpr auto kSummary = "List a learner's sessions, newest first";
  static constexpr auto to_json = session_summary_json;
  std::string learner;
  bool must_be_known = false;  // Otherwise an unknown learner has no sessions.

  Fields fields() { return {learner_field(learner, "Whose sessions")}; }
  Listing<engine::SessionSummary> run(const Context& context) const;
};

/// The id of the newest open session, of the `mode` and on the `form` if they are given.
[[nodiscard]] std::optional<std::string> session_to_resume(const std::vector<engine::SessionSummary>& newest_first,
                                                           std::optional<data::SessionMode> mode,
                                                           std::string_view form = {});

/// What the requests about one session share.
struct OfSession {
  static constexpr auto to_json = session_json;
  std::string session;

  Fields fields() { return {required({"session", into(session), "SESSION"})}; }
};

struct ShowSession : OfSession {
  static constexpr auto kSummary = "Show where a session stands";

  auto run(const Context& context) const {
    return as_shown_to(context.caller, engine::show_session(context.exam_of(session), session));
  }
};

struct AnswerQuestion : OfSession {
  static constexpr auto kSummary = "Answer a session's question and get the next";
  static constexpr bool kReplyStandsAlone = true;
  engine::SessionAnswer answer;

  Fields fields() {
    return OfSession::fields() +
           Fields{item_field(answer.item),
                  {"answer", letters_into(answer.letters), "TEXT",
                   "The options chosen, such as B or AC; or each part's answer, as in \"Paris | 3.5 | B\""},
                  {"parts",
                   into(answer.parts),
                   "",
                   "In place of answer: what was typed, or the letter picked, in each part",
                   {1, data::kMostParts}},
                  {"correct", into(answer.correct), "0|1", "For a bare item: whether the answer was right"},
                  {"score", into(answer.score), "K", "For a bare item with part marks: the score, from 0"},
                  {"seconds", into(answer.seconds), "S", "The time spent on the question", {0, 1e9}},
                  {"advance", into(answer.advance), "", "In a mock, false stays on this question"}};
  }
  auto run(const Context& context) const {
    return as_shown_to(context.caller,
                       engine::try_answer_question(context.exam_of(session), session, answer, context.solved.get()));
  }
};

struct GoToQuestion : OfSession {
  static constexpr auto kSummary = "Move to another question of a mock";
  std::size_t position = 0;

  Fields fields() {
    return OfSession::fields() + Fields{required({"position", into(position), "POSITION", "From 1", {1, kLargestInt}})};
  }
  auto run(const Context& context) const { return engine::go_to_question(context.exam_of(session), session, position); }
};

struct FlagQuestion : OfSession {
  static constexpr auto kSummary = "Flag a question of a mock for another look";
  std::string item;
  bool flagged = true;

  Fields fields() { return OfSession::fields() + Fields{item_field(item), required({"flagged", into(flagged)})}; }
  auto run(const Context& context) const {
    return engine::flag_question(context.exam_of(session), session, item, flagged);
  }
};

struct ClearAnswer : OfSession {
  static constexpr auto kSummary = "Take back an answer in a mock";
  std::string item;

  Fields fields() { return OfSession::fields() + Fields{item_field(item)}; }
  auto run(const Context& context) const { return engine::clear_answer(context.exam_of(session), session, item); }
};

struct SubmitSession : OfSession {
  static constexpr auto kSummary = "Hand in a mock, or end another session early";

  auto run(const Context& context) const { return engine::submit_session(context.exam_of(session), session); }
};

struct DiscardSession : OfSession {
  static constexpr auto kSummary = "Give up an open session, without a score or a review";

  auto run(const Context& context) const { return engine::discard_session(context.exam_of(session), session); }
};

struct SkipQuestion : OfSession {
  static constexpr auto kSummary = "Pass over a question that has no text or no key";
  std::string item;

  Fields fields() { return OfSession::fields() + Fields{item_field(item)}; }
  auto run(const Context& context) const {
    return as_shown_to(context.caller,
                       engine::try_skip_question(context.exam_of(session), session, item, context.solved.get()));
  }
};

struct ReviewSession : OfSession {
  static constexpr auto kSummary = "Show a finished session's questions with keys and explanations";
  static constexpr auto to_json = session_review_json;

  auto run(const Context& context) const { return engine::review_session(context.exam_of(session), session); }
};

}  // namespace ogive::tools
