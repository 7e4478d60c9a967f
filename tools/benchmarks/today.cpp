// Does following Today for four weeks raise the true chance of passing more than the same number of random questions,
// or than the bank in order, and how near is the projection? Usage: benchmark_today [LEARNERS [SEED [COHORTS]]]
//
// The first cohort studies under the bank's true parameters, with no log to learn rates from. Each later one follows a
// calibration on the log so far. docs/validation/study.md describes the two kinds of learner.

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "ogive/data/store/bank/calibrations.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/engine/calibration/calibrate.hpp"
#include "ogive/engine/session/session.hpp"
#include "ogive/engine/study/study.hpp"
#include "ogive/irt/quadrature.hpp"
#include "ogive/irt/random.hpp"

namespace ogive {
namespace {

constexpr int kDays = 28;
constexpr std::array kProjectedAfter{0, 7, 14, 21, 27};  // Days of study.
constexpr std::array kWeights{0.3, 0.3, 0.2, 0.2};
constexpr std::size_t kBankSize = 800;  // In the order of domains, topics and components.
constexpr std::size_t kPerDomain = kBankSize / kWeights.size();
constexpr std::size_t kPerTopic = 25;
constexpr std::size_t kPerComponent = 5;
constexpr int kExamLength = 60;
constexpr int kNeeded = 42;
constexpr double kGuessing = 0.2;
constexpr data::Time kFirstMorning = 1'800'000'000;

using Items = std::vector<data::ItemParameters>;

double known(const data::ItemParameters& item, double level) { return irt::logistic(item.a * (level - item.b)); }
double with_guessing(double chance) { return std::lerp(kGuessing, 1.0, chance); }

enum class Kind { topic_skills, components };

/// A simulated learner. Neither kind is the product's own model.
class Mind {
 public:
  Mind(const Items& items, Kind kind, irt::Random random)
      : items_(items), kind_(kind), rate_(std::exp(random.normal(0.0, 0.3))), last_met_(kBankSize) {
    const double overall = random.normal(-0.7, 0.6);
    double domain = 0.0;
    double topic = 0.0;
    for (std::size_t item = 0; item < kBankSize; item += per_skill()) {
      domain = item % kPerDomain == 0 ? random.normal(overall, 0.35) : domain;
      topic = item % kPerTopic == 0 ? random.normal(domain, kind == Kind::topic_skills ? 0.45 : 0.3) : topic;
      skills_.push_back({.start = kind == Kind::topic_skills ? topic : random.normal(topic, 0.5)});
    }
  }

  /// Answers, and then learns from the explanation.
  bool practise(std::size_t item, irt::Random& random) {
    Skill& skill = skills_[item / per_skill()];
    const bool is_repeat = last_met_[item].has_value();
    const double gap = day_ - last_met_[item].value_or(0);
    last_met_[item] = day_;
    if (kind_ == Kind::topic_skills) {
      const double recalled = is_repeat ? 0.7 * std::exp(-gap / 15.0) : 0.0;
      const double chance = std::lerp(with_guessing(known(items_[item], skill.level())), 1.0, recalled);
      skill.learned += 0.022 * rate_ * std::max(0.0, 2.0 - skill.level()) * (is_repeat ? 0.5 : 1.0);
      return random.chance(chance);
    }
    const double chance = known(items_[item], skill.level() + (is_repeat ? 1.5 * std::pow(1.0 + gap, -0.3) : 0.0));
    const double spacing = skill.last_day ? 1.0 - 0.8 * std::exp((*skill.last_day - day_) / 2.0) : 1.0;
    skill.learned += 0.4 * rate_ * 4.0 * chance * (1.0 - chance) * spacing;
    skill.half_life += 10.0 * spacing;
    skill.last_day = day_;
    return random.chance(with_guessing(chance));
  }

  void sleep() {
    ++day_;
    for (Skill& skill : skills_) {
      skill.learned *= kind_ == Kind::topic_skills ? 0.985 : std::exp2(-1.0 / skill.half_life);
    }
  }

  /// On new questions that are like the bank's.
  [[nodiscard]] double pass_probability() const {
    double share = 0.0;
    for (std::size_t item = 0; item < kBankSize; ++item) {
      share += kWeights.at(item / kPerDomain) / kPerDomain *
               with_guessing(known(items_[item], skills_[item / per_skill()].level()));
    }
    double chance = 0.0;
    double term = std::pow(share, kExamLength);
    for (int right = kExamLength; right >= kNeeded; --right) {
      chance += term;
      term *= right * (1.0 - share) / ((kExamLength - right + 1) * share);
    }
    return chance;
  }

 private:
  struct Skill {
    double start = 0.0;
    double learned = 0.0;
    double half_life = 10.0;  // In days.
    std::optional<int> last_day;

    [[nodiscard]] double level() const { return start + learned; }
  };

  [[nodiscard]] std::size_t per_skill() const { return kind_ == Kind::topic_skills ? kPerTopic : kPerComponent; }

  const Items& items_;
  Kind kind_;
  double rate_;
  std::vector<Skill> skills_;
  std::vector<std::optional<int>> last_met_;
  int day_ = 0;
};

Items stock_bank(const engine::Exam& exam, irt::Random& random) {
  data::Transaction transaction(exam.database(), data::Transaction::write);
  data::Bank bank(exam.row());
  data::Calibration calibration{.summary = {.model = "3pl", .basis = "imported"}};
  Items items(kBankSize);
  for (std::size_t number = 0; number < kBankSize; ++number) {
    data::save_item(exam.database(), bank,
                    {.id = std::to_string(number),
                     .text = {fmt::format("Question {}?", number)},
                     .options = {{.text = {"v"}}, {.text = {"w"}}, {.text = {"x"}}, {.text = {"y"}}},
                     .key = data::Choice::of(0),
                     .domain = std::to_string(number / kPerDomain),
                     .topics = {fmt::format("t{}", number / kPerTopic)}});
    items[number] = {.a = std::exp(random.normal(0.1, 0.3)), .b = random.normal(-0.6, 1.0), .c = kGuessing};
    calibration.items.emplace_back(items[number]);
  }
  data::Blueprint blueprint{.questions = kExamLength, .pass_mark = data::PassMark{}};
  for (std::size_t domain = 0; domain < kWeights.size(); ++domain) {
    blueprint.domains.push_back({std::to_string(domain), kWeights.at(domain)});
  }
  data::save_calibration(exam.database(), bank, calibration);
  data::save_blueprint(exam.database(), exam.row(), blueprint);
  transaction.commit();
  return items;
}

struct Course {
  std::array<int, kDays> answers{};
  std::vector<irt::Range> projections;
  double truth = 0.0;
};

Course follow_today(const engine::Exam& exam, data::Time& clock, const std::string& learner, Mind mind,
                    irt::Random random) {
  data::Transaction transaction(exam.database(), data::Transaction::write);
  const data::Time start = clock;
  const auto seconds = static_cast<data::Time>(60 + random.below(31));
  const engine::Date date = engine::TimeZone("+00:00").date_at(start) + std::chrono::days(kDays);
  engine::change_study_plan(exam, learner,
                            {engine::format_date(date), static_cast<int>(20 + random.below(21)), "+00:00"});
  Course course;
  for (int day = 0; day < kDays; ++day, mind.sleep()) {
    clock = start + day * data::kSecondsPerDay;
    const engine::Study study = engine::show_study(exam, learner);
    if (std::ranges::count(kProjectedAfter, day) > 0) {
      course.projections.push_back(study.on_date.value());
    }
    for (int& answers = course.answers.at(day); answers < study.work.questions;) {
      engine::SessionView view = engine::start_session(exam, learner, {.seed = random(), .today = true});
      for (; view.question && view.answered < view.max_length; ++answers) {
        clock += seconds;
        const bool right = mind.practise(std::stoul(view.question->id), random);
        view = engine::answer_question(exam, view.id,
                                       {.item = view.question->id, .letters = right ? "A" : "B", .seconds = seconds});
      }
      engine::submit_session(exam, view.id);
    }
  }
  clock = start;
  course.truth = mind.pass_probability();
  transaction.commit();
  return course;
}

/// No question comes again until all have been asked.
double go_through_bank(const Course& course, Mind mind, bool shuffled, irt::Random random) {
  std::vector<std::size_t> order(kBankSize);
  std::iota(order.begin(), order.end(), 0);
  std::size_t asked = 0;
  for (const int answers : course.answers) {
    for (int answer = 0; answer < answers; ++answer, ++asked) {
      if (shuffled && asked % kBankSize == 0) {
        random.shuffle(order);
      }
      mind.practise(order[asked % kBankSize], random);
    }
    mind.sleep();
  }
  return mind.pass_probability();
}

struct Mean {
  double count = 0.0;
  double sum = 0.0;
  double squares = 0.0;

  void add(double value) {
    count += 1.0;
    sum += value;
    squares += value * value;
  }
  [[nodiscard]] double value() const { return sum / count; }
  [[nodiscard]] std::string with_range() const {
    const double reach = irt::kZ90 * std::sqrt((squares / count - value() * value()) / (count - 1.0));
    return fmt::format("{:+.3f} ({:+.3f} to {:+.3f})", value(), value() - reach, value() + reach);
  }
};

void run_cohort(const engine::Exam& exam, data::Time& clock, const Items& items, Kind kind, int learners,
                std::uint64_t seed) {
  Mean before;
  Mean after;
  Mean over_random;
  Mean over_order;
  std::array<std::array<Mean, 3>, kProjectedAfter.size()> projected;
  for (int number = 0; number < learners; ++number) {
    irt::Random random(seed, static_cast<std::uint64_t>(number));
    const Mind mind(items, kind, irt::Random(random()));
    const Course course = follow_today(exam, clock, fmt::format("{}-{}", seed, number), mind, irt::Random(random()));
    before.add(mind.pass_probability());
    after.add(course.truth);
    over_random.add(course.truth - go_through_bank(course, mind, true, random));
    over_order.add(course.truth - go_through_bank(course, mind, false, random));
    for (std::size_t when = 0; when < projected.size(); ++when) {
      const irt::Range& chance = course.projections[when];
      const double truth = std::clamp(course.truth, 0.001, 0.999);  // As a projection is.
      projected.at(when)[0].add(std::abs(chance.value - truth));
      projected.at(when)[1].add(chance.value - truth);
      projected.at(when)[2].add(chance.low <= truth && truth <= chance.high ? 1.0 : 0.0);
    }
  }
  fmt::print("  true chance {:.3f} -> {:.3f}; over random {}; over in order {}\n", before.value(), after.value(),
             over_random.with_range(), over_order.with_range());
  for (std::size_t when = 0; when < projected.size(); ++when) {
    const auto& [error, bias, covered] = projected.at(when);
    fmt::print("  projected after {:2} days: absolute error {:.3f}, mean error {:+.3f}, range covers {:.0f}%\n",
               kProjectedAfter.at(when), error.value(), bias.value(), 100.0 * covered.value());
  }
}

void run_validation(int learners, std::uint64_t seed, int cohorts) {
  for (const Kind kind : {Kind::topic_skills, Kind::components}) {
    data::Time clock = kFirstMorning;
    engine::Workspace workspace(":memory:", {.create = true});
    workspace.clock = [&clock] { return clock; };
    const engine::Exam exam = workspace.ensure_exam();
    irt::Random random(seed);
    const Items items = stock_bank(exam, random);
    for (int cohort = 0; cohort < cohorts; ++cohort) {
      if (cohort > 0) {
        clock += kDays * data::kSecondsPerDay;
        engine::calibrate(exam, {.model = irt::Model::three_pl});
      }
      fmt::print("{}, {}\n", kind == Kind::topic_skills ? "Topic skills" : "Knowledge components",
                 cohort == 0 ? "without a log" : "calibrated on the log so far");
      run_cohort(exam, clock, items, kind, learners, random());
    }
  }
}

}  // namespace
}  // namespace ogive

int main(int count, char** words) {
  const auto given = [&](int place, int otherwise) { return place < count ? std::stoi(words[place]) : otherwise; };
  ogive::run_validation(given(1, 100), static_cast<std::uint64_t>(given(2, 101)), given(3, 2));
}
