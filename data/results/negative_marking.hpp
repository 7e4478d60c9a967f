#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include <fmt/format.h>

namespace ogive::data {

/// Tells from a column's cells whether they are the scores of a test that takes points off for a wrong answer.
class NegativeMarking {
 public:
  /// Empty for a cell that is filled with no number.
  void observe(std::optional<double> score) {
    ++(score ? numbers_ : words_);
    irregular_ = irregular_ || (score > 0.0 && full_ > 0.0 && score != full_);
    full_ = std::max(full_, score.value_or(0.0));
    lowest_ = std::min(lowest_, score.value_or(0.0));
  }

  [[nodiscard]] bool is_numeric() const { return numbers_ > words_; }
  /// One score for right, and no penalty that outweighs it, as a code for a missing answer such as -9 would.
  [[nodiscard]] bool fits() const { return !irregular_ && is_numeric() && -lowest_ <= std::max(full_, 1.0); }
  [[nodiscard]] bool has_penalty() const { return fits() && lowest_ < 0.0; }

  [[nodiscard]] std::string explain() const {
    return fmt::format(
        "scores such as {:g} were taken as penalties: a score above 0 is right, and any other is wrong. "
        "Leave a cell empty for a question that was not answered.",
        lowest_);
  }

 private:
  std::size_t numbers_ = 0;
  std::size_t words_ = 0;
  double full_ = 0.0;
  double lowest_ = 0.0;
  bool irregular_ = false;
};

}  // namespace ogive::data
