#include "ogive/data/text/unmarked.hpp"

#include <algorithm>

#include "ogive/data/text/strings.hpp"

namespace ogive::data {

std::string fold_without_code_marks(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    const std::string_view content = trim(line);
    const bool is_fence =
        content.starts_with("```") && content.find('`', content.find_first_not_of('`')) == std::string_view::npos;
    kept += is_fence ? std::string_view() : line;
    text.remove_prefix(line.size());
  }
  std::erase(kept, '`');
  return fold(kept);
}

std::string fold_without_marks(std::string_view text) {
  const std::string folded = fold_without_code_marks(text);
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
