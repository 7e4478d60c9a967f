#include "ogive/tools/demo/simulated_class.hpp"

#include <array>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "ogive/data/store/learners/learners.hpp"
#include "ogive/engine/access/identity.hpp"
#include "ogive/engine/session/session.hpp"
#include "ogive/engine/study/plan.hpp"

namespace ogive::tools {
namespace {

/// One member of the class.
struct StudyHabit {
  const char* id;
  const char* name;
  const char* group;
  double start;  // Their ability on the first day, where the average voter has 0.
  int minutes;
  int every;                 // They study once in so many days,
  int last_day = kDemoDays;  // up to this one.
};

constexpr std::array kDemoClass{
    StudyHabit{kDemoLearner, "Ada", "", -1.0, 10, 1},
    StudyHabit{"simulated-ben", "Ben", "morning", 0.9, 25, 4},
    StudyHabit{"simulated-chloe", "Chloe", "morning", -0.2, 25, 3},
    StudyHabit{"simulated-dev", "Dev", "morning", -1.9, 20, 4},
    StudyHabit{"simulated-elif", "Elif", "morning", 0.5, 25, 4},
    StudyHabit{"simulated-farid", "Farid", "morning", -0.7, 20, 3, 9},
    StudyHabit{"simulated-grace", "Grace", "morning", 1.4, 20, 5},
    StudyHabit{"simulated-hiro", "Hiro", "evening", 0.1, 25, 4},
    StudyHabit{"simulated-ines", "Ines", "evening", -0.9, 25, 3},
    StudyHabit{"simulated-jonas", "Jonas", "evening", 0.7, 20, 4},
    StudyHabit{"simulated-kemi", "Kemi", "evening", 0.3, 25, 4},
    StudyHabit{"simulated-luis", "Luis", "evening", -1.3, 20, 4},
};

constexpr const char* kWeakDomain = "Serving and scaling";  // The whole class finds it harder than the voters did.

/// A learner who gains from every sitting and every answer, and may recall a question that they have met.
class SimulatedStudent {
 public:
  SimulatedStudent(const engine::Exam& exam, const SimulatedAnswers& answers, data::Time& clock,
                   const StudyHabit& habit, irt::Random random)
      : exam_(exam), answers_(answers), clock_(clock), habit_(habit), random_(random), level_(habit.start) {}

  void enrol(engine::Date exam_date) {
    data::ensure_learner(exam_.database(), exam_.row(), habit_.id, habit_.group);
    engine::change_learner(exam_, habit_.id, {.name = fmt::format("{} (simulated)", habit_.name)});
    engine::change_study_plan(exam_, habit_.id,
                              {.exam_date = engine::format_date(exam_date), .minutes = habit_.minutes});
  }

  void spend_day(int day) {
    if (day == 0) {
      sit({.length = 25});
    } else if (day <= habit_.last_day && day % habit_.every == 0) {
      sit({.today = true});
    }
  }

 private:
  void sit(engine::SessionOptions options) {
    constexpr double kGainBySitting = 0.05;
    options.seed = random_();
    engine::SessionView view = engine::start_session(exam_, habit_.id, options);
    while (view.question && view.answered < view.max_length) {
      const auto seconds = static_cast<data::Time>(60 + random_.below(60));
      clock_ += seconds;
      const data::Choice choice = answer(answers_.bank().find(view.question->id).value());
      view = engine::answer_question(exam_, view.id,
                                     {.item = view.question->id, .letters = choice.letters(), .seconds = seconds});
    }
    engine::submit_session(exam_, view.id);
    level_ += kGainBySitting;
  }

  data::Choice answer(data::ItemIndex item) {
    constexpr double kGainOverall = 0.003;
    constexpr double kGainInDomain = 0.012;
    constexpr double kRecalledAtOnce = 0.6;
    constexpr double kFadingSeconds = 10.0 * data::kSecondsPerDay;
    const data::Item& question = answers_.bank()[item];
    const double shared_tilt = question.domain == kWeakDomain ? -1.4 : 0.2;
    double& tilt = domain_tilts_.try_emplace(question.domain, random_.normal(shared_tilt, 0.35)).first->second;
    const auto [met, is_new] = last_met_.try_emplace(item, clock_);
    const double recall = kRecalledAtOnce * std::exp(static_cast<double>(met->second - clock_) / kFadingSeconds);
    const data::Choice choice =
        !is_new && random_.chance(recall) ? question.key : answers_.draw(item, level_ + tilt, random_);
    met->second = clock_;
    level_ += kGainOverall;
    tilt += kGainInDomain;
    return choice;
  }

  const engine::Exam& exam_;
  const SimulatedAnswers& answers_;
  data::Time& clock_;
  const StudyHabit& habit_;
  irt::Random random_;
  double level_;
  std::map<std::string, double> domain_tilts_;
  std::map<data::ItemIndex, data::Time> last_met_;
};

bool has_enrolled(const engine::Exam& exam, const StudyHabit& habit) {
  const std::optional<data::Learner> learner = data::find_learner(exam.database(), exam.row(), habit.id);
  return learner && data::load_study_plan(exam.database(), learner->row).minutes;
}

}  // namespace

bool simulate_class(const engine::Exam& exam, const SimulatedAnswers& answers, data::Time& clock, std::uint64_t seed) {
  constexpr std::chrono::days kUntilExam{10};
  constexpr data::Time kHour = 3600;
  const engine::TimeZone zone;
  const engine::Date today = zone.date_at(data::current_time());
  const auto begin_day = [&](int day) {
    clock = zone.start_of(today - std::chrono::days(kDemoDays - day)) + 8 * kHour;
  };

  begin_day(0);
  std::vector<SimulatedStudent> students;
  for (std::size_t place = 0; place < kDemoClass.size(); ++place) {
    if (const StudyHabit& habit = kDemoClass.at(place); !has_enrolled(exam, habit)) {
      students.emplace_back(exam, answers, clock, habit, irt::Random(seed, place + 1)).enrol(today + kUntilExam);
    }
  }
  // They take turns, so that the clock only goes forward. A day's turns take less than ten hours.
  for (int day = 0; day < kDemoDays; ++day) {
    begin_day(day);
    for (SimulatedStudent& student : students) {
      student.spend_day(day);
    }
  }
  return !students.empty();
}

}  // namespace ogive::tools
