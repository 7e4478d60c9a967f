#include "ogive/analytics/readiness/cohort.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "ogive/analytics/readiness/moment_matching.hpp"
#include "ogive/irt/parallel.hpp"

namespace ogive::analytics {
namespace {

/// A first sight, with what is believed today of the level at which it was given.
struct LateAnswer {
  irt::Response answer;
  float level = 0.0F;
  float variance = 0.0F;
};

struct Member {
  std::vector<irt::Normal> levels;  // By domain.
  std::vector<LateAnswer> latest;
};

/// The first sights in each domain's latest sittings, which hold a few answers of any kind. Older ones no longer show
/// where the learner stands, and repeats would confuse a weak class with a forgetful one.
std::vector<LateAnswer> latest_answers(const Belief& belief, const CountedAnswers& counted) {
  constexpr std::size_t kFew = 5;
  constexpr std::size_t kMost = 100;
  const ExamModel& model = belief.model();
  std::vector<LateAnswer> latest;
  std::vector<std::size_t> taken(model.design().domains.size());
  std::size_t end = counted.answers.size();
  for (const Sitting& sitting : std::views::reverse(counted.sittings)) {
    const std::vector<std::size_t> taken_later = taken;
    for (const std::size_t first = end - sitting.answers; end > first; --end) {
      const irt::Response answer = counted.answers[end - 1];
      if (const std::size_t domain = model.domain_of(answer.item());
          taken_later[domain] < kFew && taken[domain] < kMost) {
        ++taken[domain];
        if (!counted.all().recollection(end - 1).is_repeat()) {
          const irt::Normal level = belief.level_at(answer.item());
          latest.push_back({answer, static_cast<float>(level.mean), static_cast<float>(level.sd * level.sd)});
        }
      }
    }
  }
  return latest;
}

/// By domain: the shift that makes the expected number right the actual one, by Newton's method under a normal prior.
std::vector<double> class_shifts(const ExamModel& model, std::span<const Member> members) {
  constexpr double kPriorPrecision = 1.0;
  constexpr int kSteps = 6;
  std::vector<double> shifts(model.design().domains.size());
  for (int step = 0; step < kSteps; ++step) {
    std::vector<double> surplus(shifts.size());
    std::vector<double> slope(shifts.size());
    for (const Member& member : members) {
      for (const auto& [answer, level, variance] : member.latest) {
        const std::size_t domain = model.domain_of(answer.item());
        const Chance right =
            chance_of_right(model.central_curves().table.items()[answer.item()], level + shifts[domain], variance);
        surplus[domain] += (answer.correct() ? 1.0 : 0.0) - right.value;
        slope[domain] += std::abs(right.slope);
      }
    }
    for (std::size_t domain = 0; domain < shifts.size(); ++domain) {
      shifts[domain] += std::clamp(
          (surplus[domain] - kPriorPrecision * shifts[domain]) / (slope[domain] + kPriorPrecision), -1.0, 1.0);
    }
  }
  return shifts;
}

double expected_accuracy(const irt::Curve& accuracy, double level, double sd) {
  double sum = 0.0;
  for (std::size_t node = 0; node < kHermiteNodes.size(); ++node) {
    sum += kHermiteWeights[node] * accuracy.at(level + sd * kHermiteNodes[node]);
  }
  return std::clamp(sum, 0.0, 1.0);
}

}  // namespace

std::optional<double> CohortDomain::share_right() const {
  return answers == 0 ? std::nullopt : std::optional(static_cast<double>(right) / static_cast<double>(answers));
}

std::optional<double> CohortDomain::expected_score() const {
  return scores.empty()
             ? std::nullopt
             : std::optional(std::accumulate(scores.begin(), scores.end(), 0.0) / static_cast<double>(scores.size()));
}

Cohort pool_cohort(const ExamModel& model, std::span<const CountedAnswers> learners, std::int64_t now) {
  constexpr std::size_t kLearnersPerTask = 16;
  const ExamDesign& design = model.design();
  std::vector<Member> members(learners.size());
  irt::parallel_for(learners.size(), kLearnersPerTask, [&](std::size_t learner) {
    const Belief belief(model, learners[learner], now);
    members[learner] = {belief.levels(), latest_answers(belief, learners[learner])};
  });
  const std::vector<double> shifts = class_shifts(model, members);

  Cohort cohort{.learners = learners.size()};
  for (const ExamDomain& domain : design.domains) {
    cohort.domains.push_back({.domain = domain});
  }
  for (std::size_t learner = 0; learner < learners.size(); ++learner) {
    std::vector<bool> tested(design.domains.size());
    const AnswerRun all = learners[learner].all();
    for (std::size_t place = 0; place < all.answers.size(); ++place) {
      if (all.recollection(place).is_repeat()) {
        continue;
      }
      const std::size_t domain = model.domain_of(all.answers[place].item());
      CohortDomain& pooled = cohort.domains[domain];
      ++pooled.answers;
      pooled.right += all.answers[place].correct() ? 1 : 0;
      if (!tested[domain]) {
        tested[domain] = true;
        const irt::Normal& level = members[learner].levels[domain];
        pooled.scores.push_back(expected_accuracy(model.central_curves().accuracy[domain],
                                                  level.mean + shifts[domain] - design.exam_gap.mean, level.sd));
      }
    }
  }
  std::erase_if(cohort.domains, [](const CohortDomain& one) { return one.answers == 0 && one.domain.weight == 0.0; });
  for (CohortDomain& pooled : cohort.domains) {
    std::ranges::sort(pooled.scores);
  }
  std::ranges::stable_sort(cohort.domains, {},
                           [](const CohortDomain& one) { return one.expected_score().value_or(2.0); });
  return cohort;
}

}  // namespace ogive::analytics
