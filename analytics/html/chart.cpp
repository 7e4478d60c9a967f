#include "ogive/analytics/html/chart.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "ogive/analytics/html/text.hpp"

namespace ogive::analytics::html {
namespace {

double percent_along(const Axis& axis, double value) {
  const double share = (value - axis.low) / (axis.high - axis.low);
  return std::isnan(share) ? 50.0 : std::round(1e4 * std::clamp(share, 0.0, 1.0)) / 100.0;
}

}  // namespace

std::vector<Tick> percent_ticks(double low, double high, double step) {
  constexpr double kRounding = 1e-6;
  std::vector<Tick> ticks;
  for (auto count = static_cast<int>(std::ceil(low / step + kRounding)); count < high / step - kRounding; ++count) {
    ticks.push_back({.value = count * step, .label = fmt::format("{:.0f}%", 100 * count * step)});
  }
  return ticks;
}

Chart::Chart(ChartOptions options) : options_(std::move(options)) {
  for (const Tick& tick : options_.y.ticks) {
    rule({options_.x.low, tick.value}, {options_.x.high, tick.value}, "grid");
    marks_ += fmt::format(R"(<text x="0" y="{:g}%" dx="-8" dy="4" text-anchor="end">{}</text>)",
                          place({.y = tick.value}).y, escape(tick.label));
  }
  if (!options_.x.ticks.empty()) {
    rule({options_.x.low, options_.y.low}, {options_.x.high, options_.y.low}, "axis");
  }
  for (const Tick& tick : options_.x.ticks) {
    constexpr double kNearEdge = 5.0;
    const double x = place({.x = tick.value}).x;
    marks_ += fmt::format(R"(<text x="{:g}%" y="100%" dy="18" text-anchor="{}">{}</text>)", x,
                          x < kNearEdge           ? "start"
                          : x > 100.0 - kNearEdge ? "end"
                                                  : "middle",
                          escape(tick.label));
  }
}

Point Chart::place(Point at) const {
  return {.x = percent_along(options_.x, at.x), .y = 100.0 - percent_along(options_.y, at.y)};
}

/// A path cannot use percentages, so it sits in a drawing of its own that is stretched over the plot.
void Chart::path(std::span<const Point> points, std::string_view shape, std::string_view classes) {
  marks_ +=
      fmt::format(R"(<svg viewBox="0 0 100 100" preserveAspectRatio="none"><{} class="{}" points=")", shape, classes);
  for (const Point& point : points) {
    const Point at = place(point);
    marks_ += fmt::format("{:.4g},{:.4g} ", at.x, at.y);
  }
  marks_ += R"("/></svg>)";
}

void Chart::line(std::span<const Point> points, std::string_view classes) { path(points, "polyline", classes); }

void Chart::band(std::span<const Point> lower, std::span<const Point> upper, std::string_view classes) {
  std::vector<Point> outline(lower.begin(), lower.end());
  outline.insert(outline.end(), upper.rbegin(), upper.rend());
  path(outline, "polygon", classes);
}

void Chart::bar(Point from, Point to, std::string_view classes) {
  const Point first = place(from);
  const Point second = place(to);
  marks_ += fmt::format(R"(<rect class="{}" x="{:g}%" y="{:g}%" width="{:.2f}%" height="{:.2f}%" rx="2"/>)", classes,
                        std::min(first.x, second.x), std::min(first.y, second.y), std::abs(first.x - second.x),
                        std::abs(first.y - second.y));
}

void Chart::rule(Point from, Point to, std::string_view classes) {
  const Point first = place(from);
  const Point second = place(to);
  marks_ += fmt::format(R"(<line class="{}" x1="{:g}%" y1="{:g}%" x2="{:g}%" y2="{:g}%"/>)", classes, first.x, first.y,
                        second.x, second.y);
}

void Chart::dot(Point at, std::string_view classes, double radius) {
  const Point centre = place(at);
  marks_ += fmt::format(R"(<circle class="{}" cx="{:g}%" cy="{:g}%" r="{:g}"/>)", classes, centre.x, centre.y, radius);
}

void Chart::label(Point at, std::string_view text, Anchor anchor) {
  constexpr std::array kAnchors{"start", "middle", "end"};
  const Point position = place(at);
  marks_ += fmt::format(R"(<text class="label" x="{:g}%" y="{:g}%" dy="-7" text-anchor="{}">{}</text>)", position.x,
                        position.y, kAnchors.at(static_cast<std::size_t>(anchor)), escape(text));
}

std::string Chart::html() const {
  const auto title = [](const Axis& axis, std::string_view side) {
    return axis.title.empty() ? "" : fmt::format(R"(<p class="{}-title">{}</p>)", side, escape(axis.title));
  };
  return fmt::format(
      R"(<div class="chart">{}<div class="plot{}{}"><svg role="img" aria-label="{}" height="{}">{}</svg></div>{}</div>)",
      title(options_.y, "y"), options_.x.ticks.empty() ? "" : " x-ticks", options_.y.ticks.empty() ? "" : " y-ticks",
      escape(options_.description), options_.height, marks_, title(options_.x, "x"));
}

std::string legend(std::span<const LegendEntry> entries) {
  std::string html = R"(<ul class="legend">)";
  for (const LegendEntry& entry : entries) {
    html += fmt::format(R"(<li><span class="swatch {}"></span>{}</li>)", entry.classes, escape(entry.label));
  }
  return html + "</ul>";
}

}  // namespace ogive::analytics::html
