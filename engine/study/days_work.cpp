#include "ogive/engine/study/days_work.hpp"

#include <algorithm>
#include <cmath>

#include "ogive/data/store/sessions/sessions.hpp"
#include "ogive/data/store/sessions/unanswered.hpp"
#include "ogive/engine/exam/answerable.hpp"
#include "ogive/engine/exam/kept_back.hpp"
#include "ogive/engine/exam/practice.hpp"
#include "ogive/engine/learners/withheld_keys.hpp"
#include "ogive/engine/study/plan.hpp"
#include "ogive/engine/study/student.hpp"

namespace ogive::engine {
namespace {

constexpr int kLongestPart = 200;

/// The time from one answer to the next also holds the reading of the explanation. Today's answers are left out, so
/// that the day's work does not change as it is done.
double seconds_per_question(const Student& student) {
  constexpr double kUsualSeconds = 75.0;
  constexpr double kUsualWorth = 5.0;  // In answers.
  constexpr double kLongest = 600.0;   // More than this was a break.
  constexpr double kShortest = 3.0;
  constexpr double kLatest = 200.0;
  const data::Blueprint& blueprint = student.forecaster->bank().blueprint;
  const double usual = blueprint.minutes && blueprint.questions
                           ? std::clamp(60.0 * *blueprint.minutes / *blueprint.questions, kShortest, kLongest)
                           : kUsualSeconds;
  const data::Time midnight = student.zone.start_of(student.today);
  const std::vector<Attempt>& attempts = student.history.attempts;
  double total = 0.0;
  double count = 0.0;
  for (std::size_t place = attempts.size(); place-- > 0 && count < kLatest;) {
    const Attempt& attempt = attempts[place];
    double seconds = attempt.seconds.value_or(0.0F);
    if (const Attempt& previous = attempts[place == 0 ? 0 : place - 1];
        attempt.time && previous.time && previous.session == attempt.session) {
      const auto gap = static_cast<double>(*attempt.time - *previous.time);
      seconds = gap <= kLongest ? std::max(seconds, gap) : seconds;
    }
    const bool is_todays = attempt.session != 0 && attempt.time.value_or(0) >= midnight;
    if (!is_todays && seconds >= kShortest && seconds <= kLongest) {
      total += seconds;
      count += 1.0;
    }
  }
  return (total + kUsualWorth * usual) / (count + kUsualWorth);
}

/// The real exam's length if that nearly fits the day, else the day's, or 0 if that is too short to tell much.
int mock_length_within(const Student& student, int questions) {
  constexpr int kShortest = 20;
  const int real = std::min({student.belief.model().design().rule.questions, student.questions_in_use(), kLongestPart});
  if (4 * real <= 5 * questions) {
    return real;
  }
  return questions >= kShortest ? questions : 0;
}

MockReason reason_for_mock(const Exam& exam, const Student& student, int length) {
  constexpr int kDaysApart = 7;
  constexpr data::Time kRecent = 14 * data::kSecondsPerDay;
  const std::optional<data::Time> last = data::last_mock_start(exam.database(), student.row);
  const int days_left = student.days_left().value_or(-1);
  // On the last two days there is no time to act on the result.
  if (length == 0 || days_left == 0 || days_left == 1 ||
      (last && (student.today - student.zone.date_at(*last)).count() < kDaysApart) ||
      !data::open_exams_of(exam.database(), student.row).empty()) {
    return MockReason::none;
  }
  if (student.forecast.verdict == analytics::Verdict::too_early) {
    return MockReason::thin_evidence;
  }
  if (days_left > 0 && days_left <= kDaysApart) {
    return MockReason::exam_near;
  }
  std::size_t answers = 0;
  std::size_t first_sights = 0;
  for (const Attempt& attempt : student.history.attempts) {
    if (attempt.time.value_or(0) >= student.now - kRecent) {
      ++answers;
      first_sights += attempt.label == Label::first_sight ? 1 : 0;
    }
  }
  // Repeats say little, but so would a mock that is made of them.
  const std::size_t telling = 2 * student.unseen() >= length ? first_sights : answers;
  return telling < analytics::kFewestAnswers ? MockReason::stale_evidence : MockReason::none;
}

/// The rest of an unfinished mock, if that leaves nothing to practise.
std::optional<WorkPart> mock_in_the_way(const Exam& exam, const data::Bank& bank, const WithheldKeys& withheld) {
  data::RowId open = 0;
  for (data::ItemIndex item = 0; item < bank.size(); ++item) {
    if (bank[item].status == data::ItemStatus::active && !withheld.withholds(item)) {
      return std::nullopt;
    }
    open = std::max(open, withheld.exam_with(item));
  }
  const std::optional<data::Session> session = data::load_session(exam.database(), bank, open);
  if (!session || session->rules.mode != data::SessionMode::mock) {
    return std::nullopt;
  }
  const auto left = std::ranges::count_if(session->items, [](const auto& asked) { return !asked.outcome.has_value(); });
  return WorkPart{.mode = session->rules.mode, .questions = static_cast<int>(left), .session = open};
}

WorkPart new_part(const Exam& exam, const Student& student, int questions, bool is_first) {
  const auto pool = exam.derived<ItemPool>();
  const WithheldKeys withheld(exam, pool->bank(), student.row);
  if (const std::optional<WorkPart> open = mock_in_the_way(exam, pool->bank(), withheld)) {
    return *open;
  }
  const bool may_mock = is_first && !(pool->has_constraints() && pool->real_exam().was_refused());
  const int mock_length = may_mock ? mock_length_within(student, questions) : 0;
  if (const MockReason reason = reason_for_mock(exam, student, mock_length); reason != MockReason::none) {
    return {.mode = data::SessionMode::mock, .questions = mock_length, .reason = reason};
  }
  const int length = std::min(questions, kLongestPart);
  std::vector<data::ItemIndex> kept;
  if (!is_final_week(student.plan, student.today)) {
    kept = kept_back_from(*pool, static_cast<std::uint64_t>(student.row), student.standing);
  }
  Standing standing = student.standing;
  std::erase_if(standing.reviews, [&](data::ItemIndex item) {
    return withheld.withholds(item) || (pool->has_answerable && !is_answerable(pool->bank()[item]));
  });
  return {.questions = length, .reviews = opening_reviews(*pool, standing, kept, length)};
}

}  // namespace

int questions_in_day(const Student& student, int minutes, double seconds_per_question) {
  const auto fitting = static_cast<int>(std::lround(60.0 * minutes / seconds_per_question));
  return std::max(1, std::min(fitting, student.questions_in_use()));
}

DaysWork days_work(const Exam& exam, const Student& student) {
  DaysWork work{.seconds_per_question = seconds_per_question(student)};
  work.questions = questions_in_day(student, student.plan.minutes.value_or(kUsualMinutes), work.seconds_per_question);
  const std::string today = format_date(student.today);
  bool has_begun = false;
  for (const data::DaySession& session :
       data::load_day_sessions(exam.database(), student.row, student.zone.start_of(student.today))) {
    work.answered += session.answered_since;
    has_begun = has_begun || session.day == today;
    if (session.is_open && (session.is_mock || session.day == today)) {
      work.next = WorkPart{.mode = session.is_mock ? data::SessionMode::mock : data::SessionMode::practice,
                           .questions = session.unanswered,
                           .session = session.row};
    } else if (session.is_open) {
      work.left_open.push_back(session.row);
    }
  }
  if (!work.next && work.answered < work.questions) {
    work.next = new_part(exam, student, work.questions - work.answered, !has_begun);
  }
  work.questions = std::max(work.questions, work.answered + (work.next ? work.next->questions : 0));
  return work;
}

}  // namespace ogive::engine
