#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "ogive/data/records/item.hpp"

// The wrong answers to a choice question that a nested model tells apart. They follow from its options and its key
// alone, so that every calibration numbers them alike.

namespace ogive::data {

/// One wrong answer, or a class of them that are equally far from the key.
struct WrongAnswerClass {
  Choice answer;   // Empty for a class.
  int missed = 0;  // Options of the key that it lacks,
  int extra = 0;   // and others that it has.
};

/// With one option to choose: each of the others, then several options with the key, and several without it. With
/// more to choose from up to five: every other set. From more than five: the classes.
[[nodiscard]] std::vector<WrongAnswerClass> wrong_answers_to(const Item& item);

/// The place of an answer among those; empty for the key, or if it is no answer to this question.
[[nodiscard]] std::optional<std::size_t> wrong_answer_number(const Item& item, Choice answer);

/// Changes when the options do, or their order, or the key.
[[nodiscard]] std::uint32_t fingerprint_of_options(const Item& item);

}  // namespace ogive::data
