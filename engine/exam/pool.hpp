#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "ogive/engine/bank/calibrated_bank.hpp"
#include "ogive/engine/exam/real_exam.hpp"
#include "ogive/irt/outcomes/posterior.hpp"

namespace ogive::engine {

struct PoolDomain {
  std::string name;
  double share = 0.0;                  // Of the real exam; 0 for a domain that the blueprint leaves out.
  std::vector<data::ItemIndex> items;  // Those not retired.
  int choice_capacity = 0;             // As `capacity`, of the choice questions alone.
  int capacity = 0;                    // The most that one scored session can ask: active items, one per variant group.
  double typical_share_right = 0.5;    // The mean over the active items.
  /// In a large pool alone: for each node of the curves, the calibrated items that tell most there, the best first.
  std::vector<std::vector<data::ItemIndex>> sharpest{};
};

/// What selection needs to know of an item, packed so that a scan of the bank stays in the processor's cache.
struct PoolItem {
  std::uint32_t domain = 0;
  data::ItemIndex group = 0;  // The first item of its variant group, or itself.
  float share_right = 0.5F;   // Of the population.
  bool held = false;
  bool calibrated = false;
};

/// A calibrated bank laid out for running exams. Built once and shared: see Exam::derived.
struct ItemPool {
  explicit ItemPool(std::shared_ptr<const CalibratedBank> calibrated_bank);

  [[nodiscard]] const data::Bank& bank() const { return *calibrated->bank; }
  [[nodiscard]] std::vector<double> shares() const;
  /// Whether exams on it need the solver. Domain weights, variants and passages alone do not.
  [[nodiscard]] bool has_constraints() const { return !bank().blueprint.assembly.empty(); }
  /// Whether weighing every question at each step would take longer than all else that an answer needs.
  [[nodiscard]] bool is_large() const { return items.size() > 2'000; }
  /// Made on first use, so that a bank without constraints pays nothing for it.
  [[nodiscard]] const RealExam& real_exam() const;

  std::shared_ptr<const CalibratedBank> calibrated;
  irt::OutcomeTable curves;
  std::vector<PoolDomain> domains;
  std::vector<PoolItem> items;                // By ItemIndex.
  std::vector<data::ItemIndex> with_parts;    // Those not retired that are no choice questions.
  std::vector<data::ItemIndex> unanswerable;  // Those not retired that are not is_answerable().
  bool has_answerable = false;
  Passages passages;
  double passage_sd;  // Of a learner's own shift on each, in the population's standard deviations.

 private:
  struct Lazy {
    std::once_flag made;
    std::optional<RealExam> real_exam;
  };
  std::shared_ptr<Lazy> lazy_ = std::make_shared<Lazy>();
};

}  // namespace ogive::engine
