#pragma once

#include <cstddef>
#include <vector>

namespace ogive::irt {

inline constexpr std::size_t kMostSteps = 100;
inline constexpr std::size_t kMostWrongAnswers = 32;

/// What is known of one wrong answer to an item before the log is read.
struct WrongAnswer {
  double votes = 0.0;
  double plausibility = 1.0;  // In imagined votes.
  double options_off = 0.0;   // How many options it has that the key lacks, or lacks that the key has.
};

/// The outcomes that an item has beyond right and wrong; see Response::outcome().
struct ItemForm {
  std::size_t steps = 1;                   // Its top score.
  std::vector<WrongAnswer> wrong_answers;  // Of an item with one step. Only the nested models tell them apart.
};

}  // namespace ogive::irt
