#include "ogive/analytics/reports/wording.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "ogive/analytics/readiness/scaled_score.hpp"

namespace ogive::analytics::wording {
namespace {

long whole_percent(double share) { return std::clamp(std::lround(100.0 * share), 1L, 99L); }

std::vector<std::string> untested_domains(const Readiness& readiness) {
  const Assumptions& assumptions = *readiness.assumptions;
  std::vector<std::string> names;
  for (std::size_t domain = 0; domain < assumptions.domains.size(); ++domain) {
    if (readiness.forecast.domains[domain].answers == 0 && assumptions.domains[domain].weight > 0.0) {
      names.push_back(domain_name(assumptions, assumptions.domains[domain].name));
    }
  }
  return names;
}

std::string difficulty_basis(const Assumptions& assumptions) {
  if (assumptions.basis == "prior") {
    return "There are no votes or logs yet to show how hard each question is, so the estimate is rough.";
  }
  if (assumptions.basis == "votes") {
    return "The questions' difficulty is known from community votes only, so the estimate is rougher than it will be "
           "with logs of learners' answers.";
  }
  if (assumptions.basis == "imported") {
    return "The questions' difficulty is taken from imported values.";
  }
  return fmt::format("The questions' difficulty is measured from logs of learners' answers{}.",
                     assumptions.basis == "logs" ? "" : " and from community votes");
}

/// Why the evidence is thin or stale, and what would mend that; empty if it is neither.
std::string refreshment(const Readiness& readiness) {
  constexpr std::int64_t kStaleDays = 14;
  constexpr std::size_t kUsefulAnswers = 25;
  constexpr std::size_t kManyRepeats = 50;
  const std::int64_t days =
      (readiness.created_at - readiness.last_answered_at.value_or(readiness.created_at)) / data::kSecondsPerDay;
  std::string cause;
  if (days >= kStaleDays) {
    cause = fmt::format("Your last answer was {} ago, which widens the range.",
                        counted(static_cast<std::size_t>(days), "day"));
  } else if (readiness.since_new >= kManyRepeats) {
    cause = fmt::format("Your last {} were all repeats, which say less than new questions.",
                        counted(readiness.since_new, "answer"));
  } else if (readiness.forecast.answers < kUsefulAnswers && readiness.forecast.verdict != Verdict::too_early) {
    cause =
        fmt::format("This rests on only {}, so the range is wide.", counted(readiness.forecast.answers, "question"));
  } else {
    return {};
  }
  return cause + (readiness.unseen > 0
                      ? fmt::format(" To refresh the forecast, sit a mock: the bank has {} that you have not met.",
                                    counted(readiness.unseen, "question"))
                  : days >= kStaleDays ? " To refresh the forecast, sit a mock."
                                       : " You have met every question, so only new ones, or a mock after a week or "
                                         "two away, can say much more.");
}

}  // namespace

std::string percent(double share) { return fmt::format("{}%", whole_percent(share)); }

std::string percent_range(const irt::Range& range) {
  return fmt::format("{}–{}%", whole_percent(range.low), whole_percent(range.high));
}

std::string odds(double probability) {
  constexpr std::array<std::pair<int, int>, 15> kFractions{{{1, 20},
                                                            {1, 10},
                                                            {1, 5},
                                                            {1, 4},
                                                            {1, 3},
                                                            {2, 5},
                                                            {1, 2},
                                                            {3, 5},
                                                            {2, 3},
                                                            {7, 10},
                                                            {3, 4},
                                                            {4, 5},
                                                            {5, 6},
                                                            {9, 10},
                                                            {19, 20}}};
  if (std::abs(probability - 0.5) > 0.465) {
    return probability < 0.5 ? "less than 1 in 20" : "better than 19 in 20";
  }
  const auto [passes, tries] = std::ranges::min(kFractions, {}, [&](const std::pair<int, int>& fraction) {
    return std::abs(static_cast<double>(fraction.first) / fraction.second - probability);
  });
  return fmt::format("about {} in {}", passes, tries);
}

const char* label(Verdict verdict) {
  constexpr std::array kLabels{"Ready", "Borderline", "Not yet", "Too early to tell"};
  return kLabels.at(static_cast<std::size_t>(verdict));
}

std::string recommendation(const Readiness& readiness) {
  const Forecast& forecast = readiness.forecast;
  if (forecast.verdict == Verdict::too_early) {
    const Assumptions& assumptions = *readiness.assumptions;
    const double untested = untested_share(assumptions.domains, forecast);
    if (forecast.answers >= kFewestAnswers && untested <= assumptions.not_in_bank + 1e-9) {
      return fmt::format(
          "You do well on what this bank covers, but it has no questions on {} of the exam. Test yourself on those "
          "domains elsewhere before you book.",
          percent(untested));
    }
    if (forecast.answers >= kFewestAnswers) {
      return fmt::format(
          "It is too early to tell: {} of the exam is on domains that you have hardly tried. Answer a few questions in "
          "each.",
          percent(untested));
    }
    const std::size_t too_fast = readiness.set_aside.too_fast;
    return fmt::format(
        "{}With {}, it is too early to tell. A first verdict takes {} answers, and about 25 give a useful one.",
        too_fast == 0 ? "" : counted(too_fast, "answer") + " came too fast to count. ",
        forecast.answers > 0              ? "only " + counted(forecast.answers, "answer")
        : too_fast > 0                    ? "no others"
        : readiness.set_aside.repeats > 0 ? "no answers to new questions"
                                          : "no answers yet",
        kFewestAnswers);
  }
  constexpr std::array kAdvice{"You can book the exam.", "It could go either way, so study more before you book.",
                               "Give yourself more time before you sit the exam."};
  return fmt::format("Your chance of passing is {}. {}", odds(forecast.pass_probability),
                     kAdvice.at(static_cast<std::size_t>(forecast.verdict)));
}

std::string likely_score(const Forecast& forecast) {
  return fmt::format("Expect to score about {}: nine times in ten, between {} and {}.", percent(forecast.score.value),
                     percent(forecast.score.low), percent(forecast.score.high));
}

std::string likely_score(const Readiness& readiness) {
  const std::optional<irt::Range> scaled = scaled_forecast(readiness);
  return likely_score(readiness.forecast) + (scaled
                                                 ? fmt::format(" That is an estimated {} on {}.", scaled_range(*scaled),
                                                               scale_name(readiness.assumptions->scale.value()))
                                                 : "");
}

std::string scale_name(const data::VendorScale& scale) {
  return fmt::format("the exam's scale of {} to {}, where {} passes", scale.min, scale.max, scale.pass);
}

std::string scaled_range(const irt::Range& scaled) {
  return fmt::format("{} ({} to {})", scaled.value, scaled.low, scaled.high);
}

std::string scale_note(const Assumptions& assumptions) {
  return assumptions.scale ? fmt::format("Scaled scores are estimates on {}.", scale_name(*assumptions.scale)) : "";
}

std::string domain_name(const Assumptions& assumptions, const std::string& name) {
  if (!name.empty()) {
    return name;
  }
  return assumptions.domains.size() == 1 ? "All questions" : "Questions without a domain";
}

Standing standing_of(const PassRule& rule, std::size_t answers, const irt::Range& accuracy) {
  constexpr double kMargin = 0.04;
  constexpr std::size_t kFewestToBeStrong = 3;
  if (answers == 0) {
    return Standing::untested;
  }
  if (accuracy.low >= rule.mark_high && answers >= kFewestToBeStrong) {
    return Standing::strong;
  }
  const double lead = accuracy.value - middle_mark(rule);
  return lead > kMargin ? Standing::on_track : lead < -kMargin ? Standing::weak : Standing::close;
}

const char* label(Standing standing) {
  constexpr std::array kLabels{"Strong", "On track", "Close", "Needs work", "Untested"};
  return kLabels.at(static_cast<std::size_t>(standing));
}

std::string pass_mark(const PassRule& rule) {
  return rule.mark_high > rule.mark_low ? fmt::format("{:.4g}–{:.4g}%", 100 * rule.mark_low, 100 * rule.mark_high)
                                        : fmt::format("{:.4g}%", 100 * rule.mark_low);
}

std::string assumed_exam(const Assumptions& assumptions) {
  const PassRule& rule = assumptions.rule;
  const std::string needed = rule.needed(rule.mark_high) > rule.needed(rule.mark_low)
                                 ? fmt::format("{} to {}", rule.needed(rule.mark_low), rule.needed(rule.mark_high))
                                 : fmt::to_string(rule.needed(rule.mark_low));
  std::string text = fmt::format("This assumes an exam of {} and a pass mark of {} {}.",
                                 counted(static_cast<std::size_t>(rule.questions), "question"), pass_mark(rule),
                                 assumptions.part_marks ? "of the points" : fmt::format("({} right)", needed));
  if (!assumptions.pass_mark_stated || !assumptions.questions_stated) {
    text +=
        fmt::format(" No blueprint gives the real exam's {}.", assumptions.pass_mark_stated   ? "length"
                                                               : assumptions.questions_stated ? "pass mark"
                                                                                              : "length or pass mark");
  }
  return text;
}

std::string basis(const Assumptions& assumptions) {
  return difficulty_basis(assumptions) + (assumptions.real_results == 0 ? "" : " " + correction(assumptions));
}

std::string correction(const Assumptions& assumptions) {
  const irt::Range& lost = assumptions.exam_harder_by;
  const std::string results = counted(assumptions.real_results, "real result");
  if (lost.low <= 0.0 && lost.high >= 0.0) {
    return fmt::format(
        "Judging by {}, scores on the real exam are between {:.0f} points lower and {:.0f} higher than on these "
        "questions. The forecast allows for that.",
        results, 100 * lost.high, std::abs(100 * lost.low));
  }
  const auto [least, most] = std::minmax({std::abs(100 * lost.low), std::abs(100 * lost.high)});
  return fmt::format(
      "Judging by {}, the real exam is {} than these questions, by about {:.0f} points of score ({:.0f} to {:.0f}). "
      "The forecast allows for that.",
      results, lost.value > 0.0 ? "harder" : "easier", std::abs(100 * lost.value), least, most);
}

std::vector<std::string> caveats(const Readiness& readiness) {
  constexpr std::size_t kMostNamed = 4;
  std::vector<std::string> sentences;
  const auto set_aside = [&](std::size_t count, std::string_view reason) {
    if (count > 0) {
      sentences.push_back(
          fmt::format("{} {} set aside: {}.", counted(count, "answer"), count == 1 ? "was" : "were", reason));
    }
  };
  set_aside(readiness.set_aside.too_fast, "too fast for the question to have been read");
  if (const std::size_t repeats = readiness.set_aside.repeats; repeats > 0) {
    sentences.push_back(
        fmt::format("You also gave {} to questions that you had met before. Getting those right may be memory, so they "
                    "count for less.",
                    counted(repeats, "answer")));
  }
  set_aside(readiness.set_aside.disputed, "the question's answer is being checked");

  const std::vector<std::string> untested = untested_domains(readiness);
  if (!untested.empty() && readiness.forecast.answers > 0) {
    sentences.push_back(fmt::format(
        "Untested, which widens the range: {}.",
        untested.size() > kMostNamed ? counted(untested.size(), "domain") : fmt::to_string(fmt::join(untested, "; "))));
  }
  if (std::string advice = refreshment(readiness); !advice.empty()) {
    sentences.push_back(std::move(advice));
  }
  return sentences;
}

std::string gain(const Readiness& readiness, const StudyTarget& target) {
  const Forecast& forecast = readiness.forecast;
  const bool visible = whole_percent(target.pass_probability) > whole_percent(forecast.pass_probability);
  const std::string points = fmt::format("+{:.1f} points", 100 * target.score_gain);
  return visible && forecast.verdict != Verdict::too_early
             ? fmt::format("{}, chance {} → {}", points, percent(forecast.pass_probability),
                           percent(target.pass_probability))
             : points;
}

std::string trend(std::span<const TrendPoint> points) {
  if (points.size() < 2) {
    return {};
  }
  return fmt::format("By the last of {}, your likely score had gone from {} to {} and your chance from {} to {}.",
                     counted(points.size(), "sitting"), percent(points.front().score.value),
                     percent(points.back().score.value), percent(points.front().pass_probability),
                     percent(points.back().pass_probability));
}

std::string held_up(const TrackRecord& record) {
  const std::size_t without = record.outcomes - record.all.results;
  const std::string left_out =
      without == 0 ? "" : fmt::format("{} had no forecast from before the exam.", counted(without, "result"));
  if (!record.all.mean_forecast) {
    return record.outcomes == 0 ? "No results of the real exam have been imported." : left_out;
  }
  return fmt::format("Of {} with a forecast, {} passed; the forecasts expected {:.0f}.{}{}",
                     counted(record.all.results, "result"), fmt::group_digits(record.all.passed),
                     *record.all.mean_forecast * static_cast<double>(record.all.results), without == 0 ? "" : " ",
                     left_out);
}

std::vector<std::string> track_record_headings() { return {"Forecast", ">Results", ">Expected to pass", ">Passed"}; }

std::vector<std::vector<std::string>> track_record_rows(const TrackRecord& record) {
  std::vector<std::vector<std::string>> rows;
  for (const ForecastBin& bin : record.bins) {
    if (bin.mean_forecast) {
      rows.push_back({percent_range({.low = bin.low, .high = bin.high}), fmt::to_string(bin.results),
                      fmt::format("{:.1f}", *bin.mean_forecast * static_cast<double>(bin.results)),
                      fmt::to_string(bin.passed)});
    }
  }
  return rows;
}

}  // namespace ogive::analytics::wording
