#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <variant>
#include <vector>

#include "ogive/data/records/marking.hpp"
#include "ogive/engine/exam/constraints.hpp"
#include "ogive/engine/exam/content.hpp"
#include "ogive/engine/exam/pool.hpp"
#include "ogive/engine/exam/selection/merit.hpp"
#include "ogive/engine/exam/shadow_test.hpp"

namespace ogive::engine {

/// How far a session has come.
struct Progress {
  const irt::Posterior& ability;
  std::span<const data::ItemIndex> scored;  // Those asked so far.
  std::uint64_t seed = 0;                   // For this step.
};

/// What makes one question better than another that the constraints allow as well.
struct Objective {
  std::function<Merit(const Progress&)> merit;
  bool saves_scarce_items = false;   // Those near their exposure cap, for the learners who gain most from them.
  std::optional<irt::Normal> prior;  // Of the ability that questions are aimed at; by default the population.
  /// For a shadow test that is chosen once, as a fixed form: what its questions should add up to.
  std::function<std::vector<Balance>()> form_balances;
  bool seeks_information = false;  // In a large pool it then weighs the sharpest questions, and otherwise a sample.
};

struct Ask {
  data::ItemIndex item = 0;
  bool pilot = false;
};

using Step = std::variant<Ask, data::StopReason>;

/// Builds every session, live or simulated: next(), ask(), mark(), and again. It stores nothing, and a live session
/// rebuilds it from what it has asked so far.
class Assembler {
 public:
  Assembler(const ItemPool& pool, Constraints constraints, Objective objective, std::uint64_t seed);

  /// The next question, or why there is none. The time limit is the caller's to watch. With shadowing it runs the
  /// solver, and before the first question throws Error::conflict if the blueprint cannot be met.
  [[nodiscard]] Step next();
  void ask(Ask question);
  /// Takes in the answer to a question that was asked. A pilot's leaves the ability as it was.
  void mark(Ask question, irt::Response answer);
  /// Asks all the remaining questions without waiting for answers.
  [[nodiscard]] std::vector<Ask> ask_all();

  [[nodiscard]] const irt::Posterior& ability() const { return ability_; }
  /// The most that it could still ask: one of each group of variants.
  [[nodiscard]] int questions_left() const;

  // With shadowing alone.
  /// The scored questions that it now plans to ask.
  [[nodiscard]] const ItemList& shadow_test() const { return shadow_->planned(); }
  /// What the next step asks of the solver.
  [[nodiscard]] TestRequest shadow_request() const;

 private:
  using Items = std::vector<data::ItemIndex>;
  /// Free items of one rank; a lower rank is asked sooner.
  struct Shortlist {
    Items items;
    std::uint32_t rank = 0;
  };
  using ExposureDiscount = double (*)(double merit, const ItemExposure&);

  [[nodiscard]] bool is_free(data::ItemIndex item) const;
  [[nodiscard]] bool is_pilot_due() const;
  [[nodiscard]] std::optional<data::ItemIndex> due_review() const;
  [[nodiscard]] std::optional<data::ItemIndex> choose_pilot(data::ItemIndex next) const;
  [[nodiscard]] bool is_review(data::ItemIndex item) const;
  [[nodiscard]] std::optional<data::ItemIndex> first_beside(data::ItemIndex lead) const;
  [[nodiscard]] std::optional<data::ItemIndex> next_by_shares() const;
  [[nodiscard]] std::optional<data::ItemIndex> next_by_shadow(bool may_stop);
  [[nodiscard]] std::uint32_t rank_of(data::ItemIndex item, bool pilot) const;
  [[nodiscard]] std::optional<data::ItemIndex> choose_scored() const;
  [[nodiscard]] Shortlist freshest_items(std::span<const std::size_t> domains, bool pilot,
                                         const std::function<bool(data::ItemIndex)>& fits = {}) const;
  [[nodiscard]] Items scored_candidates() const;
  [[nodiscard]] Items few_candidates() const;
  [[nodiscard]] int scored() const { return static_cast<int>(scored_.size()); }
  [[nodiscard]] ItemExposure exposure_of(data::ItemIndex item) const;
  [[nodiscard]] std::optional<data::ItemIndex> best_within_cap(const Items& candidates, const Merit& merit,
                                                               ExposureDiscount discount) const;
  [[nodiscard]] std::optional<data::ItemIndex> best_or_least_exposed(const Items& candidates, const Merit& merit,
                                                                     ExposureDiscount discount) const;
  [[nodiscard]] std::uint64_t step_seed() const;

  const ItemPool& pool_;
  Constraints constraints_;
  Objective objective_;
  std::uint64_t seed_;
  irt::Posterior ability_;             // From this session's answers alone.
  std::optional<irt::Posterior> aim_;  // The same from the objective's prior, if it has one.
  ContentBalance content_;
  std::vector<bool> barred_;  // By ItemIndex, like the next.
  std::vector<bool> group_used_;
  Items scored_;
  int pilots_ = 0;
  std::uint32_t open_passage_ = 0;
  std::optional<ShadowTest> shadow_;
};

}  // namespace ogive::engine
