#include "ogive/data/text/unmarked.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include <boost/algorithm/string/replace.hpp>

#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/text/unicode.hpp"

namespace ogive::data {
namespace {

using scan::kNowhere;

/// Takes `open`, what follows it and `close` off the front, and returns what stood between them.
std::optional<std::string_view> take_enclosed(std::string_view& text, std::string_view open, char close) {
  const std::array stops{close, close == ']' ? '[' : '('};  // Stopping at the next opening keeps the search linear.
  const std::size_t end =
      text.starts_with(open) ? text.find_first_of(stops.data(), open.size(), stops.size()) : kNowhere;
  if (end == kNowhere || text[end] != close) {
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
  if (trim(text).find('\n') == kNowhere) {
    return std::string(text);
  }
  std::string kept;
  while (!text.empty()) {
    std::string_view line = trim(scan::take_line(text));
    const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
    if (digits > 0 ? line.substr(digits).starts_with(". ") : line.starts_with("- ") || line.starts_with("* ")) {
      line.remove_prefix(digits + 2);
    }
    kept.append(line) += '\n';
  }
  std::erase(kept, '|');
  return kept;
}

/// Takes a picture, "![alt](data:...)", or what stands for one that was left out, "[image: a.png]". Returns its
/// description.
std::optional<std::string_view> take_picture(std::string_view& text) {
  std::string_view rest = text.substr(text.starts_with('!') ? 1 : 0);
  const std::optional<std::string_view> label = take_enclosed(rest, "[", ']');
  if (!label || !(take_enclosed(rest, "(data:", ')') || *label == "image" || label->starts_with("image: "))) {
    return std::nullopt;
  }
  text = rest;
  return image_description(*label);
}

/// Takes the marker of a list's item, and what indents it.
void take_list_marker(std::string_view& text) {
  std::string_view rest = text;
  scan::take_while(rest, [](char c) { return c == ' ' || c == '\t'; });
  const bool numbered = !scan::take_while(rest, scan::is_digit).empty();
  if (numbered ? scan::take(rest, {". "}) : scan::take(rest, {"- ", "* "})) {
    text = rest;
  }
}

/// Takes a backslash, and with it a bracket or command of TeX that only lays out what follows.
void take_tex_layout(std::string_view& text) {
  text.remove_prefix(1);
  std::string_view rest = text;
  const std::string_view command = scan::take_while(rest, scan::is_letter);
  if (scan::is_any(command, {"frac", "sqrt", "text", "mathrm", "mathbf", "mathit", "operatorname", "left", "right"})) {
    text = rest;
  } else if (scan::starts(text, {"(", ")", "[", "]"})) {
    text.remove_prefix(1);
  }
}

/// In Unicode's compatibility form, in which "10⁻³" is "10-3".
std::string on_one_level(std::string_view text) {
  std::string level = in_form(text, UnicodeForm::compatible);
  boost::replace_all(level, "\u2212", "-");
  return level;
}

/// Whether a word's case is part of its meaning: "Co", "pH", "AABB".
bool is_symbol(std::string_view word, bool opens_sentence) {
  if (word.size() <= 2) {
    return !(opens_sentence && (word.size() == 1 || scan::lower(word[0]) != scan::lower(word[1]))) &&
           !scan::is_any(word,
                         {"is", "no", "do", "if", "or", "of", "in", "to", "be", "on", "an", "at", "as", "by", "it"});
  }
  const std::string_view rest = word.substr(1);
  return scan::lower(word[0]) == scan::lower(word[1]) ||
         (std::ranges::any_of(rest, scan::is_upper) && std::ranges::any_of(word, scan::is_lower));
}

}  // namespace

std::string without_code_marks(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const std::string_view line = scan::take_line(text);
    const std::string_view content = trim(line);
    const bool is_fence = content.starts_with("```") && content.find('`', content.find_first_not_of('`')) == kNowhere;
    kept += is_fence ? std::string_view() : line;
  }
  std::erase(kept, '`');
  return kept;
}

std::string fold_without_code_marks(std::string_view text) { return fold(without_code_marks(text)); }

std::string fold_without_marks(std::string_view text) {
  const std::string folded = without_addresses(fold_without_code_marks(without_layout(text)));
  std::string kept;
  for (std::size_t at = 0; at < folded.size(); ++at) {
    if (folded[at] != '_' || (at > 0 && scan::is_word_byte(folded[at - 1]) && scan::is_word_byte(folded[at + 1]))) {
      kept += folded[at];
    }
  }
  return fold(kept);
}

std::string with_pictures_described(std::string_view text) {
  std::string described;
  while (!text.empty()) {
    if (const std::optional<std::string_view> description = take_picture(text)) {
      described += description->empty() ? "" : "[" + std::string(*description) + "]";
    } else {
      described += text.front();
      text.remove_prefix(1);
    }
  }
  return described;
}

std::vector<std::string_view> pictures_in(std::string_view text) {
  std::vector<std::string_view> pictures;
  for (std::size_t at = text.find('['); at != kNowhere; at = text.find('[')) {
    const std::string_view from = text = text.substr(at);
    if (take_picture(text)) {
      const std::string_view picture = from.substr(0, from.size() - text.size());
      pictures.push_back(picture.ends_with(')') ? picture.substr(picture.find("](") + 2) : picture);
    } else {
      text.remove_prefix(1);
    }
  }
  return pictures;
}

std::string unmarked(std::string_view text) {
  const std::string uncoded = text.find('`') == kNowhere ? std::string() : without_code_marks(text);
  text = text.find('`') == kNowhere ? text : uncoded;
  if (text.find('\n') != kNowhere) {
    take_list_marker(text);
  }
  std::string kept;
  kept.reserve(text.size());
  bool in_script = false;  // Between "^(" and ")".
  for (char previous = ' '; !text.empty(); previous = text.data()[-1]) {
    const char c = text.front();
    if (scan::is_word_byte(c) || c == ' ') {
      kept += scan::take_while(text, [](char next) { return scan::is_word_byte(next) || next == ' '; });
    } else if (take_picture(text) || take_enclosed(text, "(http", ')') || scan::take(text, {"\t* "})) {
      kept += ' ';
    } else if (c == '\\') {
      take_tex_layout(text);
    } else if (c == '*') {
      const std::string_view stars = scan::take_while(text, [](char next) { return next == '*'; });
      const bool before_word = !text.empty() && scan::is_word_byte(text.front());
      kept += scan::is_word_byte(previous) == before_word && (before_word || stars.size() == 1) ? stars : "";
    } else if (!scan::is_space(previous) && scan::take(text, {"^(", "_("})) {
      in_script = true;
    } else {
      text.remove_prefix(1);
      if (std::string_view("^_${}|").find(c) == kNowhere && !(c == ')' && std::exchange(in_script, false))) {
        kept += c;
      }
      if (c == '\n') {
        take_list_marker(text);
      }
    }
  }
  return on_one_level(kept);
}

std::string letters_of(std::string_view text) { return without_spaces(fold(unmarked(text))); }

std::string without_spaces(std::string text) {
  std::erase_if(text, scan::is_space);
  return text;
}

bool symbols_differ(std::string_view first, std::string_view second) {
  const std::string one = unmarked(first);
  const std::string other = unmarked(second);
  const auto is_word_letter = [](char c) { return scan::is_word_byte(c) && !scan::is_digit(c); };
  const auto is_between_words = [](char c) { return !scan::is_word_byte(c) || scan::is_digit(c); };
  std::string_view ones = one;
  std::string_view others = other;
  for (bool first_word = true; !ones.empty() && !others.empty(); first_word = false) {
    const std::string_view gap = scan::take_while(ones, is_between_words);
    scan::take_while(others, is_between_words);
    const std::string_view word = scan::take_while(ones, is_word_letter);
    const std::string_view counterpart = scan::take_while(others, is_word_letter);
    if (word != counterpart && scan::equals(word, counterpart)) {
      const bool opens =
          (first_word || gap.find_first_of(".?!\n") != kNowhere) && word.substr(1) == counterpart.substr(1);
      if (is_symbol(word, opens) || is_symbol(counterpart, opens)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace ogive::data
