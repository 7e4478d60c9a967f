#pragma once

#include <array>

#include "ogive/engine/exam/assembler.hpp"
#include "ogive/engine/simulation/simulation.hpp"

namespace ogive::engine {

/// One finished session of a simulation.
struct SimulatedSession {
  double true_ability = 0.0;
  std::optional<bool> passed_by_marks;  // A replay's.
  irt::AbilityEstimate estimate;
  std::vector<Ask> questions;
  std::vector<irt::Response> responses;  // To those questions.
  std::vector<double> path;              // In a replay, the estimate after each scored question.
  data::StopReason stop_reason = data::StopReason::length;
};

/// Running sums over sessions, so that memory does not grow with their number.
class SimulationSums {
 public:
  SimulationSums(const ItemPool& pool, double passing_ability, int max_length);

  void add(const SimulatedSession& session);
  [[nodiscard]] SimulationResult result() const;

 private:
  /// In standard deviations from the population's mean.
  static constexpr std::array kBandEdges{-1.5, -0.5, 0.5, 1.5};

  struct ErrorSums {
    double sessions = 0.0;
    double error = 0.0;
    double squared_error = 0.0;
    double variance = 0.0;
    double covered = 0.0;
    double length = 0.0;

    void add(const SimulatedSession& session);
    [[nodiscard]] Accuracy accuracy() const;
  };

  [[nodiscard]] std::optional<double> band_edge(std::size_t edge) const;
  void add_decisions(const SimulatedSession& session);
  void summarise_exposure(SimulationResult& result) const;

  const ItemPool& pool_;
  double passing_ability_;
  ErrorSums overall_;
  std::array<ErrorSums, kBandEdges.size() + 1> bands_;
  std::vector<double> shown_;  // By ItemIndex.
  std::size_t violations_ = 0;
  double right_decisions_ = 0.0;
  std::map<data::StopReason, std::size_t> stop_reasons_;
  std::vector<DecisionAgreement> agreeing_;  // Counts, by length less one.
  std::size_t longest_path_ = 0;
};

}  // namespace ogive::engine
