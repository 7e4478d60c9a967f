#include "ogive/analytics/bank_report/bank_charts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "ogive/analytics/html/chart.hpp"
#include "ogive/analytics/html/format.hpp"
#include "ogive/analytics/html/page.hpp"

namespace ogive::analytics::audit {
namespace {

constexpr double kEdge = 3.0;  // Of the ability axis, in standard deviations.
constexpr std::size_t kBins = 24;
constexpr double kBinWidth = 2.0 * kEdge / kBins;
using Histogram = std::array<double, kBins>;

double bin_start(std::size_t bin) { return static_cast<double>(bin) * kBinWidth - kEdge; }

/// What lies beyond the axis counts in its last bin.
void add_to_histogram(Histogram& histogram, double ability) {
  histogram[static_cast<std::size_t>(std::clamp((ability + kEdge) / kBinWidth, 0.0, kBins - 1.0))] += 1.0;
}

/// The log's learners, or while they are few the population that the calibration assumes.
Histogram learner_histogram(const BankStatistics& statistics) {
  Histogram histogram{};
  for (const float ability : statistics.abilities) {
    add_to_histogram(histogram, ability);
  }
  for (std::size_t bin = 0; bin < kBins && statistics.abilities.size() < 30; ++bin) {
    histogram[bin] = irt::normal_tail(bin_start(bin)) - irt::normal_tail(bin_start(bin + 1));
  }
  return histogram;
}

const char* learners_label(const BankStatistics& statistics) {
  return statistics.abilities.size() < 30 ? "Learners (assumed)" : "Learners";
}

/// Bars from zero, the tallest reaching `height`.
void draw_histogram(html::Chart& chart, const Histogram& histogram, double height, std::string_view classes) {
  const double tallest = std::ranges::max(histogram);
  for (std::size_t bin = 0; bin < kBins; ++bin) {
    if (histogram[bin] > 0.0) {
      chart.bar({bin_start(bin) + 0.015, 0.0}, {bin_start(bin + 1) - 0.015, height * histogram[bin] / tallest},
                classes);
    }
  }
}

void draw_pass_mark(html::Chart& chart, double ability, double bottom, double top) {
  chart.rule({ability, bottom}, {ability, top}, "ink dashed thin");
  chart.label({ability, top}, "Pass mark",
              ability < -2.0  ? html::Anchor::start
              : ability > 2.0 ? html::Anchor::end
                              : html::Anchor::middle);
}

html::Axis ability_axis(std::string title = {}) {
  return {.low = -kEdge,
          .high = kEdge,
          .ticks = {{-2.0, "Weak"}, {0.0, "Average"}, {2.0, "Strong"}},
          .title = std::move(title)};
}

std::string domain_chart(const BankHealth& health, const DomainCoverage& domain, double top) {
  const Coverage& coverage = *health.coverage;
  const std::string name = !domain.domain.empty()         ? domain.domain
                           : coverage.domains.size() == 1 ? "All questions"
                                                          : "Questions without a domain";
  std::vector<html::Point> points;
  points.reserve(coverage.abilities.size());
  for (std::size_t node = 0; node < coverage.abilities.size(); ++node) {
    points.push_back({coverage.abilities[node], domain.information[node]});
  }
  const html::Point peak = std::ranges::max(points, {}, &html::Point::y);
  html::Chart chart(
      {.description = fmt::format("Information in {} peaks at {:.1f}, for {} learners", name, peak.y,
                                  peak.x < -0.7  ? "weak"
                                  : peak.x > 0.7 ? "strong"
                                                 : "average"),
       .x = ability_axis(),
       .y = {.high = top, .ticks = {{top / 2.0, fmt::format("{:g}", top / 2.0)}, {top, fmt::format("{:g}", top)}}},
       .height = 130});
  draw_histogram(chart, learner_histogram(health.statistics), 0.9 * top, "neutral faint");
  chart.line(points, "accent");
  draw_pass_mark(chart, coverage.pass_ability, 0.0, top);
  return fmt::format(R"(<div><h3>{}</h3><p class="muted small">{}; one exam needs {}</p>{}</div>)", html::escape(name),
                     html::counted(domain.items, "question"), domain.needed, chart.html());
}

/// The least round number that is at least `value`.
double round_ceiling(double value) {
  const double unit = std::pow(10.0, std::floor(std::log10(std::max(value, 0.1))));
  return unit * std::max(1.0, std::ceil(value / unit));
}

}  // namespace

std::string map_section(const BankHealth& health) {
  if (!health.model) {
    return {};
  }
  const irt::Normal& population = health.model->population;
  Histogram items{};
  std::size_t count = 0;
  std::size_t easy = 0;
  for (std::size_t item = 0; item < health.items.size(); ++item) {
    const irt::Item curve = irt::point_estimate(health.model->items[item]);
    if (!health.items[item].is_retired() && curve.a > 0.0) {
      add_to_histogram(items, (curve.b - population.mean) / population.sd);
      ++count;
      easy += curve.b < population.mean ? 1 : 0;
    }
  }
  const std::string summary =
      fmt::format("An average learner more likely than not knows {} of {}.", easy, html::counted(count, "question"));
  html::Chart chart({.description = summary,
                     .x = ability_axis("Easier questions ← → harder questions"),
                     .y = {.low = -1.05, .high = 1.05},
                     .height = 240});
  draw_histogram(chart, learner_histogram(health.statistics), 1.0, "neutral soft");
  draw_histogram(chart, items, -1.0, "accent");
  draw_pass_mark(chart, health.coverage->pass_ability, -1.05, 1.05);
  const std::array<html::LegendEntry, 2> legend{
      {{fmt::format("{}, above", learners_label(health.statistics)), "neutral soft"},
       {"Questions, below; the end bars include those beyond", "accent"}}};
  return html::section("Questions against learners",
                       "A question stands below the learners who know its answer half the time, and says most about "
                       "them. " +
                           summary,
                       chart.html() + html::legend(legend));
}

std::string information_section(const BankHealth& health) {
  constexpr std::size_t kMostCharts = 40;
  if (!health.coverage) {
    return {};
  }
  const Coverage& coverage = *health.coverage;
  double top = 0.0;
  for (const DomainCoverage& domain : coverage.domains) {
    top = std::max(top, std::ranges::max(domain.information));
  }
  std::string charts;
  for (std::size_t domain = 0; domain < std::min(kMostCharts, coverage.domains.size()); ++domain) {
    charts += domain_chart(health, coverage.domains[domain], round_ceiling(top));
  }
  const std::array<html::LegendEntry, 2> legend{
      {{"Information", "accent"}, {learners_label(health.statistics), "neutral faint"}}};
  std::string body = fmt::format(R"(<div class="columns">{}</div>{})", charts, html::legend(legend));
  if (coverage.domains.size() > kMostCharts) {
    body += fmt::format(R"(<p class="small muted">The first {} of {} domains are drawn.</p>)", kMostCharts,
                        coverage.domains.size());
  }
  std::string advice;
  for (const Gap& gap : coverage.gaps) {
    advice += fmt::format("<li>{}</li>", html::escape(gap.advice));
  }
  body += "<h3>What to write next</h3>" +
          (advice.empty()
               ? R"(<p class="note good">The bank can fill an exam for weak, borderline and strong learners.</p>)"
               : fmt::format("<ul>{}</ul>", advice));
  return html::section("Information and gaps",
                       "The higher the line, the more exactly a domain's questions can measure a learner of that "
                       "ability. It matters most at the pass mark.",
                       body);
}

std::string exposure_section(const BankReport& report) {
  std::vector<std::pair<double, std::string_view>> ranked;
  for (std::size_t item = 0; item < report.exposure.shares.size(); ++item) {
    if (!report.health.items[item].is_retired()) {
      ranked.emplace_back(report.exposure.shares[item], report.health.items[item].id);
    }
  }
  if (ranked.empty()) {
    return {};
  }
  std::ranges::stable_sort(ranked, std::greater(), &decltype(ranked)::value_type::first);
  const char* audience = report.exposure.of_sessions ? "recent exams" : "learners";
  const auto unseen = static_cast<std::size_t>(std::ranges::count(ranked, 0.0, &decltype(ranked)::value_type::first));
  const std::string summary =
      fmt::format("The most seen question, {}, reached {} of {}.{}", ranked[0].second, html::percent(ranked[0].first),
                  audience, unseen == 0 ? "" : fmt::format(" {} went unseen.", html::counted(unseen, "question")));
  const double top = std::max(0.04, std::ceil(ranked[0].first * 25.0) / 25.0);
  const auto count = static_cast<double>(ranked.size());
  html::Chart chart({.description = summary,
                     .x = {.high = count,
                           .ticks = {{0.0, "Most seen"}, {count, "Least seen"}},
                           .title = html::counted(ranked.size(), "question")},
                     .y = {.high = top,
                           .ticks = {{top / 2.0, html::percent(top / 2.0)}, {top, html::percent(top)}},
                           .title = fmt::format("Share of {}", audience)},
                     .height = 140});
  std::vector<html::Point> steps;
  const std::size_t stride = ranked.size() / 400 + 1;
  for (std::size_t rank = 0; rank < ranked.size(); rank += stride) {
    steps.push_back({static_cast<double>(rank), ranked[rank].first});
    steps.push_back({static_cast<double>(rank + stride), ranked[rank].first});
  }
  chart.band(std::array<html::Point, 2>{{{0.0, 0.0}, {count, 0.0}}}, steps, "accent faint");
  chart.line(steps, "accent");
  return html::section("Exposure", "Questions that are seen most are the first to leak. " + summary, chart.html());
}

}  // namespace ogive::analytics::audit
