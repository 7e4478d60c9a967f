#include "ogive/tools/cli/readiness_summary.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ogive/analytics/reports/wording.hpp"
#include "ogive/tools/cli/quiz_text.hpp"
#include "ogive/tools/cli/terminal.hpp"

namespace ogive::tools {
namespace {

namespace wording = analytics::wording;

StyledText verdict_lines(const engine::Readiness& readiness) {
  const analytics::Forecast& forecast = readiness.forecast;
  const StyledText heading = shorten(readiness.learner, 60) + ": " +
                             StyledText(wording::label(forecast.verdict), verdict_style(forecast.verdict));
  if (forecast.verdict == analytics::Verdict::too_early) {
    return heading + "\n" + wrap(wording::recommendation(readiness));
  }
  return heading + fmt::format(" ({} chance of passing, from {})\n{}{}", wording::percent(forecast.pass_probability),
                               data::count_of(forecast.answers, "answer"), wrap(wording::recommendation(readiness)),
                               wrap(wording::likely_score(readiness)));
}

StyledText domain_lines(const engine::Readiness& readiness) {
  const analytics::Assumptions& assumptions = *readiness.assumptions;
  if (assumptions.domains.size() < 2 || readiness.forecast.answers == 0) {
    return {};
  }
  TableRows rows;
  for (std::size_t index = 0; index < assumptions.domains.size(); ++index) {
    const auto& [name, weight] = assumptions.domains[index];
    const analytics::DomainForecast& domain = readiness.forecast.domains[index];
    const irt::Range accuracy = analytics::accuracy_range(domain.score.value, domain.accuracy_sd);
    if (weight > 0.0 || domain.answers > 0) {
      rows.push_back({shorten(wording::domain_name(assumptions, name), 34),
                      weight > 0.0 ? wording::percent(weight) : "-", std::to_string(domain.answers),
                      domain.answers > 0 ? wording::percent(accuracy.value) : "-",
                      domain.answers > 0 ? wording::percent_range(accuracy) : "-",
                      wording::label(wording::standing_of(assumptions.rule, domain.answers, accuracy))});
    }
  }
  return "\n" + format_table({"Domain", ">Weight", ">Answers", ">Expected", ">Range", "Standing"}, rows);
}

std::string plan_lines(const engine::Guidance& guidance, const std::string& program) {
  constexpr std::size_t kMostOfEach = 2;
  std::string lines;
  const auto command = [&](std::string_view flag, const std::vector<std::string>& names) {
    return "    " + program + practice_command(guidance.readiness.learner, flag, names) + "\n";
  };
  const auto add = [&](std::string_view kind, std::string_view flag,
                       const std::vector<analytics::StudyTarget>& targets) {
    for (const analytics::StudyTarget& target : analytics::worth_studying(targets, kMostOfEach)) {
      lines += wrap(fmt::format("{}  {} ({})", kind,
                                shorten(wording::domain_name(*guidance.readiness.assumptions, target.name), 60),
                                wording::gain(guidance.readiness, target)),
                    2);
      lines += command(flag, {target.name});
    }
  };
  if (guidance.readiness.forecast.answers > 0) {
    add("Domain", "domain", guidance.advice.domains);
    add("Topic ", "topic", guidance.advice.topics);
  }
  if (!lines.empty()) {
    lines = fmt::format("Study these next. In brackets is what you would gain by getting {} right there:\n{}",
                        wording::percent(guidance.advice.goal), lines);
  }
  std::vector<std::string> ids(guidance.next_questions.size());
  std::ranges::transform(guidance.next_questions, ids.begin(), &analytics::QuestionStem::id);
  if (!ids.empty()) {
    lines += wrap("Questions to practise: " + data::join(ids, ", ") + ".") + command("item", ids);
  }
  return lines.empty() ? "" : "\n" + lines;
}

}  // namespace

StyledText readiness_summary(const engine::Guidance& guidance, const std::string& program) {
  const engine::Readiness& readiness = guidance.readiness;
  const bool judged = readiness.forecast.verdict != analytics::Verdict::too_early;
  const std::string trend = judged ? wording::trend(guidance.advice.trend) : "";
  StyledText text = verdict_lines(readiness) + (trend.empty() ? "" : wrap(trend)) + domain_lines(readiness) +
                    plan_lines(guidance, program) + "\n" + wrap(wording::assumed_exam(*readiness.assumptions)) +
                    wrap(wording::basis(*readiness.assumptions));
  for (const std::string& caveat : wording::caveats(readiness)) {
    text += wrap(caveat);
  }
  return text;
}

StyledText readiness_summary(const engine::Exam& exam, std::string_view learner, const std::string& program) {
  return readiness_summary(engine::guide_learner(exam, learner), program);
}

Style verdict_style(analytics::Verdict verdict) {
  using enum analytics::Verdict;
  return verdict == ready        ? Style::good
         : verdict == borderline ? Style::warning
         : verdict == not_yet    ? Style::bad
                                 : Style::plain;
}

}  // namespace ogive::tools
