#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/tables/layouts/plain_tables.hpp"
#include "ogive/data/tables/table.hpp"

namespace ogive::data {

inline constexpr double kLargestSlope = 1e3;
inline constexpr double kLargestDifficulty = 1e6;

[[nodiscard]] bool has_steps(const Header& header);

/// The columns of a parameter table that go beyond right and wrong: ogive's lists, mirt's d1, d2, ... or b1, b2, ...,
/// and catR's betaj1, ... or deltaj1, ... The readers throw BadRow.
class StepColumns {
 public:
  explicit StepColumns(Table& table);

  /// Whether no column gives steps.
  [[nodiscard]] bool empty() const { return list_ == kNoColumn && series_.empty(); }
  /// Whether the row is of the partial credit model, which needs no slope.
  [[nodiscard]] bool has_unit_slope(const Row& row, bool table_has_slopes) const;

  /// Gives the item, which has its slope, its steps and their mean. False for a row that has only a difficulty or an
  /// intercept, in the column `single`.
  bool read(const Row& row, Column single, ParameterRow& item) const;
  /// Adds its scores and its wrong answers.
  void read_categories(const Row& row, ParameterRow& item) const;

 private:
  [[nodiscard]] std::vector<Column> take_series(std::string_view word, int first, const std::string& meaning);
  [[nodiscard]] std::vector<double> listed(const Row& row, Column column, double largest) const;
  [[nodiscard]] std::vector<double> spread(const Row& row, const std::vector<Column>& columns) const;
  /// "gpcm" or "graded"; empty if the row does not name one.
  [[nodiscard]] std::string named_model(const Row& row) const;
  /// Turns the values of the series into steps.
  void read_series(const Row& row, ParameterRow& item) const;
  void read_intercepts(const Row& row, ParameterRow& item) const;

  Table& table_;
  Column list_ = kNoColumn;
  std::string series_word_;
  std::vector<Column> series_;
  Column first_intercept_ = kNoColumn;  // mirt's d0,
  std::vector<Column> weights_;         // and its ak0, ak1, ...
  Column model_ = kNoColumn;
  Column scores_ = kNoColumn;
  Column wrong_answers_ = kNoColumn;
  Column wrong_intercepts_ = kNoColumn;
  Column wrong_slopes_ = kNoColumn;
};

}  // namespace ogive::data
