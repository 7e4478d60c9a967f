#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ogive/irt/distributions.hpp"
#include "ogive/irt/model.hpp"
#include "ogive/irt/outcomes/curve.hpp"
#include "ogive/irt/responses.hpp"

namespace ogive::irt {

/// Which curves a table holds. The others take neither time nor memory, and must not be asked for.
struct TableParts {
  bool log_probabilities = false;
  bool probabilities = false;
  bool information = false;
  bool doubt = false;
};

/// Every item's curves, averaged over its posterior, with a row for each item and outcome. With it a step of an exam
/// or of a forecast is a few sums and dot products, and no exponential.
class OutcomeTable {
 public:
  OutcomeTable(std::span<const ItemPosterior> items, const Normal& population, const TableParts& parts);

  [[nodiscard]] std::span<const ItemPosterior> items() const { return items_; }
  [[nodiscard]] const Normal& population() const { return population_; }
  /// The population on the curves' nodes, which it gives as abilities.
  [[nodiscard]] const GridDistribution& grid() const { return grid_; }

  /// An item's rows follow each other.
  [[nodiscard]] std::size_t first_row(std::size_t item) const { return first_rows_[item]; }
  [[nodiscard]] std::size_t outcome_count(std::size_t item) const { return first_row(item + 1) - first_row(item); }

  /// An outcome that the item's model lacks counts as 0.
  [[nodiscard]] std::size_t outcome_of(Response answer) const {
    return answer.outcome() < outcome_count(answer.item()) ? answer.outcome() : 0;
  }

  [[nodiscard]] const Curve& log_probability(Response answer) const {
    return log_probability(first_row(answer.item()) + outcome_of(answer));
  }
  /// At least -30: no single answer rules a level out.
  [[nodiscard]] const Curve& log_probability(std::size_t row) const { return log_probabilities_[row]; }
  /// Of outcomes 1, 2 and so on, each at least 1e-7 from 0 and 1. Outcome 0 is not stored, so a
  /// right-or-wrong item has one curve, that of a right answer.
  [[nodiscard]] std::span<const Curve> probabilities(std::size_t item) const {
    return {&probabilities_[first_row(item) - item], outcome_count(item) - 1};
  }
  /// Of any outcome.
  [[nodiscard]] Curve probability(std::size_t item, std::size_t outcome) const;
  /// The expected share of full marks.
  [[nodiscard]] Curve expected_share(std::size_t item) const;
  /// The Fisher information about ability, not about the level.
  [[nodiscard]] const Curve& information(std::size_t item) const { return information_[item]; }
  /// The variance that doubt about the item leaves in that share.
  [[nodiscard]] const Curve& doubt(std::size_t item) const { return doubt_[item]; }

 private:
  void tabulate(std::size_t item, const TableParts& parts);

  std::vector<ItemPosterior> items_;
  Normal population_;
  GridDistribution grid_;
  std::vector<std::uint32_t> first_rows_{0};
  std::vector<Curve> log_probabilities_;
  std::vector<Curve> probabilities_;
  std::vector<Curve> information_;
  std::vector<Curve> doubt_;
};

}  // namespace ogive::irt
