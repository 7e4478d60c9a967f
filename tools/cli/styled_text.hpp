#pragma once

#include <string>
#include <vector>

#include <fmt/format.h>

namespace ogive::tools {

enum class Style { plain, heading, good, warning, bad };

/// Text for people, with the style of each part kept beside it. No character in a string can ask for a style, so
/// nothing that a user wrote can.
class StyledText {
 public:
  StyledText() = default;
  StyledText(const char* text) : StyledText(std::string(text)) {}
  StyledText(std::string text, Style style = Style::plain);

  StyledText& operator+=(const StyledText& more);
  friend StyledText operator+(StyledText text, const StyledText& more) {
    text += more;
    return text;
  }

  [[nodiscard]] bool empty() const { return parts_.empty(); }

  /// What to send to a terminal. The text's own control characters, which could drive it, become U+FFFD.
  [[nodiscard]] std::string rendered(bool colour) const;

 private:
  struct Part {
    std::string text;
    Style style = Style::plain;
  };
  std::vector<Part> parts_;
};

}  // namespace ogive::tools

/// Formatted into a string, it loses its styles.
template <>
struct fmt::formatter<ogive::tools::StyledText> : fmt::formatter<std::string_view> {
  auto format(const ogive::tools::StyledText& text, fmt::format_context& context) const {
    return fmt::formatter<std::string_view>::format(text.rendered(false), context);
  }
};
