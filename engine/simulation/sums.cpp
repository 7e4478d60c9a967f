#include "ogive/engine/simulation/sums.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "ogive/engine/exam/specification/broken_rules.hpp"

namespace ogive::engine {
namespace {

bool breaks_a_rule(const Specification& specification, std::span<const Ask> questions, int length) {
  ItemList scored;
  for (const Ask& question : questions) {
    if (!question.pilot) {
      scored.push_back(question.item);
    }
  }
  return !broken_rules(specification, scored, length).empty();
}

/// Judges the questions afresh, sharing no code with the rules that chose them.
bool violates_content(const ItemPool& pool, std::span<const Ask> questions, int max_length) {
  std::set<data::ItemIndex> groups;
  std::vector<double> counts(pool.domains.size());
  double scored = 0.0;
  for (const Ask& question : questions) {
    const PoolItem& item = pool.items[question.item];
    if (!groups.insert(item.group).second || pool.bank()[question.item].status != data::ItemStatus::active) {
      return true;
    }
    counts[item.domain] += question.pilot ? 0.0 : 1.0;
    scored += question.pilot ? 0.0 : 1.0;
  }
  if (pool.has_constraints()) {
    return breaks_a_rule(pool.real_exam(), questions, max_length);
  }
  // A passage's questions come in a run, so the weights hold only at the end of a blueprint's exam.
  if (!pool.passages.empty() && (pool.bank().blueprint.domains.empty() || scored < max_length)) {
    return false;
  }
  for (std::size_t domain = 0; domain < counts.size(); ++domain) {
    if (std::abs(counts[domain] - scored * pool.domains[domain].share) > 1.0 - 1e-9) {
      return true;
    }
  }
  return false;
}

}  // namespace

void SimulationSums::ErrorSums::add(const SimulatedSession& session) {
  const double miss = session.estimate.ability - session.true_ability;
  sessions += 1.0;
  error += miss;
  squared_error += miss * miss;
  variance += session.estimate.se * session.estimate.se;
  covered += std::abs(miss) <= irt::kZ90 * session.estimate.se ? 1.0 : 0.0;
  length += static_cast<double>(session.questions.size());
}

Accuracy SimulationSums::ErrorSums::accuracy() const {
  return {.learners = static_cast<std::size_t>(sessions),
          .rmse = std::sqrt(squared_error / sessions),
          .reported_se = std::sqrt(variance / sessions),
          .bias = error / sessions,
          .coverage = covered / sessions,
          .mean_length = length / sessions};
}

SimulationSums::SimulationSums(const ItemPool& pool, double passing_ability, int max_length)
    : pool_(pool),
      passing_ability_(passing_ability),
      shown_(pool.items.size()),
      agreeing_(static_cast<std::size_t>(max_length)) {}

void SimulationSums::add(const SimulatedSession& session) {
  overall_.add(session);
  std::size_t band = 0;
  while (band < kBandEdges.size() && session.true_ability >= *band_edge(band)) {
    ++band;
  }
  bands_[band].add(session);
  for (const Ask& question : session.questions) {
    shown_[question.item] += 1.0;
  }
  violations_ += violates_content(pool_, session.questions, static_cast<int>(agreeing_.size())) ? 1 : 0;
  ++stop_reasons_[session.stop_reason];
  add_decisions(session);
}

void SimulationSums::add_decisions(const SimulatedSession& session) {
  const bool passes = session.true_ability >= passing_ability_;
  right_decisions_ += (session.estimate.ability >= passing_ability_) == passes ? 1.0 : 0.0;
  if (!session.passed_by_marks) {
    return;
  }
  longest_path_ = std::max(longest_path_, session.path.size());
  for (std::size_t step = 0; step < agreeing_.size(); ++step) {
    const double estimate = step < session.path.size() ? session.path[step] : session.estimate.ability;
    agreeing_[step].with_ability += (estimate >= passing_ability_) == passes ? 1.0 : 0.0;
    agreeing_[step].with_marks += (estimate >= passing_ability_) == *session.passed_by_marks ? 1.0 : 0.0;
  }
}

std::optional<double> SimulationSums::band_edge(std::size_t edge) const {
  const irt::Normal& population = pool_.curves.population();
  return edge < kBandEdges.size() ? std::optional(population.mean + kBandEdges[edge] * population.sd) : std::nullopt;
}

void SimulationSums::summarise_exposure(SimulationResult& result) const {
  double shared = 0.0;
  for (data::ItemIndex item = 0; item < shown_.size(); ++item) {
    result.max_exposure = std::max(result.max_exposure, shown_[item] / overall_.sessions);
    result.unused_items += shown_[item] == 0.0 && pool_.bank()[item].status == data::ItemStatus::active ? 1 : 0;
    shared += shown_[item] * (shown_[item] - 1.0);
  }
  result.overlap = shared > 0.0 ? shared / (overall_.length * (overall_.sessions - 1.0)) : 0.0;
}

SimulationResult SimulationSums::result() const {
  SimulationResult result{.overall = overall_.accuracy(),
                          .content_violations = violations_,
                          .pass_fail_accuracy = right_decisions_ / overall_.sessions,
                          .stop_reasons = stop_reasons_};
  summarise_exposure(result);
  for (std::size_t band = 0; band < bands_.size(); ++band) {
    if (bands_[band].sessions > 0.0) {
      result.by_ability.push_back({.from = band > 0 ? band_edge(band - 1) : std::nullopt,
                                   .to = band_edge(band),
                                   .accuracy = bands_[band].accuracy()});
    }
  }
  for (std::size_t step = 0; step < longest_path_; ++step) {
    result.agreement.push_back({.length = step + 1,
                                .with_ability = agreeing_[step].with_ability / overall_.sessions,
                                .with_marks = agreeing_[step].with_marks / overall_.sessions});
  }
  return result;
}

}  // namespace ogive::engine
