#include "ogive/analytics/learning/study.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <ranges>
#include <utility>

#include "ogive/analytics/learning/rate_fit.hpp"
#include "ogive/irt/parallel.hpp"
#include "ogive/irt/random.hpp"

namespace ogive::analytics {
namespace {

constexpr std::size_t kFirstSample = 40'000;  // Answers.

/// Once the rates are roughly known, a step or two on more answers settles them.
struct Round {
  std::size_t answers = 0;
  int steps = 0;
};
constexpr std::array<Round, 3> kLaterRounds{{{120'000, 2}, {120'000, 1}, {400'000, 1}}};
constexpr double kAnswersPerUntimedSitting = 25.0;

struct Sample {
  std::vector<const CountedAnswers*> learners;
  double answers = 0.0;
};

/// Learners drawn at random, the same on every run, until they hold enough answers and none decides alone.
Sample draw_sample(std::span<const CountedAnswers> learners, std::size_t answers) {
  constexpr std::size_t kFewestLearners = 10;
  std::vector<std::size_t> order(learners.size());
  std::iota(order.begin(), order.end(), 0);
  irt::Random(0).shuffle(order);
  Sample sample;
  for (const std::size_t learner : order) {
    if (sample.answers >= static_cast<double>(answers) && sample.learners.size() >= kFewestLearners) {
      break;
    }
    if (!learners[learner].answers.empty()) {
      sample.learners.push_back(&learners[learner]);
      sample.answers += static_cast<double>(learners[learner].answers.size());
    }
  }
  return sample;
}

bool has_two_on_a_passage(const ExamModel& model, const CountedAnswers& counted) {
  std::map<std::uint32_t, std::uint32_t> first_items;
  return std::ranges::any_of(counted.answers, [&](irt::Response answer) {
    const std::uint32_t passage = model.passage_of(answer.item());
    return passage != 0 && first_items.try_emplace(passage, answer.item()).first->second != answer.item();
  });
}

unsigned shown_by(const ExamModel& model, const CountedAnswers& counted) {
  const std::optional<std::int64_t> first = counted.sittings.front().time;
  const std::optional<std::int64_t> last = counted.sittings.back().time;
  unsigned shown = (counted.sittings.size() > 1 ? kSittingsShown : 0U) |
                   (first && last && *last - *first >= data::kSecondsPerDay ? kDaysShown : 0U) |
                   (has_two_on_a_passage(model, counted) ? kPassagesShown : 0U);
  for (const irt::Response answer : counted.answers) {
    shown |= model.domain_of(answer.item()) != model.domain_of(counted.answers.front().item()) ? kDomainsShown : 0U;
    shown |= model.topics_of(answer.item()).empty() ? 0U : kTopicsShown;
  }
  for (const Recollection& recollection : counted.recollections) {
    if (recollection.is_repeat()) {
      shown |= kRepeatsShown | (recollection.timed ? kTimedRepeatsShown : kUntimedRepeatsShown);
    }
  }
  return shown;
}

/// What several learners show, so that no one of them sets a rate.
unsigned shown_by(const ExamModel& model, const Sample& sample) {
  constexpr std::size_t kWitnesses = 5;
  std::vector<unsigned> each(sample.learners.size());
  std::ranges::transform(sample.learners, each.begin(),
                         [&](const CountedAnswers* one) { return shown_by(model, *one); });
  unsigned shown = 0;
  for (unsigned bit = 1; bit <= kPassagesShown; bit <<= 1U) {
    const auto witnesses = std::ranges::count_if(each, [bit](unsigned own) { return (own & bit) != 0; });
    shown |= std::cmp_greater_equal(witnesses, kWitnesses) ? bit : 0U;
  }
  return shown;
}

/// The share of the answers that are in long runs without a clock.
double untimed_share(const Sample& sample) {
  double untimed = 0.0;
  for (const CountedAnswers* counted : sample.learners) {
    for (const Sitting& sitting : counted->sittings) {
      const auto answers = static_cast<double>(sitting.answers);
      untimed += !sitting.time && answers > kAnswersPerUntimedSitting ? answers : 0.0;
    }
  }
  return untimed / sample.answers;
}

/// Whether nearly everyone started at one question, went about as far, and met none twice. Growth cannot then be told
/// from easier late questions, and the test's sections would pass for changes in the learners.
bool is_one_test(const Sample& sample, unsigned shown) {
  constexpr double kNearlyAll = 0.9;
  std::size_t longest = 0;
  std::map<std::uint32_t, double> starts;
  for (const CountedAnswers* counted : sample.learners) {
    longest = std::max(longest, counted->answers.size());
    ++starts[counted->answers.front().item()];
  }
  const auto learners = static_cast<double>(sample.learners.size());
  return (shown & kRepeatsShown) == 0 && sample.answers >= kNearlyAll * learners * static_cast<double>(longest) &&
         std::ranges::max(std::views::values(starts)) >= kNearlyAll * learners;
}

/// Whether most answers are those of learners who came back again and again.
bool is_mostly_study(const Sample& sample) {
  constexpr std::size_t kManySittings = 5;
  double answers = 0.0;
  for (const CountedAnswers* counted : sample.learners) {
    answers += counted->sittings.size() >= kManySittings ? static_cast<double>(counted->answers.size()) : 0.0;
  }
  return answers > 0.5 * sample.answers;
}

/// By item: how far into their study its takers were at first sight, in sittings and less the mean of that over the
/// items, as a share of the SD. Zero for an item that nobody met.
std::vector<double> lateness_of_items(std::size_t item_count, std::span<const CountedAnswers> learners) {
  std::vector<double> lateness(item_count);
  std::vector<double> takers(item_count);
  for (const CountedAnswers& counted : learners) {
    double sittings = 0.0;
    counted.for_each_sitting([&](const Sitting& sitting, const AnswerRun& run) {
      for (std::size_t place = 0; place < run.answers.size(); ++place) {
        sittings += 1.0 / (sitting.time ? static_cast<double>(sitting.answers) : kAnswersPerUntimedSitting);
        if (!run.recollection(place).is_repeat()) {
          const std::size_t item = run.answers[place].item();
          lateness[item] += (sittings - lateness[item]) / ++takers[item];
        }
      }
    });
  }
  const auto met = static_cast<double>(item_count) - static_cast<double>(std::ranges::count(takers, 0.0));
  const double mean = std::accumulate(lateness.begin(), lateness.end(), 0.0) / met;
  for (std::size_t item = 0; item < item_count; ++item) {
    lateness[item] = takers[item] > 0.0 ? lateness[item] - mean : 0.0;
  }
  const double sd = std::sqrt(std::inner_product(lateness.begin(), lateness.end(), lateness.begin(), 1e-9) / met);
  std::ranges::transform(lateness, lateness.begin(), [sd](double value) { return value / sd; });
  return lateness;
}

/// `weight` is the sample's share of the log, which keeps the items' prior in proportion to the answers.
Tilt tilt_of(const FittedItems& fitted, std::span<const double> lateness, double weight) {
  Tilt tilt{.steps = std::vector<double>(lateness.size())};
  const double precision = weight / (fitted.prior_sd * fitted.prior_sd);
  for (std::size_t index = 0; index < lateness.size(); ++index) {
    if (const irt::ItemPosterior& item = fitted.items[index]; item.intercept_variance > 0.0) {
      const double step = tilt.steps[index] = item.slope * lateness[index];
      tilt.pull += precision * step * (fitted.prior_means[index] - item.intercept);
      tilt.precision += precision * step * step;
    }
  }
  return tilt;
}

irt::AnswerCounts count_answers(const ExamModel& model, std::span<const CountedAnswers> learners, const RateFit& fit) {
  constexpr std::size_t kTasks = 8;
  std::vector<irt::AnswerCounts> counts(kTasks, irt::AnswerCounts(fit.items));
  irt::parallel_for(kTasks, [&](std::size_t task) {
    for (std::size_t learner = task; learner < learners.size(); learner += kTasks) {
      follow(model, fit.rates, fit.items, learners[learner], [&](irt::Response answer, const Reading& reading) {
        counts[task].add(answer, reading.level, reading.worked_out);
      });
    }
  });
  for (const irt::AnswerCounts& other : std::span(counts).subspan(1)) {
    counts.front().add(other);
  }
  return std::move(counts.front());
}

/// Questions on one topic are alike in difficulty, which tells most about those with few answers. Moves each topic's
/// `easiness` to its posterior mode, and returns each item's.
std::vector<double> pool_by_topic(const ExamModel& model, const FittedItems& fitted, std::vector<double>& easiness) {
  constexpr double kPriorItems = 3.0;
  std::vector<double> sums(easiness.size());
  std::vector<double> known(easiness.size(), kPriorItems);  // Items, each as far as its answers determine it.
  for (std::size_t item = 0; item < fitted.items.size(); ++item) {
    const double variance = fitted.items[item].intercept_variance;
    if (const auto topics = model.topics_of(item); !topics.empty() && variance > 0.0) {
      sums[topics.front()] += fitted.items[item].intercept - fitted.prior_means[item];
      known[topics.front()] += std::max(0.0, 1.0 - variance / (fitted.prior_sd * fitted.prior_sd));
    }
  }
  for (std::size_t topic = 0; topic < easiness.size(); ++topic) {
    easiness[topic] += (sums[topic] - kPriorItems * easiness[topic]) / known[topic];
  }
  std::vector<double> offsets(fitted.items.size());
  for (std::size_t item = 0; item < offsets.size(); ++item) {
    offsets[item] = model.topics_of(item).empty() ? 0.0 : easiness[model.topics_of(item).front()];
  }
  return offsets;
}

/// The same learners, had none of them changed.
RateFit standing_still(RateFit fit) {
  fit.rates.sitting_gain = fit.rates.sitting_sd = fit.rates.monthly_sd = 0.0;
  return fit;
}

/// Scoring finds a spread more surely from above than from near zero.
RateFit start_of_study(RateFit fit, unsigned shown, bool untimed) {
  fit.rates.form_sd = 0.3;
  fit.rates.pace_sd = 0.02;
  fit.rates.topic_step_sd = (shown & kTopicsShown) != 0 ? 0.1 : 0.0;
  fit.rates.sitting_sd = std::min(fit.rates.sitting_sd, 0.1);
  fit.rates.untimed_sitting = untimed ? 1.0 / kAnswersPerUntimedSitting : 0.0;
  return fit;
}

}  // namespace

Study learn_study(const ExamModel& model, std::span<const CountedAnswers> learners, FittedItems items,
                  const RefitItems& refit) {
  constexpr int kFirstSteps = 8;
  Sample sample = draw_sample(learners, kFirstSample);
  const unsigned shown = shown_by(model, sample);
  const RateFit plain =
      fit_rates(model, sample.learners, {.items = items.items}, {.shown = shown, .most_steps = kFirstSteps});
  const bool untimed = untimed_share(sample) > 0.2 && !is_one_test(sample, shown);
  if (!untimed && (shown & kSittingsShown) == 0) {
    return {.rates = plain.rates, .shown = shown};
  }

  const std::vector<double> lateness = lateness_of_items(items.items.size(), learners);
  RateSearch search{
      .shown = shown | kStudyShown | kSittingsShown, .tilt = tilt_of(items, lateness, 1.0), .most_steps = kFirstSteps};
  RateFit fit = fit_rates(model, sample.learners, start_of_study(plain, shown, untimed), search);
  // Without a clock the order may be that of a test form, whose sections and fatigue look a little like study.
  const double needed = std::max(20.0, (untimed ? 0.002 : 0.0003) * sample.answers);
  if (!is_mostly_study(sample) &&
      fit.score < fit_rates(model, sample.learners, standing_still(plain), {}).score + needed) {
    return {.rates = plain.rates, .shown = shown};
  }

  const double all_answers =
      std::transform_reduce(learners.begin(), learners.end(), 0.0, std::plus(),
                            [](const CountedAnswers& one) { return static_cast<double>(one.answers.size()); });
  std::vector<double> topic_easiness(model.design().topics.size());
  const auto refit_items = [&] {
    items = refit(count_answers(model, learners, fit), pool_by_topic(model, items, topic_easiness));
  };
  refit_items();
  for (const Round& round : kLaterRounds) {
    sample = draw_sample(learners, round.answers);
    search = {.shown = search.shown | shown_by(model, sample),
              .tilt = tilt_of(items, lateness, sample.answers / all_answers),
              .most_steps = round.steps};
    fit = fit_rates(model, sample.learners, {.rates = fit.rates, .items = items.items}, search);
    refit_items();
  }
  fit.rates.level_doubt_answers = sample.answers / static_cast<double>(sample.learners.size());
  return {.rates = fit.rates, .shown = search.shown};
}

}  // namespace ogive::analytics
