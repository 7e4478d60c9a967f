#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "ogive/analytics/readiness/rates.hpp"
#include "ogive/analytics/readiness/score_distribution.hpp"
#include "ogive/irt/model.hpp"
#include "ogive/irt/outcomes/outcome_table.hpp"
#include "ogive/irt/quadrature.hpp"

// Within this folder an ability is a "level": standard deviations from the population's mean.

namespace ogive::analytics {

/// A question with more topics bears on its first ones.
inline constexpr std::size_t kMostTopicsOfItem = 4;

struct ExamItem {
  irt::ItemPosterior posterior;
  std::uint32_t domain = 0;
  std::vector<std::uint32_t> topics;
  bool in_use = true;         // Whether it stands for the questions of the real exam.
  double points = 1.0;        // What full marks are worth.
  double weight = 1.0;        // Within its domain, in proportion to how often the real exam has a question like it.
  std::uint32_t passage = 0;  // Numbered from 1; 0 for none.

  [[nodiscard]] double exam_weight() const { return in_use ? weight : 0.0; }
};

/// A calibrated bank and the real exam that it prepares for.
struct ExamDesign {
  PassRule rule;
  std::vector<ExamDomain> domains;  // At least one; the weights sum to 1.
  std::vector<std::string> topics;
  std::vector<ExamItem> items;
  irt::Normal population;
  double slope_log_sd = 0.0;  // Doubt about the bank's typical discrimination, shared by all items.
  LearnerRates rates;
  irt::Normal exam_gap{.mean = 0.0, .sd = 0.0};  // How many levels harder than the bank the real exam is.
  irt::ItemPosterior typical_item;               // For a question that the bank lacks.
  data::PassageRule passage_rule;
};

/// The bank's curves if its typical discrimination had one particular value.
struct BankCurves {
  double slope_factor = 1.0;         // That value, over the calibration's own.
  double prior = 1.0;                // In proportion to its chance.
  irt::OutcomeTable table;           // Of log-probabilities.
  std::vector<irt::Curve> accuracy;  // By domain: the expected share of its points.
  std::vector<irt::Curve> doubt;     // By domain: the variance that doubt about the items leaves in that share.
  /// By domain: the variance that one drawn question adds to the score, over that of one that is right or wrong and
  /// worth as much as the others. Empty if all are like that.
  std::vector<irt::Curve> luck;
  /// By domain, and then for the whole exam: what the draw of whole passages adds to the variance of that score. Empty
  /// without passages.
  std::vector<irt::Curve> passage_luck;
  irt::ItemPosterior typical_item;

  [[nodiscard]] double luck_at(std::size_t domain, double level) const {
    return luck.empty() ? 1.0 : std::max(0.0, luck[domain].at(level));
  }
  [[nodiscard]] double passage_luck_at(std::size_t part, double level) const {
    return passage_luck.empty() ? 0.0 : std::max(0.0, passage_luck[part].at(level));
  }
};

/// The item as a function of the level, with its slope multiplied by `factor` and its share right kept as it is.
[[nodiscard]] irt::ItemPosterior rescaled(const irt::ItemPosterior& item, const irt::Normal& population, double factor);

/// Five-point Gauss-Hermite quadrature for a standard normal.
inline constexpr std::array kHermiteNodes{-2.8569700138728056, -1.3556261799742659, 0.0, 1.3556261799742659,
                                          2.8569700138728056};
inline constexpr std::array kHermiteWeights{0.011257411327720691, 0.22207592200561266, 0.5333333333333333,
                                            0.22207592200561266, 0.011257411327720691};

/// An exam's design with the tables that make a forecast cost microseconds.
class ExamModel {
 public:
  explicit ExamModel(ExamDesign design);

  [[nodiscard]] const ExamDesign& design() const { return design_; }
  /// One entry when the typical discrimination is known, otherwise one per quadrature node.
  [[nodiscard]] const std::vector<BankCurves>& curves() const { return curves_; }
  /// The curves at the calibration's own discrimination.
  [[nodiscard]] const BankCurves& central_curves() const { return curves_[curves_.size() / 2]; }
  /// The items in use, by domain.
  [[nodiscard]] const std::vector<std::size_t>& domain_sizes() const { return domain_sizes_; }
  /// The sum of their weights.
  [[nodiscard]] double domain_mass(std::size_t domain) const { return domain_masses_[domain]; }
  /// A domain's share of the exam's points.
  [[nodiscard]] double score_weight(std::size_t domain) const { return score_weights_[domain]; }
  /// The variance that the draw of its questions adds to the exam's score, given that of one question's share.
  [[nodiscard]] double draw_variance(std::size_t domain, double of_one) const {
    const double weight = design_.domains[domain].weight;
    return weight > 0.0 ? score_weight(domain) * (score_weight(domain) / weight) * of_one / design_.rule.questions
                        : 0.0;
  }
  /// The design's rule, counted in the marks that such an exam has in place of its questions.
  [[nodiscard]] const PassRule& marks_rule() const { return marks_rule_; }
  [[nodiscard]] std::uint32_t domain_of(std::size_t item) const { return item_domains_[item]; }
  [[nodiscard]] bool has_passages() const { return has_passages_; }
  /// 0 for none, as for an item past the bank's last.
  [[nodiscard]] std::uint32_t passage_of(std::size_t item) const {
    return has_passages_ && item < design_.items.size() ? design_.items[item].passage : 0;
  }
  /// Those that bear on the item, which count equally; none for an item past the bank's last.
  [[nodiscard]] std::span<const std::uint32_t> topics_of(std::size_t item) const {
    if (design_.topics.empty() || item >= design_.items.size()) {
      return {};
    }
    const std::span<const std::uint32_t> topics = design_.items[item].topics;
    return topics.first(std::min(topics.size(), kMostTopicsOfItem));
  }
  /// The topics of a domain's items in use, each with its share of the domain.
  [[nodiscard]] std::span<const std::pair<std::uint32_t, double>> topic_shares(std::size_t domain) const {
    return topic_shares_[domain];
  }
  /// The design's rates, for a learner who may be unlike those in the logs.
  [[nodiscard]] const LearnerRates& rates_for(bool other_pace, bool by_heart) const {
    return rate_variants_[(other_pace ? 2U : 0U) + (by_heart ? 1U : 0U)];
  }

  /// A level on the calibration's scale.
  [[nodiscard]] irt::Normal ability_at(const irt::Normal& level) const {
    return {.mean = design_.population.mean + design_.population.sd * level.mean,
            .sd = design_.population.sd * level.sd};
  }

  /// P(pass) for a learner known to have this ability, on the calibration's scale, in every domain.
  [[nodiscard]] double pass_probability_at(double ability) const;

 private:
  void weigh_points();

  ExamDesign design_;
  PassRule marks_rule_;
  std::vector<double> score_weights_;
  std::vector<std::size_t> domain_sizes_;
  std::vector<double> domain_masses_;
  bool has_passages_ = false;
  std::vector<std::uint32_t> item_domains_;  // Apart from the items, to stay in the processor's cache.
  std::vector<BankCurves> curves_;
  std::vector<std::vector<std::pair<std::uint32_t, double>>> topic_shares_;
  std::array<LearnerRates, 4> rate_variants_;
};

}  // namespace ogive::analytics
