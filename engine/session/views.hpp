#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "ogive/data/records/choice.hpp"
#include "ogive/data/records/passage.hpp"
#include "ogive/data/records/question_kind.hpp"
#include "ogive/data/records/session_terms.hpp"
#include "ogive/data/records/text.hpp"
#include "ogive/data/records/time.hpp"
#include "ogive/data/records/vendor_scale.hpp"
#include "ogive/irt/scoring.hpp"

// What a session shows to its learner. Labels are those that the learner sees, also when options are shuffled. No
// type here holds item parameters, and only ReviewedQuestion holds a key or tells how others answered.

namespace ogive::engine {

/// One thing to type or to pick, in a question that is no choice question.
struct QuestionPart {
  data::PartKind kind = data::PartKind::text;
  data::Text prompt;
  std::vector<data::Text> choices;  // A, B, ... for a pick.
};

/// A question as it is put: nothing in it gives the answer away.
struct Question {
  std::size_t position = 0;  // From 1 within the session.
  std::string id;
  std::string text;
  std::string domain;
  std::vector<std::string> options;  // A, B, ...; none for a bare item, or one with parts.
  std::size_t choose = 1;            // How many options to pick.
  data::TextFormat text_format = data::TextFormat::plain;
  std::vector<data::TextFormat> option_formats;  // One per option.
  data::QuestionKind kind = data::QuestionKind::choice;
  std::vector<QuestionPart> parts;
  int max_score = 1;
  /// The case study that it is about. Unless the session asks all kinds, its text opens `text` and is empty here.
  std::optional<data::Passage> passage{};
  bool answerable = true;  // False without a text or a key. It can then be skipped in any mode.
};

struct ReviewedPart {
  std::string answer;  // What was typed, or the letter that was picked; empty if nothing was.
  int score = 0;
  int max_score = 1;
  std::vector<std::string> accepted;  // The answers that earn full marks: texts, numbers with tolerances, or letters.
};

/// How a crowd answered a question.
struct AnswerShares {
  std::int64_t answers = 0;
  std::optional<double> right;  // The share with full marks, where that is known.
  std::vector<double> options;  // The share that chose each, as they are shown; empty where that is not known.
};

/// What only one who may see the key may know of others' answers.
struct Crowds {
  std::optional<AnswerShares> community;  // From the votes.
  std::optional<AnswerShares> learners;   // Other learners' first attempts, once there are enough to hide each.
  data::Choice community_prefers;         // An answer that the votes clearly put above the key.
};

/// A question with its key, made only once the learner may see that: after the session, or the answer in practice.
struct ReviewedQuestion {
  Question question;
  bool answered = false;
  data::Choice answer;
  bool correct = false;  // Full marks, under today's key.
  data::Choice key;
  std::string explanation;
  std::vector<std::string> option_explanations;  // One per option.
  std::string trap;
  std::string source_url;
  std::vector<std::string> topics;
  bool pilot = false;  // It did not count.
  bool flagged = false;
  bool key_disputed = false;  // The item is held for that reason.
  data::TextFormat explanation_format = data::TextFormat::plain;
  std::vector<data::TextFormat> option_explanation_formats;  // One per option.
  data::TextFormat trap_format = data::TextFormat::plain;
  int score = 0;
  std::vector<ReviewedPart> parts;
  /// If the question or a variant is in an unfinished exam, a sentence that says so. The answer, the mark, the key and
  /// the explanations are then empty.
  std::string withheld{};
  Crowds crowds{};
};

/// One line of a mock's answer sheet.
struct SheetEntry {
  std::size_t position = 0;
  std::string item;
  bool answered = false;
  data::Choice answer;
  bool flagged = false;
  std::vector<std::string> parts;  // As in ReviewedPart::answer; empty until it is answered.
  std::string passage{};           // The id of its case study, if that has a text.
};

/// Pilots are left out. A mock's unanswered questions count as wrong.
struct SessionScore {
  std::size_t right = 0;  // With full marks.
  std::size_t questions = 0;
  std::optional<bool> passed;  // A mock's, by its points, at the middle of the pass mark's range.
  double points = 0.0;
  double max_points = 0.0;
  /// On a named form: the share of the points that this result stands for on a typical exam. It decides `passed`.
  std::optional<double> equated_share{};
  std::optional<double> scaled_score{};  // A mock's, as an estimate on `scale`.
  std::optional<data::VendorScale> scale{};
  std::optional<double> pass_mark{};  // The share that decides `passed`.
  std::size_t withheld = 0;  // Answers that are left out until another exam is finished. `passed` waits for them.
};

/// What practice was limited to. An empty member allows all.
struct PracticeLimits {
  std::string only;  // Unseen, missed, due or bookmarked questions.
  std::vector<std::string> domains;
  std::vector<std::string> topics;
  std::vector<std::string> items;

  [[nodiscard]] bool empty() const { return only.empty() && domains.empty() && topics.empty() && items.empty(); }
};

struct SessionSummary {
  std::string id;
  std::string exam;
  std::string learner;
  data::SessionMode mode = data::SessionMode::adaptive;
  int calibration = 0;
  data::Time started_at = 0;
  std::optional<data::Time> finished_at;
  std::optional<data::StopReason> stop_reason;
  std::size_t answered = 0;    // This and the lengths include pilots, which learners cannot tell apart.
  std::size_t min_length = 0;  // Equal to max_length where the length is fixed.
  std::size_t max_length = 0;
  std::optional<std::int64_t> seconds_left;  // Empty without a time limit, and once done.
  std::optional<SessionScore> score;         // Once done; in practice, all along.
  std::string form{};                        // The named form that a mock is on, if any.
  bool discarded = false;                    // It is then done, but has no score.
  PracticeLimits limits{};
  bool at_guest_limit = false;  // It ran out of questions, and its learner is a guest who is at a limit.

  [[nodiscard]] bool done() const { return stop_reason.has_value(); }
};

struct SessionView : SessionSummary {
  std::optional<irt::AbilityEstimate> ability;  // From this session's answers alone. Empty while a mock is open.
  std::optional<Question> question;             // Empty once done.
  std::vector<SheetEntry> sheet;                // A mock's, one entry per question.
  std::optional<ReviewedQuestion> feedback;     // Practice: the question just answered, or else the latest.
  bool too_late = false;                        // The answer just sent came after the time limit and was not stored.
  std::vector<std::string> warnings;            // From the preflight, when the session starts.
  bool all_kinds = false;                       // As in SessionOptions.
  bool question_outdated = false;               // It has been retired or reworded since it was put.
};

/// The chance of passing when a session ended. Either is empty if it was too early to tell.
struct ChanceThen {
  std::optional<double> before;
  std::optional<double> after;
  std::string note;  // Why the session's answers moved it less than their number suggests, if they did.
};

struct SessionReview : SessionSummary {
  std::vector<ReviewedQuestion> questions;
  std::optional<ChanceThen> chance{};  // Once it is done, if it has answers.
};

}  // namespace ogive::engine
