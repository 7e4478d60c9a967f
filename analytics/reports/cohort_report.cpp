#include "ogive/analytics/reports/cohort_report.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "ogive/analytics/embedded.hpp"
#include "ogive/analytics/html/text.hpp"
#include "ogive/analytics/readiness/scaled_score.hpp"
#include "ogive/analytics/readiness/score_distribution.hpp"
#include "ogive/analytics/reports/readiness_charts.hpp"

namespace ogive::analytics {
namespace {

using TableRows = std::vector<std::vector<std::string>>;

constexpr std::array kVerdicts{Verdict::ready, Verdict::borderline, Verdict::not_yet, Verdict::too_early};
constexpr std::size_t kMostTableRows = 500;

std::vector<const Readiness*> learners_with(const CohortReport& report, Verdict verdict) {
  std::vector<const Readiness*> learners;
  for (const Readiness& learner : report.learners) {
    if (learner.forecast.verdict == verdict) {
      learners.push_back(&learner);
    }
  }
  return learners;
}

std::string overview_card(const CohortReport& report) {
  std::vector<html::Figure> figures;
  std::size_t judged = 0;
  double passes = 0.0;
  for (const Verdict verdict : kVerdicts) {
    const std::vector<const Readiness*> learners = learners_with(report, verdict);
    figures.push_back(
        {.value = html::grouped(learners.size()), .label = wording::label(verdict), .tone = tone_of(verdict)});
    if (verdict != Verdict::too_early) {
      judged += learners.size();
      for (const Readiness* learner : learners) {
        passes += learner->forecast.pass_probability;
      }
    }
  }
  const std::string scale = wording::scale_note(*report.assumptions);
  return html::section(
      "Where the group stands",
      judged == 0
          ? fmt::format("Nobody has a verdict yet. It takes {} answers, spread over most of the exam.", kFewestAnswers)
          : fmt::format("If the {} with a verdict sat the exam today, about {:.0f} would pass.",
                        wording::counted(judged, "learner"), passes),
      html::figures(figures) +
          fmt::format(
              R"(<p class="muted small">Ready is a chance of passing of {} or more; not yet is under {}. {} {}</p>)",
              wording::percent(kReadyFrom), wording::percent(kBorderlineFrom),
              html::escape(wording::assumed_exam(*report.assumptions) + (scale.empty() ? "" : " " + scale)),
              html::escape(wording::basis(*report.assumptions))));
}

/// The spread of expected scores among the learners who have been tested in a domain.
RangeRow cohort_domain_row(const Assumptions& assumptions, const CohortDomain& pooled) {
  const std::vector<double>& scores = pooled.scores;
  const auto quantile = [&](double share) {
    const double position = share * static_cast<double>(scores.size() - 1);
    const auto before = static_cast<std::size_t>(position);
    return std::lerp(scores[before], scores[std::min(before + 1, scores.size() - 1)], position - std::floor(position));
  };
  const double mean = pooled.expected_score().value();
  const irt::Range middle{.value = mean, .low = std::min(mean, quantile(0.25)), .high = std::max(mean, quantile(0.75))};
  const double mark = middle_mark(assumptions.rule);
  const auto below = static_cast<std::size_t>(std::ranges::lower_bound(scores, mark) - scores.begin());
  return {.name = wording::domain_name(assumptions, pooled.domain.name),
          .detail = fmt::format("{} of the exam · {:.0f}% of {} right · {} of {} below the mark",
                                wording::percent(pooled.domain.weight), 100 * pooled.share_right().value(),
                                wording::counted(pooled.answers, "first answer"), html::grouped(below),
                                html::grouped(scores.size())),
          .inner = middle,
          .outer = {.value = mean, .low = std::min(mean, quantile(0.05)), .high = std::max(mean, quantile(0.95))},
          .standing = wording::standing_of(assumptions.rule, scores.size(), middle)};
}

std::string weak_domains_card(const CohortReport& report) {
  const Assumptions& assumptions = *report.assumptions;
  if (assumptions.domains.size() < 2) {
    return {};
  }
  std::vector<RangeRow> rows;
  std::vector<std::string> untested;
  for (const CohortDomain& pooled : report.pooled.domains) {
    if (pooled.scores.empty()) {
      untested.push_back(wording::domain_name(assumptions, pooled.domain.name));
    } else if (pooled.domain.weight > 0.0) {
      rows.push_back(cohort_domain_row(assumptions, pooled));
    }
  }
  return html::section(
      "Domains, weakest first",
      "The share of new questions in each domain that these learners would get right today." +
          (untested.empty() ? "" : fmt::format(" Untested: {}.", fmt::join(untested, "; "))),
      rows.empty() ? "" : range_list(assumptions.rule, rows, "The middle half of learners", "Nine in ten learners"));
}

std::string groups_card(const CohortReport& report) {
  std::map<std::string_view, std::array<std::size_t, kVerdicts.size()>> groups;
  for (const Readiness& learner : report.learners) {
    ++groups[learner.group].at(static_cast<std::size_t>(learner.forecast.verdict));
  }
  if (groups.size() < 2 || groups.size() > kMostTableRows) {
    return {};
  }
  TableRows rows;
  for (const auto& [name, counts] : groups) {
    std::vector<std::string>& row = rows.emplace_back(1, name.empty() ? "No group" : html::escape(name));
    std::ranges::transform(counts, std::back_inserter(row), html::grouped);
  }
  return html::section(
      "By group", "",
      html::table("Verdicts by group", {"Group", ">Ready", ">Borderline", ">Not yet", ">Too early"}, rows));
}

/// The first domain of the learner's own plan.
std::string costliest_domain(const Readiness& learner) {
  const std::vector<ExamDomain>& domains = learner.assumptions->domains;
  const double goal = study_goal(learner.assumptions->rule, learner.forecast);
  const auto loss = [&](std::size_t domain) {
    return domains[domain].weight * (goal - learner.forecast.domains[domain].score.value);
  };
  std::size_t worst = 0;
  for (std::size_t domain = 1; domain < domains.size(); ++domain) {
    worst = loss(domain) > loss(worst) ? domain : worst;
  }
  return wording::domain_name(*learner.assumptions, domains[worst].name);
}

std::string roster_card(const CohortReport& report, Verdict verdict, std::string_view heading) {
  std::vector<const Readiness*> learners = learners_with(report, verdict);
  if (learners.empty()) {
    return {};
  }
  const bool judged = verdict != Verdict::too_early;
  const bool with_domain = judged && report.assumptions->domains.size() > 1;
  std::ranges::stable_sort(learners, {}, [verdict](const Readiness* learner) {
    return (verdict == Verdict::ready ? -1.0 : 1.0) * learner->forecast.score.value;
  });
  TableRows rows;
  for (const Readiness* learner : std::span(learners).first(std::min(learners.size(), kMostTableRows))) {
    const Forecast& forecast = learner->forecast;
    const std::string last = learner->last_answered_at ? ", last on " + html::date(*learner->last_answered_at) : "";
    std::vector<std::string>& row = rows.emplace_back(
        1, fmt::format(R"(<b>{}</b><p class="muted small">{}{}{}</p>)", html::escape(learner->learner),
                       wording::counted(forecast.answers, "answer"), last,
                       with_domain ? " · study first: " + html::escape(costliest_domain(*learner)) : ""));
    const std::optional<irt::Range> scaled = judged ? scaled_forecast(*learner) : std::nullopt;
    row.push_back(forecast.answers == 0
                      ? "-"
                      : fmt::format(R"(<b>{}</b><p class="muted small">{}{}</p>)",
                                    wording::percent(forecast.score.value), wording::percent_range(forecast.score),
                                    scaled ? fmt::format("<br>scaled: about {}", scaled->value) : ""));
    if (judged) {
      row.push_back(html::badge(wording::percent(forecast.pass_probability), tone_of(verdict)));
    }
  }
  std::vector<std::string> headings{"Learner", ">Likely score", ">Chance of passing"};
  headings.resize(rows.front().size());
  return html::section(
      fmt::format("{} ({})", heading, html::grouped(learners.size())),
      learners.size() > rows.size()
          ? fmt::format("These are the first {}. The cohort's readiness table lists everyone.", rows.size())
          : "",
      html::table(heading, headings, rows));
}

std::string track_record_card(const TrackRecord& record) {
  if (record.outcomes == 0) {
    return {};
  }
  const TableRows rows = wording::track_record_rows(record);
  const std::string table = html::table("Results by forecast", wording::track_record_headings(), rows);
  return html::section(
      "How the forecasts held up", wording::held_up(record),
      rows.empty() ? "" : fmt::format(R"(<div class="columns">{}{}</div>)", reliability_chart(record), table));
}

}  // namespace

std::string render_cohort_report(const CohortReport& report) {
  return html::render(
      {.kind = "Cohort report",
       .title = report.group.empty() ? "All learners" : report.group,
       .subtitle = fmt::format("{}{} · {}", report.exam.empty() ? "" : report.exam + " · ",
                               html::date(report.created_at), wording::counted(report.learners.size(), "learner")),
       .html = overview_card(report) + weak_domains_card(report) + groups_card(report) +
               roster_card(report, Verdict::not_yet, "At risk") +
               roster_card(report, Verdict::borderline, "Borderline") + roster_card(report, Verdict::ready, "Ready") +
               roster_card(report, Verdict::too_early, "Too early to tell") + track_record_card(report.track_record),
       .style = embedded_file("reports/readiness.css")});
}

}  // namespace ogive::analytics
