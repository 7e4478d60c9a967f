#include "ogive/data/markup/model/line_builder.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "ogive/data/markup/model/tex.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {

void append_script(Line& line, std::string_view text, Script script) {
  constexpr std::size_t kLongest = 60;  // More is small print, and no index.
  const std::string_view core = trim(text);
  if (core.empty() || core.size() > kLongest ||
      (script == Script::super && scan::is_any(core, {"st", "nd", "rd", "th", "®", "™", "©", "°", "*", "†", "′"}))) {
    line.text += text;
    return;
  }
  const auto before = static_cast<std::size_t>(core.data() - text.data());
  line.text += text.substr(0, before);
  if (const std::optional<std::string> characters = script_characters(core, script)) {
    line.text += *characters;
  } else {
    line.append(script_tex(text_to_tex(core), script), {Span::Kind::maths});
  }
  line.text += text.substr(before + core.size());
}

std::string with_plain_spaces(std::string_view text) {
  std::string spaced;
  for (std::size_t at = text.find("\u00a0"); at != scan::kNowhere; at = text.find("\u00a0")) {
    spaced.append(text.substr(0, at)) += ' ';
    text.remove_prefix(at + 2);
  }
  spaced += text;
  return spaced;
}

std::string on_one_line(std::string_view text) {
  std::string line = with_plain_spaces(text);
  std::ranges::replace_if(line, scan::is_space, ' ');
  return line;
}

std::string list_number(long number, char style) {
  constexpr std::array<std::pair<long, std::string_view>, 13> kNumerals{{{1000, "M"},
                                                                         {900, "CM"},
                                                                         {500, "D"},
                                                                         {400, "CD"},
                                                                         {100, "C"},
                                                                         {90, "XC"},
                                                                         {50, "L"},
                                                                         {40, "XL"},
                                                                         {10, "X"},
                                                                         {9, "IX"},
                                                                         {5, "V"},
                                                                         {4, "IV"},
                                                                         {1, "I"}}};
  if (!scan::is_letter(style) || number < 1 || number >= 4000) {
    return std::to_string(number);
  }
  std::string text;
  if (scan::lower(style) == 'a') {
    for (; number > 0; number = (number - 1) / 26) {
      text.insert(0, 1, static_cast<char>('A' + (number - 1) % 26));
    }
  }
  for (const auto& [value, numeral] : kNumerals) {
    for (; number >= value; number -= value) {
      text += numeral;
    }
  }
  if (scan::is_lower(style)) {
    std::ranges::transform(text, text.begin(), scan::lower);
  }
  return text;
}

}  // namespace ogive::data
