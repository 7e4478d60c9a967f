#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ogive::analytics::html {

struct Point {
  double x = 0.0;
  double y = 0.0;
};

struct Tick {
  double value = 0.0;
  std::string label;
};

struct Axis {
  double low = 0.0;
  double high = 1.0;
  std::vector<Tick> ticks;  // Those of the y axis also draw grid lines.
  std::string title;
};

/// Ticks at the multiples of `step` strictly between `low` and `high`, labelled as percentages.
[[nodiscard]] std::vector<Tick> percent_ticks(double low, double high, double step);

struct ChartOptions {
  std::string description;  // The text alternative: say what the chart shows, with its main numbers.
  Axis x;
  Axis y;
  int height = 180;  // Of the plot, in pixels.
};

enum class Anchor { start, middle, end };

/// An inline SVG chart. It fills the width that it is given while its text and lines keep their size, so one drawing
/// serves phones and desktops. Coordinates are in the axes' units and are kept within them. `classes` are those of
/// the stylesheets: a colour (see class_of), and optionally "dashed", "thin", "soft" or "faint".
class Chart {
 public:
  explicit Chart(ChartOptions options);

  void line(std::span<const Point> points, std::string_view classes);
  /// Fills the space between two lines.
  void band(std::span<const Point> lower, std::span<const Point> upper, std::string_view classes);
  /// A rectangle between two corners.
  void bar(Point from, Point to, std::string_view classes);
  void rule(Point from, Point to, std::string_view classes);
  void dot(Point at, std::string_view classes, double radius = 4.0);
  /// Text just above a point.
  void label(Point at, std::string_view text, Anchor anchor = Anchor::middle);

  [[nodiscard]] std::string html() const;

 private:
  /// In percent of the plot, from its top left corner.
  [[nodiscard]] Point place(Point at) const;
  void path(std::span<const Point> points, std::string_view shape, std::string_view classes);

  ChartOptions options_;
  std::string marks_;
};

struct LegendEntry {
  std::string label;
  std::string classes;
};

[[nodiscard]] std::string legend(std::span<const LegendEntry> entries);

}  // namespace ogive::analytics::html
