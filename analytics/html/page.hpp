#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/records/brand.hpp"

// The frame and building blocks of every report. A parameter named `html` is markup; every other is text, and is
// escaped here. The classes that markup may use are in theme.css and report.css.

namespace ogive::analytics::html {

struct Page {
  std::string kind;  // Above the title, such as "Readiness report".
  std::string title;
  std::string subtitle;
  std::string html;
  std::string_view style;   // Added to the common stylesheet.
  std::string_view script;  // Runs after the page has loaded.
};

/// A whole document. Its content security policy allows this stylesheet, this script and embedded images, and nothing
/// else: no network, and no `style` or `onclick` attributes.
[[nodiscard]] std::string render(const Page& page);

/// A document from `render`, with the owner's logo and name above its heading and their colour as its accent.
[[nodiscard]] std::string with_brand(std::string document, const data::Brand& brand);

/// A meaning shown by colour, always beside words that say the same.
enum class Tone { accent, good, warning, bad, muted };

/// The class that sets the colour of badges, meters and chart marks. Charts also have "series-0" to "series-7".
[[nodiscard]] const char* class_of(Tone tone);

/// A card with a heading and, unless it is empty, a sentence below that.
[[nodiscard]] std::string section(std::string_view heading, std::string_view lead, std::string_view html);

[[nodiscard]] std::string badge(std::string_view label, Tone tone);

struct Figure {
  std::string value;
  std::string label;
  Tone tone = Tone::accent;
};

/// A row of headline numbers.
[[nodiscard]] std::string figures(std::span<const Figure> entries);

/// Cells are markup. A heading that starts with '>' aligns its column to the right. A table that is wider than the
/// screen scrolls by itself.
[[nodiscard]] std::string table(std::string_view label, const std::vector<std::string>& headings,
                                const std::vector<std::vector<std::string>>& html_rows);

/// Seconds since 1970 as "18 Apr 2026", in UTC.
[[nodiscard]] std::string date(std::int64_t time);

}  // namespace ogive::analytics::html
