#include "ogive/tools/cli/styled_text.hpp"

#include <array>

#include "ogive/data/text/display.hpp"

namespace ogive::tools {

StyledText::StyledText(std::string text, Style style) {
  if (!text.empty()) {
    parts_.push_back({.text = std::move(text), .style = style});
  }
}

StyledText& StyledText::operator+=(const StyledText& more) {
  parts_.insert(parts_.end(), more.parts_.begin(), more.parts_.end());
  return *this;
}

std::string StyledText::rendered(bool colour) const {
  // In the order of Style. The basic colours, whose shades the user's theme has chosen to suit its background.
  constexpr std::array kCodes{"", "1", "1;32", "1;33", "1;31"};
  std::string shown;
  for (const Part& part : parts_) {
    const std::string safe = data::without_controls(part.text);
    shown += colour && part.style != Style::plain
                 ? fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<std::size_t>(part.style)), safe)
                 : safe;
  }
  return shown;
}

}  // namespace ogive::tools
