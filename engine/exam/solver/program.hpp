#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <vector>

namespace ogive::engine {

/// Columns of a Program, by number.
using Picks = std::vector<int>;

/// A 0-1 program: pick the columns of the greatest total value whose weights keep each row within its bounds.
class Program {
 public:
  static constexpr double kInfinite = std::numeric_limits<double>::infinity();

  struct Row {
    double min = -kInfinite;
    double max = kInfinite;
    // What each unit outside the bounds takes from the value. Infinite for a bound that must hold.
    double cost_below = kInfinite;
    double cost_above = kInfinite;
  };
  struct Entry {
    int row = 0;
    double weight = 1.0;
  };

  int add_row(const Row& row);
  /// The search settles columns of a higher priority first.
  int add_column(double value, std::span<const Entry> entries, int priority = 0);

  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  [[nodiscard]] int columns() const { return static_cast<int>(values_.size()); }
  [[nodiscard]] double value(int column) const { return values_[column]; }
  [[nodiscard]] int priority(int column) const { return priorities_[column]; }
  [[nodiscard]] std::span<const Entry> entries(int column) const {
    return std::span(entries_).subspan(starts_[column], starts_[column + 1] - starts_[column]);
  }

  /// Empty if they break a bound that must hold.
  [[nodiscard]] std::optional<double> value_of(const Picks& picks) const;
  /// The same program with only these columns, numbered in this order, and without the rows that then always hold.
  [[nodiscard]] Program restricted_to(const Picks& kept) const;

 private:
  std::vector<Row> rows_;
  std::vector<double> values_;
  std::vector<int> priorities_;
  std::vector<std::size_t> starts_{0};
  std::vector<Entry> entries_;
};

struct Solution {
  std::optional<Picks> picks;  // The best that were found.
  bool proven = false;         // None are better by more than the gap; without picks, there are none.
};

}  // namespace ogive::engine
