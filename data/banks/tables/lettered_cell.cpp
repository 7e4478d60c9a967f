#include "ogive/data/banks/tables/lettered_cell.hpp"

#include <string>

#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

/// Where the label next stands at the cell's start or after one of `openers`.
std::size_t find_label(std::string_view cell, std::size_t from, const std::string& label, std::string_view openers) {
  for (std::size_t at = cell.find(label, from); at != scan::kNowhere; at = cell.find(label, at + 1)) {
    const std::size_t before = at == 0           ? scan::kNowhere
                               : openers == "\n" ? cell.find_last_not_of(" \t", at - 1)
                                                 : at - 1;
    if (before == scan::kNowhere || openers.find(cell[before]) != scan::kNowhere) {
      return at;
    }
  }
  return scan::kNowhere;
}

/// `label` is the first option's, such as "(a)".
LetteredCell split_at_labels(std::string_view cell, std::string label, std::string_view openers) {
  char& letter = label[label.front() == '(' ? 1 : 0];
  std::size_t at = find_label(cell, 0, label, openers);
  LetteredCell parts{.lead = trim(cell.substr(0, at))};
  while (at != scan::kNowhere) {
    const std::size_t start = at + label.size();
    at = scan::is_letter(++letter) ? find_label(cell, start, label, openers) : scan::kNowhere;
    std::string_view option = trim(cell.substr(start, at - start));
    if (at != scan::kNowhere && openers != "\n") {
      scan::take_end(option, {"|", ";", ","});
    }
    parts.options.push_back(option);
  }
  return parts;
}

}  // namespace

std::optional<LetteredCell> split_lettered(std::string_view cell) {
  for (const char* label : {"A.", "A)", "(A)", "A:", "A、", "A．", "a.", "a)", "(a)"}) {
    if (LetteredCell by_line = split_at_labels(cell, label, "\n"); by_line.options.size() >= 2) {
      return by_line;
    }
    // Within a line, a label needs its space: "A.D." is none.
    LetteredCell within =
        split_at_labels(cell, label + std::string(label[1] == '.' || label[1] == ':' ? " " : ""), "\n\t |;,");
    if (within.options.size() >= 2) {
      return within;
    }
  }
  return std::nullopt;
}

}  // namespace ogive::data
