#include "ogive/analytics/reports/readiness_charts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "ogive/analytics/html/text.hpp"

namespace ogive::analytics {
namespace {

void draw_pass_mark(html::Chart& chart, const PassRule& rule, double top) {
  chart.rule({rule.mark_low, 0.0}, {rule.mark_low, top}, "ink dashed thin");
  if (rule.mark_high > rule.mark_low) {
    chart.rule({rule.mark_high, 0.0}, {rule.mark_high, top}, "ink dashed thin");
  }
}

std::string range_strip(const PassRule& rule, const RangeRow& row, const std::string& description) {
  html::Chart chart({.description = description, .height = 24});
  const std::string tone = html::class_of(tone_of(row.standing));
  chart.rule({0.0, 0.5}, {1.0, 0.5}, "grid");
  chart.bar({row.outer.low, 0.25}, {row.outer.high, 0.75}, tone + " faint");
  chart.bar({row.inner.low, 0.25}, {row.inner.high, 0.75}, tone + " soft");
  draw_pass_mark(chart, rule, 1.0);
  chart.dot({row.inner.value, 0.5}, tone, 7.0);
  return chart.html();
}

/// A round number of tenths a little below this share.
double axis_start_below(double share) { return std::max(0.0, std::floor(10.0 * share - 0.5) / 10.0); }

}  // namespace

html::Tone tone_of(Verdict verdict) {
  constexpr std::array kTones{html::Tone::good, html::Tone::warning, html::Tone::bad, html::Tone::muted};
  return kTones.at(static_cast<std::size_t>(verdict));
}

html::Tone tone_of(wording::Standing standing) {
  constexpr std::array kTones{html::Tone::good, html::Tone::good, html::Tone::warning, html::Tone::bad,
                              html::Tone::muted};
  return kTones.at(static_cast<std::size_t>(standing));
}

std::string chance_ring(const Forecast& forecast) {
  constexpr std::string_view kCircle = R"x(cx="80" cy="80" r="72" pathLength="100" transform="rotate(-90 80 80)")x";
  const bool known = forecast.verdict != Verdict::too_early;
  const std::string chance = known ? wording::percent(forecast.pass_probability) : "?";
  const std::string arc = fmt::format(R"(<circle class="arc" {} stroke-dasharray="{:.1f} 100"/>)", kCircle,
                                      100 * std::min(forecast.pass_probability, 0.965));
  return fmt::format(R"(<svg class="ring" viewBox="0 0 160 160" role="img" aria-label="Chance of passing: {}">)"
                     R"(<circle {}/>{}<text class="chance" x="80" y="84">{}</text>)"
                     R"(<text x="80" y="106">chance of passing</text></svg>)",
                     known ? chance : "not known yet", kCircle, known ? arc : "", chance);
}

std::string score_chart(const PassRule& rule, const Forecast& forecast) {
  constexpr int kMostBars = 64;
  const ScoreDistribution scores(rule.questions, {.mean = forecast.score.value, .variance = forecast.score_variance});
  const double questions = rule.questions;
  // A long exam has several scores to a bar, counted from the pass mark so that no bar straddles it.
  const int per_bar = rule.questions / kMostBars + 1;
  const int first_score = rule.needed(rule.mark_low) % per_bar - per_bar;
  std::vector<double> heights(static_cast<std::size_t>((rule.questions - first_score) / per_bar) + 1);
  for (int right = 0; right <= rule.questions; ++right) {
    heights[static_cast<std::size_t>((right - first_score) / per_bar)] +=
        scores.chances()[static_cast<std::size_t>(right)];
  }
  const double top = 1.08 * std::ranges::max(heights);
  const double spread = forecast.score.value - forecast.score.low;
  const double start = axis_start_below(std::min({forecast.score.low - spread, rule.mark_low - 0.1, 0.45}));
  const double end = 1.0 + per_bar / questions;
  html::Chart chart(
      {.description = fmt::format("How likely each score is. {} The pass mark is {}.", wording::likely_score(forecast),
                                  wording::pass_mark(rule)),
       .x = {.low = start, .high = end, .ticks = html::percent_ticks(start, 1.0, start < 0.25 ? 0.2 : 0.1)},
       .y = {.high = top},
       .height = 150});
  for (std::size_t bar = 0; bar < heights.size(); ++bar) {
    const int lowest = first_score + static_cast<int>(bar) * per_bar;
    const double passes = rule.passes(lowest);
    if (heights[bar] > 0.004 * top) {
      chart.bar({(lowest + 0.1 * per_bar) / questions, 0.0}, {(lowest + 0.9 * per_bar) / questions, heights[bar]},
                passes >= 1.0  ? "good"
                : passes > 0.0 ? "warning"
                               : "neutral soft");
    }
  }
  draw_pass_mark(chart, rule, top);
  const double middle = middle_mark(rule);
  chart.label({middle, top}, "Pass mark " + wording::pass_mark(rule),
              middle > 0.88   ? html::Anchor::end
              : middle < 0.12 ? html::Anchor::start
                              : html::Anchor::middle);
  std::vector<html::LegendEntry> legend{{"Scores that fail", "neutral soft"}, {"Scores that pass", "good"}};
  if (rule.mark_high > rule.mark_low) {
    legend.insert(legend.begin() + 1, {"Could go either way", "warning"});
  }
  return chart.html() + html::legend(legend);
}

std::string trend_chart(const PassRule& rule, std::span<const TrendPoint> trend) {
  constexpr std::size_t kMostDots = 30;
  std::vector<html::Point> middle;
  std::vector<html::Point> lower;
  std::vector<html::Point> upper;
  for (const TrendPoint& point : trend) {
    const auto x = static_cast<double>(middle.size());
    middle.push_back({x, point.score.value});
    lower.push_back({x, point.score.low});
    upper.push_back({x, point.score.high});
  }
  const auto tick = [&](std::size_t sitting) {
    const std::optional<std::int64_t>& time = trend[sitting].sitting.time;
    return html::Tick{static_cast<double>(sitting), time ? html::date(*time) : fmt::format("Sitting {}", sitting + 1)};
  };
  const double last = middle.back().x;
  const double start = axis_start_below(std::min(std::ranges::min(lower, {}, &html::Point::y).y, rule.mark_low));
  const double end =
      1.0 - axis_start_below(1.0 - std::max(std::ranges::max(upper, {}, &html::Point::y).y, rule.mark_high));
  html::Chart chart({.description = "Your likely score after each sitting. " + wording::trend(trend),
                     .x = {.high = last, .ticks = {tick(0), tick(trend.size() - 1)}},
                     .y = {.low = start, .high = end, .ticks = html::percent_ticks(start, end, 0.1)},
                     .height = 190});
  chart.band(lower, upper, "accent faint");
  for (const double mark : {rule.mark_low, rule.mark_high}) {
    chart.rule({0.0, mark}, {last, mark}, "ink dashed thin");
  }
  chart.line(middle, "accent");
  for (const html::Point& point : std::span(middle).last(middle.size() > kMostDots ? 1 : middle.size())) {
    chart.dot(point, "accent");
  }
  const std::array<html::LegendEntry, 3> legend{
      {{"Likely score", "accent"}, {"Nine times in ten", "accent faint"}, {"Pass mark", "ink dashed"}}};
  return chart.html() + html::legend(legend);
}

std::string range_list(const PassRule& rule, std::span<const RangeRow> rows, const std::string& inner,
                       const std::string& outer) {
  std::string list = R"(<ul class="ranges">)";
  for (const RangeRow& row : rows) {
    if (row.standing == wording::Standing::untested) {
      list += fmt::format(
          R"(<li><div><h3>{}</h3><p class="muted small">{}</p></div><div></div><p class="share"></p><div class="standing">{}</div></li>)"
          "\n",
          html::escape(row.name), html::escape(row.detail),
          html::badge(wording::label(row.standing), tone_of(row.standing)));
      continue;
    }
    const std::string description = fmt::format("{}: {}. {}: {}.", inner, wording::percent_range(row.inner), outer,
                                                wording::percent_range(row.outer));
    list += fmt::format(R"(<li><div><h3>{}</h3><p class="muted small">{}</p></div>{}<p class="share"><b>{}</b> )"
                        R"(<span class="muted small">{}</span></p><div class="standing">{}</div></li>)"
                        "\n",
                        html::escape(row.name), html::escape(row.detail), range_strip(rule, row, description),
                        wording::percent(row.inner.value), wording::percent_range(row.inner),
                        html::badge(wording::label(row.standing), tone_of(row.standing)));
  }
  const std::array<html::LegendEntry, 3> legend{
      {{inner, "neutral soft"}, {outer, "neutral faint"}, {"Pass mark " + wording::pass_mark(rule), "ink dashed"}}};
  return list + "</ul>" + html::legend(legend);
}

std::string reliability_chart(const TrackRecord& record) {
  const std::vector<html::Tick> ticks = html::percent_ticks(0.0, 1.0, 0.2);
  html::Chart chart({.description = "The share that passed against the forecast. " + wording::held_up(record),
                     .x = {.ticks = ticks, .title = "Forecast chance of passing"},
                     .y = {.ticks = ticks, .title = "Share that passed; on the dashed line, as many as forecast"},
                     .height = 200});
  chart.rule({0.0, 0.0}, {1.0, 1.0}, "ink dashed thin");
  for (const ForecastBin& bin : record.bins) {
    if (bin.mean_forecast) {
      chart.dot({*bin.mean_forecast, static_cast<double>(bin.passed) / static_cast<double>(bin.results)}, "accent",
                7.0);
    }
  }
  return chart.html();
}

}  // namespace ogive::analytics
