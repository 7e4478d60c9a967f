#include "ogive/data/text/unmarked.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

constexpr std::size_t kAbsent = std::string_view::npos;

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
  text.remove_prefix(line.size());
  return line;
}

/// Takes `open`, what follows it and `close` off the front, and returns what stood between them.
std::optional<std::string_view> take_enclosed(std::string_view& text, std::string_view open, char close) {
  const std::array stops{close, close == ']' ? '[' : '('};  // Stopping at the next opening keeps the search linear.
  const std::size_t end =
      text.starts_with(open) ? text.find_first_of(stops.data(), open.size(), stops.size()) : kAbsent;
  if (end == kAbsent || text[end] != close) {
    return std::nullopt;
  }
  const std::string_view inside = text.substr(open.size(), end - open.size());
  text.remove_prefix(end + 1);
  return inside;
}

/// From "image: a cell, https://...". A file's name is no description.
std::string_view image_description(std::string_view label) {
  if (label == "image" || label.starts_with("image: http")) {
    return {};
  }
  if (label.starts_with("image: ")) {
    label = label.substr(0, label.find(", http")).substr(std::string_view("image: ").size());
  }
  constexpr std::array kEndings{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp"};
  return std::ranges::any_of(kEndings, [&](const char* ending) { return label.ends_with(ending); }) ? "" : label;
}

/// Moodle prints an image as its description in brackets, and a link as its words alone.
std::string without_addresses(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    if (text.starts_with("![")) {
      text.remove_prefix(1);
    }
    if (const std::optional<std::string_view> label = take_enclosed(text, "[", ']')) {
      const bool is_embedded = take_enclosed(text, "(data:", ')').has_value();
      const std::string_view description = image_description(*label);
      kept += description.empty() && (is_embedded || !label->empty()) ? "" : "[" + std::string(description) + "]";
    } else if (!take_enclosed(text, "(http", ')')) {
      kept += text.front();
      text.remove_prefix(1);
    }
  }
  return kept;
}

/// Without the bullets and numbers of lists and the bars of tables, which take several lines.
std::string without_layout(std::string_view text) {
  if (trim(text).find('\n') == kAbsent) {
    return std::string(text);
  }
  std::string kept;
  while (!text.empty()) {
    std::string_view line = trim(take_line(text));
    const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
    if (digits > 0 ? line.substr(digits).starts_with(". ") : line.starts_with("- ") || line.starts_with("* ")) {
      line.remove_prefix(digits + 2);
    }
    kept.append(line) += '\n';
  }
  std::erase(kept, '|');
  return kept;
}

}  // namespace

std::string fold_without_code_marks(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    const std::string_view content = trim(line);
    const bool is_fence = content.starts_with("```") && content.find('`', content.find_first_not_of('`')) == kAbsent;
    kept += is_fence ? std::string_view() : line;
  }
  std::erase(kept, '`');
  return fold(kept);
}

std::string fold_without_marks(std::string_view text) {
  const std::string folded = without_addresses(fold_without_code_marks(without_layout(text)));
  const auto is_in_word = [](unsigned char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c >= 0x80; };
  std::string kept;
  for (std::size_t at = 0; at < folded.size(); ++at) {
    if (folded[at] != '_' || (at > 0 && is_in_word(static_cast<unsigned char>(folded[at - 1])) &&
                              is_in_word(static_cast<unsigned char>(folded[at + 1])))) {
      kept += folded[at];
    }
  }
  return fold(kept);
}

}  // namespace ogive::data
