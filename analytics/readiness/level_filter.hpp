#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "ogive/analytics/readiness/counted_answers.hpp"
#include "ogive/analytics/readiness/exam_model.hpp"
#include "ogive/analytics/readiness/joint_normal.hpp"

namespace ogive::analytics {

/// A learner's level on new questions of each domain, which averages over its topics.
struct DomainLevels {
  std::vector<double> means;
  std::vector<double> covariances;

  [[nodiscard]] double covariance(std::size_t first, std::size_t second) const {
    return covariances[first * means.size() + second];
  }
  [[nodiscard]] irt::Normal level(std::size_t domain) const;
  /// The domains' by their weights.
  [[nodiscard]] irt::Normal overall(std::span<const ExamDomain> domains) const;
};

/// What one answer was expected to be, and what it says of its question.
struct Reading {
  double chance_right = 0.5;  // Before it.
  double worked_out = 1.0;    // After it: the chance that it was not simply recalled,
  irt::Normal level;          // and the level at which it was then given.
};

/// One learner under one set of rates: a joint normal over their level in each domain, their pace of learning, their
/// form of the day, the strength of their memory, their lead in each topic and their shift on each passage, kept by
/// assumed-density filtering. docs/methods/readiness.md has the model.
class LevelFilter {
 public:
  /// A new learner. The model and the rates must outlive it.
  LevelFilter(const ExamModel& model, const LearnerRates& rates);

  /// For what is to come.
  void set_rates(const LearnerRates& rates);
  /// Allows for a sudden change of all levels.
  void allow_leap(double sd) { widen(sd * sd, 0.0); }

  void begin_sitting(std::optional<std::int64_t> time);
  /// Widens the belief by what may have changed since the last answer.
  void wait_until(std::optional<std::int64_t> time);

  /// Takes in the next answer. `item` is its question's curve, on the scale of levels.
  Reading absorb(irt::Response answer, const irt::ItemPosterior& item, const Recollection& recollection);
  /// The same for several. As far as nothing changes between them, those of one domain are taken in together, by
  /// matching the exact mean and variance.
  void absorb(const AnswerRun& run, const BankCurves& curves);

  /// The level at which the learner would work out this question now, or a typical one if it is past the bank's last.
  [[nodiscard]] irt::Normal level_at(std::size_t item, const MemoryEffect& memory) const;
  /// The same for a new question of its domain and topics, whatever its passage.
  [[nodiscard]] irt::Normal level_like(std::size_t item) const { return moments_of(mix_at(item, {})); }
  [[nodiscard]] const LearnerRates& rates() const { return *rates_; }
  [[nodiscard]] DomainLevels levels() const;
  /// The log of the chance of the answers so far.
  [[nodiscard]] double log_evidence() const { return log_evidence_; }

 private:
  /// The states are the domains, then these, then the topics that were met last. Other topics are kept apart, as if
  /// independent of all else, so that an answer's cost does not grow with their number. In a bank with passages, the
  /// very last state is the shift on the open one, which was met last.
  enum State : std::size_t { kPace, kForm, kMemory, kMemoryGrowth, kFirstSlot };
  static constexpr std::size_t kSlots = kMostTopicsOfItem + 1;

  struct Topic {
    double mean = 0.0;  // Both out of date while it has a slot.
    double variance = 0.0;
    std::uint32_t answers = 0;
    std::optional<std::uint8_t> slot;
  };
  struct Slot {
    std::optional<std::uint32_t> topic;
    std::size_t used_at = 0;
  };
  /// The shift on a passage, and how it went with the level in one domain, when the learner left it. Without that
  /// link, answers to its other questions would later count as fresh evidence.
  struct LeftPassage {
    double mean = 0.0;
    double variance = 0.0;
    std::size_t domain = 0;
    double covariance = 0.0;
    double level_mean = 0.0;  // Less `raised_`, as the next is less `widened_`.
    double level_variance = 0.0;
  };
  /// A sum of states, plus the part that comes from topics without a slot and passages that are not open.
  struct Mix {
    JointNormal::Sum sum;
    double mean = 0.0;
    double variance = 0.0;
  };

  [[nodiscard]] std::size_t state(std::size_t past_domains) const { return domains_ + past_domains; }
  void add_topic(Mix& mix, std::uint32_t topic, double weight) const;
  [[nodiscard]] Mix mix_at(std::size_t item, const MemoryEffect& memory) const;
  [[nodiscard]] irt::Normal moments_of(const Mix& mix) const;
  void give_slot(std::uint32_t topic);
  [[nodiscard]] std::size_t passage_state() const { return states_.size() - 1; }
  void add_passage(Mix& mix, std::uint32_t passage) const;
  void open_passage(std::uint32_t passage, std::size_t domain);
  void raise(double gain);
  void widen(double overall_variance, double domain_variance);
  void study(double sittings);
  void settle_last_sitting();
  void practise(std::size_t item, double effort);
  void absorb_together(std::span<const irt::Response> answers, const BankCurves& curves);

  const ExamModel* model_;
  const LearnerRates* rates_;
  std::size_t domains_;
  JointNormal states_;
  std::vector<Topic> topics_;
  std::array<Slot, kSlots> slots_{};
  std::size_t slot_uses_ = 0;
  std::map<std::uint32_t, LeftPassage> left_passages_;
  std::uint32_t open_passage_ = 0;
  std::size_t open_domain_ = 0;  // Of its latest question.
  double raised_ = 0.0;          // What change over time has added to every level's mean,
  double widened_ = 0.0;         // and to its variance.
  std::optional<std::int64_t> time_;
  bool timed_ = false;           // The current sitting.
  double answers_ = 0.0;         // Those that were taken in one by one.
  double effort_ = 0.0;          // Answers that took more than recall: in all,
  double sitting_effort_ = 0.0;  // and in the current sitting.
  double owed_sittings_ = 0.0;   // Study whose gain shows only once the learner is back at work.
  double log_evidence_ = 0.0;
};

}  // namespace ogive::analytics
