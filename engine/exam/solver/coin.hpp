#pragma once

#include <memory>
#include <optional>
#include <span>
#include <stdexcept>

#include "ogive/engine/exam/solver/program.hpp"

// COIN-OR's solvers: Clp for linear programs and CBC for integer ones. Each is loaded by the first call that needs it,
// which throws Error::unavailable if it is not installed. Any thread may call them.

namespace ogive::engine {

/// Clp gave up, so that nothing is known about the program.
class UnsolvedRelaxation : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A program whose columns may be picked in part. Each solve starts from the basis of the last.
class Relaxation {
 public:
  explicit Relaxation(const Program& program);

  /// The greatest value; empty if it is proven that the rows cannot be met. Otherwise throws UnsolvedRelaxation.
  [[nodiscard]] std::optional<double> solve();
  void bound(int column, double least, double most);

  // After a solve.
  [[nodiscard]] std::span<const double> shares() const;
  /// What one more unit of each row's sum would add to the value.
  [[nodiscard]] std::vector<double> row_prices() const;

 private:
  std::shared_ptr<void> model_;
  std::size_t columns_;
  std::size_t rows_;
  std::vector<double> lower_;
  std::vector<double> upper_;
};

struct CutLimits {
  double gap = 0.0;
  double seconds = 1.0;
  std::optional<int> nodes;
  std::optional<double> to_beat;  // Picks of no more than this value are not looked for.
};

/// CBC with its usual presolve, cuts and heuristics.
[[nodiscard]] Solution branch_and_cut(const Program& program, const CutLimits& limits);

}  // namespace ogive::engine
