#include "ogive/tools/cli/question_text.hpp"

#include <fmt/core.h>

#include "ogive/data/markup/show_text.hpp"
#include "ogive/data/records/passage_heading.hpp"
#include "ogive/tools/cli/terminal.hpp"

namespace ogive::tools {

std::string for_terminal(const data::Text& text) {
  const std::string readable = data::readable(text);
  std::string_view rest = readable;
  std::string plain;
  for (std::size_t link = rest.find("](data:"); link != std::string_view::npos; link = rest.find("](data:")) {
    const std::size_t start = rest.rfind("![", link);
    const std::size_t end = rest.find(')', link);
    if (start == std::string_view::npos || end == std::string_view::npos) {
      break;
    }
    const std::string_view description = rest.substr(start + 2, link - start - 2);
    plain += fmt::format("{}[image{}{}]", rest.substr(0, start), description.empty() ? "" : ": ", description);
    rest.remove_prefix(end + 1);
  }
  return plain.append(rest);
}

std::string labelled_paragraph(std::string_view label, const data::Text& text) {
  return wrap(for_terminal(text), label.size()).replace(0, label.size(), label);
}

std::string passage_text(const std::optional<data::Passage>& passage) {
  if (!passage || passage->text.empty()) {
    return {};
  }
  return wrap(data::heading_of(*passage)) + "\n" + wrap(for_terminal(passage->text), 2) + "\n";
}

}  // namespace ogive::tools
