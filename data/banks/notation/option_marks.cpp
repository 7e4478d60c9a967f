#include "ogive/data/banks/notation/option_marks.hpp"

#include "ogive/data/banks/notation/written_key.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {

std::optional<OptionLabel> take_option_label(std::string_view& text) {
  std::string_view rest = text;
  scan::take(rest, {"Option ", "Choice "});
  const bool opened = scan::take(rest, {"(", "[", "（"});
  const bool small = !rest.empty() && scan::is_lower(rest.front());
  const std::optional<std::size_t> option = take_option_letter(rest);
  const bool spaced = rest.size() == 1 || (rest.size() > 1 && scan::is_space(rest[1]));
  const bool closed =
      scan::take(rest, {").", ".)", ")", "]", "）"}) ||
      (!opened && (scan::take(rest, {"、", "．", "：", "\t", " - ", " – ", " )", " . "}) ||
                   ((spaced || !small) && scan::take(rest, {"."})) || (spaced && scan::take(rest, {":", "-", ">"}))));
  if (!option || !(closed || (!opened && !small && rest.empty()))) {
    return std::nullopt;
  }
  text = trim(rest);
  return OptionLabel{*option, small};
}

void drop_option_labels(std::span<Option> options) {
  std::vector<std::string> texts;
  for (const Option& option : options) {
    std::string_view text = option.text.source;
    take_bullet(text);
    if (const std::optional<OptionLabel> label = take_option_label(text);
        !label || label->option != texts.size() || text.empty()) {
      return;
    }
    texts.emplace_back(text);
  }
  for (std::size_t option = 0; option < texts.size(); ++option) {
    options[option].text.source = std::move(texts[option]);
  }
}

bool take_bullet(std::string_view& text) { return scan::take(text, {"•", "- ", "* ", "◦", "▪", "●", "○", "· ", "– "}); }

bool take_tick(std::string_view& text) { return scan::take(text, {"✔\ufe0f", "✓", "✔", "✅", "√ "}); }

bool take_closing_tick(std::string_view& text) {
  return scan::take_end(text, {"✔\ufe0f", "✓", "✔", "✅", "☑\ufe0f", "(correct)", "[correct]", "(correct answer)",
                               "[correct answer]", "(right answer)", "(answer)", "<-- correct", "<- correct",
                               "← correct", "← correct answer", " - correct answer", "(correcta)", "(richtig)"});
}

bool take_most_voted(std::string_view& text) {
  // Only in the site's own capitals: an option may well end with the words "most voted".
  return (text.ends_with("Most Voted") || text.ends_with("(Most Voted)") || text.ends_with("[Most Voted]")) &&
         scan::take_end(text, {"Most Voted", "(Most Voted)", "[Most Voted]"});
}

Choice take_most_voted(std::span<Option> options) {
  return options_where(options.size(), [&](std::size_t option) {
    std::string& text = options[option].text.source;
    std::string_view rest = trim(text);
    const bool marked = take_most_voted(rest);
    if (marked) {
      text = std::string(rest);
    }
    return marked;
  });
}

}  // namespace ogive::data
