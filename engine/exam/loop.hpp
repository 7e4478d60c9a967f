#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "ogive/engine/exam/content.hpp"
#include "ogive/engine/exam/exposure.hpp"
#include "ogive/engine/exam/pool.hpp"
#include "ogive/engine/exam/practice.hpp"
#include "ogive/engine/exam/selection.hpp"
#include "ogive/engine/exam/stopping.hpp"

namespace ogive::engine {

/// What a session needs to know beyond its own answers.
struct Circumstances {
  Exposure exposure;
  std::vector<data::ItemIndex> seen;         // Once for each time that this learner met the item before.
  std::vector<data::ItemIndex> unavailable;  // In a replay, what the log has no answer to.
  std::optional<PracticePlan> practice;
  const Forecaster* forecaster = nullptr;  // Needed by a confidence rule.
};

struct Ask {
  data::ItemIndex item = 0;
  bool pilot = false;
};

using Step = std::variant<Ask, data::StopReason>;

/// The loop of every session, live or simulated, in any mode: next(), ask(), mark(), and again. A mock's form is the
/// same loop without marks. It stores nothing, and a live session rebuilds it from what it has asked so far.
class SessionLoop {
 public:
  SessionLoop(const ItemPool& pool, data::SessionRules rules, Circumstances circumstances);

  /// The next question, or why there is none. The time limit is the caller's to watch.
  [[nodiscard]] Step next() const;
  void ask(Ask question);
  /// Takes in the answer to a question that was asked. A pilot's leaves the ability as it was.
  void mark(Ask question, bool correct);

  [[nodiscard]] const AbilityTracker& ability() const { return ability_; }
  /// The most that it could still ask: one of each group of variants.
  [[nodiscard]] int questions_left() const;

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
  [[nodiscard]] std::optional<data::ItemIndex> choose_pilot() const;
  [[nodiscard]] std::optional<data::ItemIndex> choose_scored() const;
  [[nodiscard]] Shortlist freshest_items(std::span<const std::size_t> domains, bool pilot) const;
  [[nodiscard]] Items scored_candidates() const;
  [[nodiscard]] Merit scored_merit() const;
  [[nodiscard]] ItemExposure exposure_of(data::ItemIndex item) const;
  [[nodiscard]] std::optional<data::ItemIndex> best_within_cap(const Items& candidates, const Merit& merit,
                                                               ExposureDiscount discount = nullptr) const;
  [[nodiscard]] std::uint64_t step_seed() const;

  const ItemPool& pool_;
  data::SessionRules rules_;
  Circumstances circumstances_;
  AbilityTracker ability_;
  ContentBalance content_;
  std::vector<std::uint32_t> times_seen_;  // By ItemIndex, like the next two.
  std::vector<bool> barred_;
  std::vector<bool> group_used_;
  int scored_ = 0;
  int pilots_ = 0;
  double surplus_right_ = 0.0;  // How many more the population would get right on these than on typical questions.
};

}  // namespace ogive::engine
