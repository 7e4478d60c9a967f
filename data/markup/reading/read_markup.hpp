#pragma once

#include <cstdint>
#include <string_view>

#include "ogive/data/error.hpp"
#include "ogive/data/markup/model/document.hpp"

// Each reader throws Error::invalid, at `place`, past a limit. Lines are numbered from the start of the given text.

namespace ogive::data {

enum class HtmlScope : std::uint8_t {
  /// One stem, option or explanation.
  fragment,
  /// A saved page. It has the limits of a file, its classes and ids become `named` spans and its scripts `data` lines,
  /// and its navigation and footer are dropped.
  page,
};

[[nodiscard]] Document read_html(std::string_view html, const Place& place, HtmlScope scope = HtmlScope::fragment);

/// CommonMark with tables, task lists, struck text, TeX maths and the HTML tags that shape text. Other angle brackets,
/// as in "git add <file>", stay text.
[[nodiscard]] Document read_markdown(std::string_view markdown, const Place& place);

/// A line for each one that is not blank. Fenced code is the only markup.
[[nodiscard]] Document read_plain(std::string_view text, const Place& place);

/// Whether text holds tags that mark it up, and not just angle brackets.
[[nodiscard]] bool looks_like_html(std::string_view text);

}  // namespace ogive::data
