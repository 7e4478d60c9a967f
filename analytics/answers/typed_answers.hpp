#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "ogive/analytics/answers/choices.hpp"
#include "ogive/data/records/item.hpp"

namespace ogive::analytics {

/// How many of a part's answers are shown to the owner.
inline constexpr std::size_t kTypedAnswersShown = 10;

/// The spellings that count as one answer to a part, and who gave them.
struct TypedAnswer {
  std::string text;  // The commonest of them; empty for a blank.
  int score = 0;     // What it earns today.
  AnswerProfile givers;
};

/// One part's responses whose answer is known.
struct PartProfile {
  AnswerProfile everyone;
  double ability_sd = 0.0;
  std::vector<TypedAnswer> answers;  // The most frequent first.
};

/// Both groups of learners as one.
[[nodiscard]] AnswerProfile pooled(const AnswerProfile& one, const AnswerProfile& other);

/// By part, from whole answers as they are stored. It leaves PartProfile::ability_sd at zero.
[[nodiscard]] std::vector<PartProfile> profile_parts(const data::Item& item,
                                                     const std::map<std::string, AnswerProfile>& whole_answers);

/// The same from the item's responses in a log.
[[nodiscard]] std::vector<PartProfile> profile_parts(const data::Item& item, std::span<const Observation> observations,
                                                     const Log& log);

/// Whether the owner could accept it: the part is typed, and the answer is of its kind and lacks full marks.
[[nodiscard]] bool is_acceptable(const data::Part& part, const TypedAnswer& answer);

}  // namespace ogive::analytics
