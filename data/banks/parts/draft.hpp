#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "ogive/data/records/item.hpp"

// A question's parts as a file gives them. Every reader fills these in, and finish_parts() does the rest.

namespace ogive::data {

/// Gives up on one question. The message follows the question's name, as in "has no accepted answer."
class BadParts : public std::runtime_error {
 public:
  /// The file is at fault.
  static BadParts flawed(const std::string& reason) { return {reason, true}; }
  /// The question may be sound, but cannot be asked here.
  static BadParts unfit(const std::string& reason) { return {reason, false}; }

  [[nodiscard]] bool is_flaw() const { return is_flaw_; }

 private:
  BadParts(const std::string& reason, bool is_flaw) : std::runtime_error(reason), is_flaw_(is_flaw) {}

  bool is_flaw_;
};

/// An answer to type, or a choice to pick.
struct DraftAnswer {
  Text text;
  double weight = 1.0;  // The part's highest earns its full marks, and 0 earns none.
  double tolerance = 0.0;
  bool wildcard = false;
  bool by_owner = false;
  Text feedback;
};

struct DraftPart {
  PartKind kind = PartKind::text;
  Text prompt;
  std::vector<DraftAnswer> answers;  // For a pick, all its choices.
  bool match_case = false;
  double worth = 1.0;    // Beside the other parts.
  std::string gap_name;  // Where the stem has "[name]" for it.
};

struct PartsDraft {
  QuestionKind kind = QuestionKind::blanks;
  std::vector<DraftPart> parts;
  bool all_or_nothing = false;
  bool weights_are_scores = false;
  bool keeps_kind = false;  // Otherwise one typed blank makes a text or number question.
  std::vector<std::string> warnings;
};

/// The two sides of a pair. Without a left side, the right one is only a further choice.
using MatchingPair = std::pair<Text, Text>;

/// A text or number question.
[[nodiscard]] PartsDraft draft_of_one(DraftPart part);
[[nodiscard]] PartsDraft draft_of_matching(const std::vector<MatchingPair>& pairs);
[[nodiscard]] PartsDraft draft_of_ordering(const std::vector<Text>& order, const std::vector<Text>& distractors = {});
/// A pick of Yes or No.
[[nodiscard]] DraftPart draft_of_statement(Text statement, bool is_true);
[[nodiscard]] DraftPart draft_of_pick(const std::vector<Text>& choices, const Text& right);

/// Throws BadParts past kMostParts.
void check_part_count(std::size_t parts);
/// The same for more answers, choices or rules than can be compared with each other in little time.
void check_answer_count(std::size_t answers);

/// Gives the item its kind and parts, numbers the gaps in its stem, and adds the answers' feedback to its explanation.
/// Returns all the warnings. Throws BadParts.
std::vector<std::string> finish_parts(PartsDraft draft, Item& item);

/// Adds "answer: feedback" to the explanation, unless there is no feedback.
void add_feedback(Item& item, const Text& answer, const Text& feedback);

/// Names a number's unit below the stem, since the learner types none.
void add_unit(Item& item, std::string_view unit);

}  // namespace ogive::data
