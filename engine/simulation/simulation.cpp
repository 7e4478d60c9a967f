#include "ogive/engine/simulation/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include <fmt/core.h>

#include "ogive/analytics/readiness/score_distribution.hpp"
#include "ogive/data/error.hpp"
#include "ogive/data/store/database.hpp"
#include "ogive/data/store/interruption.hpp"
#include "ogive/engine/exam/modes.hpp"
#include "ogive/engine/exam/rules.hpp"
#include "ogive/engine/exam/session_estimate.hpp"
#include "ogive/engine/readiness/forecaster.hpp"
#include "ogive/engine/simulation/sums.hpp"
#include "ogive/irt/models/forms.hpp"
#include "ogive/irt/parallel.hpp"
#include "ogive/irt/random.hpp"

namespace ogive::engine {
namespace {

/// Someone who sits a simulated session.
struct Sitter {
  double ability = 0.0;
  std::function<irt::Response(data::ItemIndex)> answer;
  std::vector<data::ItemIndex> unavailable;
  std::optional<bool> passed_by_marks;
};

using SitterSource = std::function<Sitter(std::size_t number, std::uint64_t seed)>;

class Simulator {
 public:
  Simulator(const Exam& exam, const SessionOptions& options) {
    const data::Transaction snapshot(exam.database(), data::Transaction::read);
    pool_ = exam.derived<ItemPool>();
    forecaster_ = exam.derived<Forecaster>();
    rules_ = resolve_rules(options, pool_->bank());
    rules_.all_kinds = true;
    if (mode_of(rules_.mode).teaches) {
      throw data::Error::invalid("practice cannot be simulated: it depends on what a learner learns");
    }
  }

  [[nodiscard]] const ItemPool& pool() const { return *pool_; }

  /// Exposure ties each session to those before it. So learners sit in blocks, each in order and with exposure counts
  /// of its own: every block holds the cap, and blocks can run side by side.
  [[nodiscard]] SimulationResult run(std::size_t learners, bool keep_log, const SitterSource& source) const {
    constexpr std::size_t kLearnersPerBlock = 500;
    constexpr std::size_t kBlocksInMemory = 64;
    const std::size_t blocks = std::max<std::size_t>(1, learners / kLearnersPerBlock);
    SimulationSums sums(*pool_, passing_ability(), rules_.max_length);
    irt::Responses log(pool_->items.size());
    for (std::size_t first = 0; first < blocks; first += kBlocksInMemory) {
      std::vector<std::vector<SimulatedSession>> done(std::min(kBlocksInMemory, blocks - first));
      irt::parallel_for(done.size(), [&](std::size_t task) {
        data::Interruption::throw_if_wanted();
        done[task] = run_block(learners * (first + task) / blocks, learners * (first + task + 1) / blocks, source);
      });
      for (const std::vector<SimulatedSession>& block : done) {
        for (const SimulatedSession& session : block) {
          sums.add(session);
          if (keep_log) {
            log.add_learner(session.responses);
          }
        }
      }
    }
    SimulationResult result = sums.result();
    result.rule = rules_.select;
    result.log = std::move(log);
    return result;
  }

 private:
  /// By bisection, the ability that passes half the time.
  [[nodiscard]] double passing_ability() const {
    double low = pool_->curves.grid().nodes.front();
    double high = pool_->curves.grid().nodes.back();
    for (int step = 0; step < 40; ++step) {
      const double middle = (low + high) / 2.0;
      (forecaster_->pass_probability_at(middle) < 0.5 ? low : high) = middle;
    }
    return low;
  }

  [[nodiscard]] std::vector<SimulatedSession> run_block(std::size_t begin, std::size_t end,
                                                        const SitterSource& source) const {
    std::vector<double> shown(pool_->items.size());
    Exposure exposure{.sessions = 0.0, .count = [&shown](data::ItemIndex item) { return shown[item]; }};
    std::vector<SimulatedSession> sessions;
    for (std::size_t number = begin; number < end; ++number) {
      if (exposure.sessions >= kExposureMemory) {
        exposure.sessions /= 2.0;
        std::ranges::for_each(shown, [](double& count) { count /= 2.0; });
      }
      exposure.sessions += 1.0;
      irt::Random seeds(rules_.seed, number);
      const std::uint64_t session_seed = seeds();
      sessions.push_back(sit(source(number, seeds()), exposure, session_seed));
      for (const Ask& question : sessions.back().questions) {
        shown[question.item] += 1.0;
      }
    }
    return sessions;
  }

  [[nodiscard]] SimulatedSession sit(Sitter sitter, const Exposure& exposure, std::uint64_t seed) const {
    data::SessionRules rules = rules_;
    rules.seed = seed;
    Assembler assembler =
        assembler_for(*pool_, rules,
                      {.unavailable = std::move(sitter.unavailable),
                       .exposure = exposure,
                       .chance_of_passing = std::bind_front(&Forecaster::pass_probability_after, forecaster_.get())});
    SimulatedSession session{.true_ability = sitter.ability, .passed_by_marks = sitter.passed_by_marks};
    Step step = assembler.next();
    for (; std::holds_alternative<Ask>(step); step = assembler.next()) {
      const Ask question = session.questions.emplace_back(std::get<Ask>(step));
      assembler.ask(question);
      assembler.mark(question, session.responses.emplace_back(sitter.answer(question.item)));
      if (sitter.passed_by_marks && !question.pilot) {
        session.path.push_back(assembler.ability().estimate().ability);
      }
    }
    session.stop_reason = std::get<data::StopReason>(step);
    session.estimate = session_estimate(*pool_, assembler.ability());
    return session;
  }

  std::shared_ptr<const ItemPool> pool_;
  std::shared_ptr<const Forecaster> forecaster_;
  data::SessionRules rules_;
};

/// The item under one draw from its posterior, as it is at `theta`.
irt::ItemPosterior drawn_item(irt::ItemPosterior item, double theta, irt::Random& random) {
  item.intercept = random.normal(item.intercept, std::sqrt(irt::log_odds_variance(item, theta)));
  item.slope_variance = item.intercept_variance = item.covariance = 0.0;
  return item;
}

/// The shift, in levels, that the learner with this seed has on the item's passage.
double passage_shift(const ItemPool& pool, data::ItemIndex item, std::uint64_t seed) {
  const std::uint32_t passage = pool.passages.of_item[item];
  return passage == 0 ? 0.0 : irt::Random(seed, pool.items.size() + passage).normal(0.0, pool.passage_sd);
}

Sitter replayed_sitter(const ItemPool& pool, std::span<const irt::Response> responses) {
  const data::Bank& bank = pool.bank();
  std::vector<std::optional<irt::Response>> marks(pool.items.size());
  irt::Posterior ability(pool.curves);
  double points = 0.0;
  double max_points = 0.0;
  for (const irt::Response response : responses) {
    marks[response.item()] = response;
    ability.update(response);
    const int top = bank.max_score(response.item());
    points += bank.points(response.item()) * data::score_of(static_cast<data::Outcome>(response.outcome()), top) / top;
    max_points += bank.points(response.item());
  }
  Sitter sitter{.ability = ability.estimate().ability,
                .passed_by_marks = analytics::is_pass(bank.blueprint, points, max_points)};
  for (data::ItemIndex item = 0; item < marks.size(); ++item) {
    if (!marks[item].has_value()) {
      sitter.unavailable.push_back(item);
    }
  }
  sitter.answer = [marks = std::move(marks)](data::ItemIndex item) { return *marks[item]; };
  return sitter;
}

}  // namespace

SimulationResult simulate_sessions(const Exam& exam, const SimulationOptions& options) {
  if (options.learners < 1 || options.learners > kMostSimulatedLearners) {
    throw data::Error::invalid(fmt::format("the number of learners is {}, but must be from 1 to {}", options.learners,
                                           kMostSimulatedLearners));
  }
  const Simulator simulator(exam, options.session);
  const irt::OutcomeTable& curves = simulator.pool().curves;
  const irt::Normal population = options.truth.empty() ? curves.population() : irt::Normal{};
  return simulator.run(static_cast<std::size_t>(options.learners), options.keep_log,
                       [&](std::size_t, std::uint64_t seed) {
                         const double ability = irt::Random(~seed).normal(population.mean, population.sd);
                         // A learner's answer to an item is the same under every rule, which makes comparisons sharper.
                         const auto answer = [&, ability, seed](data::ItemIndex item) {
                           const double shifted = ability + population.sd * passage_shift(simulator.pool(), item, seed);
                           irt::Random random(seed, item);
                           const bool known = item < options.truth.size() && options.truth[item];
                           const irt::ItemPosterior truth =
                               known ? *options.truth[item] : drawn_item(curves.items()[item], shifted, random);
                           return irt::Response::with_outcome(item, irt::draw_outcome(truth, shifted, random));
                         };
                         return Sitter{.ability = ability, .answer = answer};
                       });
}

SimulationResult replay_sessions(const Exam& exam, const SessionOptions& options, const irt::Responses& log) {
  std::vector<std::span<const irt::Response>> histories;
  for (std::size_t learner = 0; learner < log.learner_count(); ++learner) {
    if (!log.of(learner).empty()) {
      histories.push_back(log.of(learner));
    }
  }
  if (histories.empty()) {
    throw data::Error::invalid("there are no responses to replay");
  }
  const Simulator simulator(exam, options);
  return simulator.run(histories.size(), false, [&](std::size_t learner, std::uint64_t) {
    return replayed_sitter(simulator.pool(), histories[learner]);
  });
}

std::optional<std::size_t> questions_to_agree(const SimulationResult& result, double share) {
  std::optional<std::size_t> length;
  for (const DecisionAgreement& point : result.agreement) {
    length = point.with_ability >= share ? std::optional(length.value_or(point.length)) : std::nullopt;
  }
  return length;
}

}  // namespace ogive::engine
