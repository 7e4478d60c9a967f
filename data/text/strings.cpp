#include "ogive/data/text/strings.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/unicode.hpp"

namespace ogive::data {
namespace {

/// Levenshtein distance.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replaced = diagonal + (letter == to[column - 1] ? 0 : 1);
      diagonal = row[column];
      row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\u00a0";
  while (!text.empty() && (scan::is_space(text.front()) || text.starts_with(kNoBreakSpace))) {
    text.remove_prefix(scan::is_space(text.front()) ? 1 : kNoBreakSpace.size());
  }
  while (!text.empty() && (scan::is_space(text.back()) || text.ends_with(kNoBreakSpace))) {
    text.remove_suffix(scan::is_space(text.back()) ? 1 : kNoBreakSpace.size());
  }
  return text;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    if (const std::string_view part = trim(text.substr(start, end - start)); !part.empty()) {
      parts.emplace_back(part);
    }
    start = end + 1;
  }
  return parts;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string fold(std::string_view text) {
  const std::string mapped = in_form(text, UnicodeForm::caseless);
  std::string folded;
  for (const char c : trim(mapped)) {
    if (!scan::is_space(c)) {
      folded += scan::lower(c);
    } else if (folded.back() != ' ') {
      folded += ' ';
    }
  }
  return folded;
}

std::string composed(std::string_view id) { return in_form(id, UnicodeForm::composed); }

std::optional<std::string> nearest_spelling(std::string_view text, std::span<const std::string> candidates) {
  constexpr std::size_t kComparedBytes = 200;  // The distance is quadratic in the length.
  const std::string typed = fold(text).substr(0, kComparedBytes);
  std::optional<std::string> nearest;
  std::size_t least = std::max<std::size_t>(2, typed.size() / 2) + 1;
  for (const std::string& candidate : candidates) {
    const std::string folded = fold(candidate).substr(0, kComparedBytes);
    const bool shortened = typed.size() >= 4 && folded.find(typed) != std::string::npos;
    const std::size_t distance = std::min(edit_distance(typed, folded), shortened ? 2 : least);
    if (distance < least && distance < std::max(typed.size(), folded.size())) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string suggest(std::string_view text, std::span<const std::string> candidates) {
  const std::optional<std::string> nearest = nearest_spelling(text, candidates);
  return nearest ? fmt::format(". Did you mean \"{}\"?", *nearest) : ".";
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

}  // namespace ogive::data
