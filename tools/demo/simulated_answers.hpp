#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/irt/model.hpp"
#include "ogive/irt/random.hpp"

namespace ogive::tools {

/// How the demo's questions really behave. Simulated voters and learners answer by it, and the engine never sees it.
class SimulatedAnswers {
 public:
  /// Draws each question's difficulty around its label.
  SimulatedAnswers(std::shared_ptr<const data::Bank> bank, std::uint64_t seed);

  [[nodiscard]] const data::Bank& bank() const { return *bank_; }

  /// What somebody of this ability answers.
  [[nodiscard]] data::Choice draw(data::ItemIndex item, double ability, irt::Random& random) const;

  /// A table to import. As on a practice site, a question has 20 to 60 voters, and one in twelve has none yet.
  [[nodiscard]] std::string votes_csv(irt::Random random) const;

 private:
  struct Truth {
    irt::Item curve;
    std::vector<std::size_t> by_appeal;  // The options, the most tempting first.
  };

  std::shared_ptr<const data::Bank> bank_;
  std::vector<Truth> truths_;
};

}  // namespace ogive::tools
