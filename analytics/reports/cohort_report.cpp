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
constexpr std::size_t kMostMissedShown = 10;

const Forecast& forecast_of(const ClassMember& member) { return member.readiness.value().forecast; }

std::vector<const ClassMember*> learners_with(const CohortReport& report, Verdict verdict) {
  std::vector<const ClassMember*> learners;
  for (const ClassMember& learner : report.view.members) {
    if (forecast_of(learner).verdict == verdict) {
      learners.push_back(&learner);
    }
  }
  return learners;
}

std::string cut_off_note(std::size_t shown, std::size_t all) {
  return shown < all
             ? fmt::format(" These are the first {}. The list of learners in the owner's page has them all.", shown)
             : "";
}

std::string overview_card(const CohortReport& report) {
  std::vector<html::Figure> figures;
  std::size_t judged = 0;
  double passes = 0.0;
  for (const Verdict verdict : kVerdicts) {
    const std::vector<const ClassMember*> learners = learners_with(report, verdict);
    figures.push_back(
        {.value = html::grouped(learners.size()), .label = wording::label(verdict), .tone = tone_of(verdict)});
    if (verdict != Verdict::too_early) {
      judged += learners.size();
      for (const ClassMember* learner : learners) {
        passes += forecast_of(*learner).pass_probability;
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
          .detail = fmt::format("{} of the exam · {:.0f}% of {} right · {} of {} learners below the pass mark",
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
  for (const CohortDomain& pooled : report.view.domains) {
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

std::string teach_next_card(const CohortReport& report) {
  const ClassDomain* const next = report.view.teach_next();
  return next == nullptr ? ""
                         : html::section("Teach next: " + wording::domain_name(*report.assumptions, next->domain.name),
                                         wording::why_teach(*next), "");
}

std::string missed_row(const MissedQuestion& question) {
  const std::string key = wording::lettered(question.key, question.key_text);
  std::vector<std::string> lines{question.domain.empty() ? question.item : question.item + " · " + question.domain};
  if (question.wrong_count > 0) {
    lines.push_back(fmt::format("{} answered {}", wording::counted(question.wrong_count, "learner"),
                                wording::lettered(question.wrong_answer, question.wrong_text)));
  }
  if (!key.empty()) {
    lines.push_back(fmt::format("The right answer is {}{}", key, question.held ? " (but that is in doubt)" : ""));
  }
  std::ranges::transform(lines, lines.begin(), html::escape);
  return fmt::format(R"(<b>{}</b><p class="muted small">{}</p>)", html::escape(question.text),
                     fmt::join(lines, "<br>"));
}

std::string most_missed_card(const ClassView& view) {
  TableRows rows;
  rows.reserve(kMostMissedShown);
  for (const MissedQuestion& question : std::span(view.missed).first(std::min(view.missed.size(), kMostMissedShown))) {
    rows.push_back({missed_row(question),
                    fmt::format("{} of {}", html::grouped(question.missed), html::grouped(question.answers))});
  }
  return rows.empty() ? ""
                      : html::section("Questions most missed",
                                      "Each has the wrong answer that most gave. Only a learner's first answer counts.",
                                      html::table("Questions most missed", {"Question", ">Missed by"}, rows));
}

/// Learners to get in touch with, each with the sentence that `why` gives.
std::string follow_up_card(std::string_view heading, const std::string& lead,
                           const std::vector<const ClassMember*>& learners, std::string (*why)(const ClassMember&)) {
  const std::size_t shown = std::min(learners.size(), kMostTableRows);
  TableRows rows;
  rows.reserve(shown);
  for (const ClassMember* learner : std::span(learners).first(shown)) {
    rows.push_back({fmt::format("<b>{}</b>", html::escape(learner->name)), html::escape(why(*learner))});
  }
  return rows.empty() ? ""
                      : html::section(fmt::format("{} ({})", heading, html::grouped(learners.size())),
                                      lead + cut_off_note(shown, learners.size()),
                                      html::table(heading, {"Learner", "Why"}, rows));
}

std::string follow_up_cards(const ClassView& view) {
  const auto last_seen = [](const ClassMember& member) {
    return fmt::format("Their last answer was on {}, {} ago.", html::date(member.last_answered_at.value_or(0)),
                       wording::counted(static_cast<std::size_t>(member.idle_days.value_or(0)), "day"));
  };
  return follow_up_card("At risk before their exam date", "They have given a date, and may not be ready by then.",
                        view.at_risk(), wording::why_at_risk) +
         follow_up_card("Stopped studying",
                        fmt::format("They have answered nothing for {} or more.",
                                    wording::counted(static_cast<std::size_t>(view.stopped_after_days), "day")),
                        view.stopped(), last_seen);
}

std::string groups_card(const CohortReport& report) {
  std::map<std::string_view, std::array<std::size_t, kVerdicts.size()>> groups;
  for (const ClassMember& learner : report.view.members) {
    ++groups[learner.group].at(static_cast<std::size_t>(forecast_of(learner).verdict));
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

std::string roster_card(const CohortReport& report, Verdict verdict, std::string_view heading,
                        const std::string& lead) {
  std::vector<const ClassMember*> learners = learners_with(report, verdict);
  if (learners.empty()) {
    return {};
  }
  const bool judged = verdict != Verdict::too_early;
  const bool with_domain = judged && report.assumptions->domains.size() > 1;
  std::ranges::stable_sort(learners, {}, [verdict](const ClassMember* learner) {
    return (verdict == Verdict::ready ? -1.0 : 1.0) * forecast_of(*learner).score.value;
  });
  TableRows rows;
  for (const ClassMember* learner : std::span(learners).first(std::min(learners.size(), kMostTableRows))) {
    const Readiness& readiness = learner->readiness.value();
    const Forecast& forecast = readiness.forecast;
    const std::string last = learner->last_answered_at ? ", last on " + html::date(*learner->last_answered_at) : "";
    std::vector<std::string>& row = rows.emplace_back(
        1, fmt::format(R"(<b>{}</b><p class="muted small">{}{}{}</p>)", html::escape(learner->name),
                       wording::counted(forecast.answers, "answer"), last,
                       with_domain ? " · study first: " + html::escape(costliest_domain(readiness)) : ""));
    const std::optional<irt::Range> scaled = judged ? scaled_forecast(readiness) : std::nullopt;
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
  return html::section(fmt::format("{} ({})", heading, html::grouped(learners.size())),
                       lead + cut_off_note(rows.size(), learners.size()), html::table(heading, headings, rows));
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
                               html::date(report.created_at), wording::counted(report.view.members.size(), "learner")),
       .html =
           overview_card(report) + teach_next_card(report) + weak_domains_card(report) + most_missed_card(report.view) +
           follow_up_cards(report.view) + groups_card(report) +
           roster_card(report, Verdict::not_yet, "At risk", "If they sat the exam today, they would probably fail.") +
           roster_card(report, Verdict::borderline, "Borderline", "Today it could go either way.") +
           roster_card(report, Verdict::ready, "Ready", "If they sat the exam today, they would probably pass.") +
           roster_card(report, Verdict::too_early, "Too early to tell", "They have not answered enough yet.") +
           track_record_card(report.track_record),
       .style = embedded_file("reports/readiness.css")});
}

}  // namespace ogive::analytics
