#include "ogive/engine/exam/solver/program.hpp"

#include <cmath>

namespace ogive::engine {

int Program::add_row(const Row& row) {
  rows_.push_back(row);
  return static_cast<int>(rows_.size()) - 1;
}

int Program::add_column(double value, std::span<const Entry> entries, int priority) {
  values_.push_back(value);
  priorities_.push_back(priority);
  entries_.insert(entries_.end(), entries.begin(), entries.end());
  starts_.push_back(entries_.size());
  return columns() - 1;
}

std::optional<double> Program::value_of(const Picks& picks) const {
  constexpr double kRounding = 1e-6;
  std::vector<double> sums(rows_.size());
  double total = 0.0;
  for (const int column : picks) {
    total += values_[column];
    for (const Entry& entry : entries(column)) {
      sums[entry.row] += entry.weight;
    }
  }
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    const Row& bounds = rows_[row];
    total -= sums[row] < bounds.min - kRounding ? bounds.cost_below * (bounds.min - sums[row]) : 0.0;
    total -= sums[row] > bounds.max + kRounding ? bounds.cost_above * (sums[row] - bounds.max) : 0.0;
  }
  return std::isfinite(total) ? std::optional(total) : std::nullopt;
}

Program Program::restricted_to(const Picks& kept) const {
  std::vector<double> least(rows_.size());
  std::vector<double> most(rows_.size());
  for (const int column : kept) {
    for (const Entry& entry : entries(column)) {
      (entry.weight < 0.0 ? least : most)[entry.row] += entry.weight;
    }
  }
  Program smaller;
  std::vector<int> new_rows(rows_.size(), -1);
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    if (least[row] < rows_[row].min || most[row] > rows_[row].max) {
      new_rows[row] = smaller.add_row(rows_[row]);
    }
  }
  std::vector<Entry> left;
  for (const int column : kept) {
    left.clear();
    for (const Entry& entry : entries(column)) {
      if (new_rows[entry.row] >= 0) {
        left.push_back({new_rows[entry.row], entry.weight});
      }
    }
    smaller.add_column(values_[column], left, priorities_[column]);
  }
  return smaller;
}

}  // namespace ogive::engine
