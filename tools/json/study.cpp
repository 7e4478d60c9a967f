#include "ogive/tools/json/study.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "ogive/analytics/readiness/forecast.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/engine/session/present.hpp"

namespace ogive::tools {
namespace {

std::string so_many(int count, std::string_view noun) { return data::count_of(static_cast<std::size_t>(count), noun); }

Json study_counts_json(Json json, const engine::StudyCounts& counts) {
  json.update({{"seen", counts.seen}, {"unseen", counts.unseen}, {"missed", counts.missed}, {"due", counts.due}});
  return json;
}

Json work_part_json(const engine::WorkPart& part) {
  constexpr std::array kReasons{"", "thin_evidence", "stale_evidence", "exam_near"};
  const bool has_begun = part.session != 0;
  return {{"mode", data::name_of(part.mode)},
          {"questions", part.questions},
          {"reviews", has_begun ? Json(nullptr) : Json(part.reviews)},
          {"reason", or_null(std::string(kReasons.at(static_cast<std::size_t>(part.reason))))},
          {"session", has_begun ? Json(engine::session_id(part.session)) : Json(nullptr)}};
}

std::string work_part_text(const engine::WorkPart& part) {
  const std::string questions = so_many(part.questions, "question");
  if (part.session != 0) {
    return part.mode == data::SessionMode::mock ? "Your mock exam is still open." : questions + " to go.";
  }
  if (part.mode == data::SessionMode::mock) {
    constexpr std::array kReasons{"", "to find out where you stand", "to see where you stand now",
                                  "as the real one is near"};
    return fmt::format("A mock exam of {}, {}.", questions, kReasons.at(static_cast<std::size_t>(part.reason)));
  }
  if (part.reviews == 0) {
    return questions + " on what will help you most.";
  }
  const std::string reviews = so_many(part.reviews, "review");
  return part.reviews == part.questions ? reviews + " of questions that you have missed."
                                        : fmt::format("{}, then {} on what will help you most.", reviews,
                                                      so_many(part.questions - part.reviews, "question"));
}

}  // namespace

std::string days_work_text(const engine::DaysWork& work) {
  if (!work.next) {
    return fmt::format("Today's work is done: {} answered.", so_many(work.answered, "question"));
  }
  const auto minutes = static_cast<int>(std::lround(work.next->questions * work.seconds_per_question / 60.0));
  return work_part_text(*work.next) +
         (work.next->questions == 0 ? "" : fmt::format(" About {}.", so_many(std::max(1, minutes), "minute")));
}

std::string study_advice_text(const engine::Study& study) {
  using enum engine::StudyAdvice;
  const std::string goal = fmt::format("{:.0f}%", 100 * analytics::kReadyFrom);
  switch (study.advice) {
    case no_date:
      return "Set the date of your exam to see your chance of passing on that day.";
    case too_early:
      return "After a few more answers you will see whether this pace is enough.";
    case on_track:
      return "This pace should be enough. Keep it up.";
    case more_minutes:
      return fmt::format("This pace is too slow. About {} a day would bring your chance to {}.",
                         so_many(study.minutes_needed.value_or(0), "minute"), goal);
    case later_date:
      return fmt::format("No pace is likely to bring your chance to {} by then. That would take a later date.", goal);
    case exam_day:
      return "Your exam is today. Good luck!";
    case ask_outcome:
      return "How did your exam go?";
    case passed:
      return "You passed. Congratulations!";
    case failed:
      break;
  }
  return "You did not pass this time. Set a new date to plan the next try.";
}

Json study_plan_json(const data::StudyPlan& plan) {
  return {{"exam_date", or_null(plan.exam_date)},
          {"minutes", plan.minutes.value_or(engine::kUsualMinutes)},
          {"time_zone", or_null(plan.time_zone)}};
}

Json study_json(const engine::Study& study) {
  constexpr std::array kAdvice{"no_date",  "too_early",   "on_track", "more_minutes", "later_date",
                               "exam_day", "ask_outcome", "passed",   "failed"};
  const auto on_date = [&](double irt::Range::*part) {
    return study.on_date ? Json((*study.on_date).*part) : Json(nullptr);
  };
  const engine::DaysWork& work = study.work;
  Json json = study_counts_json({{"learner", study.learner}}, study.counts);
  json.update(study_plan_json(study.plan));
  json["days_left"] = or_null(study.days_left);
  json["pass_probability"] = study.pass_probability;
  json["pass_probability_on_date"] = on_date(&irt::Range::value);
  json["pass_probability_on_date_low"] = on_date(&irt::Range::low);
  json["pass_probability_on_date_high"] = on_date(&irt::Range::high);
  json["advice"] = kAdvice.at(static_cast<std::size_t>(study.advice));
  json["advice_text"] = study_advice_text(study);
  json["minutes_needed"] = or_null(study.minutes_needed);
  json["self_reported"] = study.self_reported;
  json["today"] = {{"date", engine::format_date(study.today)},
                   {"questions", work.questions},
                   {"answered", work.answered},
                   {"done", !work.next.has_value()},
                   {"seconds_per_question", work.seconds_per_question},
                   {"text", days_work_text(work)},
                   {"next", work.next ? work_part_json(*work.next) : Json(nullptr)}};
  json["domains"] = json_array(study.domains, [](const engine::DomainCounts& counts) {
    return study_counts_json({{"domain", or_null(counts.domain)}}, counts);
  });
  return json;
}

}  // namespace ogive::tools
