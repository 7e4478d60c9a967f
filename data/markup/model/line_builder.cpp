#include "ogive/data/markup/model/line_builder.hpp"

#include <algorithm>
#include <array>

#include <boost/algorithm/string/replace.hpp>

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
  return boost::replace_all_copy(std::string(text), "\u00a0", " ");
}

std::string on_one_line(std::string_view text) {
  std::string line = with_plain_spaces(text);
  std::ranges::replace_if(line, scan::is_space, ' ');
  return line;
}

std::string list_number(long number, char style) {
  constexpr std::array kHundreds{"", "C", "CC", "CCC", "CD", "D", "DC", "DCC", "DCCC", "CM"};
  constexpr std::array kTens{"", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC"};
  constexpr std::array kOnes{"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"};
  if (!scan::is_letter(style) || number < 1 || number >= 4000) {
    return std::to_string(number);
  }
  std::string text;
  if (scan::lower(style) == 'a') {
    for (; number > 0; number = (number - 1) / 26) {
      text.insert(0, 1, static_cast<char>('A' + (number - 1) % 26));
    }
  } else {
    text =
        std::string(number / 1000, 'M') + kHundreds[number / 100 % 10] + kTens[number / 10 % 10] + kOnes[number % 10];
  }
  if (scan::is_lower(style)) {
    std::ranges::transform(text, text.begin(), scan::lower);
  }
  return text;
}

}  // namespace ogive::data
