#include <algorithm>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "ogive/data/banks/formats/formats.hpp"
#include "ogive/data/markup/text_writer.hpp"
#include "ogive/data/tables/delimited.hpp"
#include "ogive/data/text/strings.hpp"

// The file of Blackboard's "Upload Questions": a question to a row, with no header and its kind in the first cell.

namespace ogive::data {
namespace {

std::string_view other_blackboard_kind(std::string_view code) {
  static const std::map<std::string_view, std::string_view> kNames{
      {"ESS", "essay"},
      {"SR", "short response"},
      {"FIB", "fill in the blank"},
      {"FIB_PLUS", "fill in several blanks"},
      {"MAT", "matching"},
      {"ORD", "ordering"},
      {"NUM", "numerical"},
      {"FIL", "file response"},
      {"OP", "opinion"},
      {"JUMBLED_SENTENCE", "jumbled sentence"},
      {"QUIZ_BOWL", "quiz bowl"},
  };
  const auto found = std::ranges::find_if(kNames, [code](const auto& kind) { return scan::equals(code, kind.first); });
  return found == kNames.end() ? "" : found->second;
}

bool is_blackboard_verdict(std::string_view cell) { return scan::is_any(cell, {"correct", "incorrect"}); }

/// A spreadsheet quotes a cell only for a reason, unless it quotes them all. So in `MC⇥Which is a string?⇥"5"` the
/// quotes are the author's.
std::string_view with_own_quotes(std::string_view cell, std::string_view file_text) {
  const bool inside = std::less()(file_text.data(), cell.data()) &&
                      std::less()(cell.data() + cell.size(), file_text.data() + file_text.size());
  const std::string_view wider = inside ? std::string_view(cell.data() - 1, cell.size() + 2) : cell;
  return wider.starts_with('"') && wider.ends_with('"') && !file_text.starts_with('"') &&
                 cell.find_first_of(",;\t") == scan::kNowhere
             ? wider
             : cell;
}

void read_blackboard_row(const Row& row, std::string_view file_text, QuestionList& list) {
  TextWriter writer(list.problems, {list.file, row.line});
  const auto text_of = [&](Column column) { return writer.from("", with_own_quotes(row[column], file_text)); };
  if (const std::string_view kind = other_blackboard_kind(row[0]); !kind.empty()) {
    return list.skip_kind(row.line, {.text = {std::string(row[1])}}, kind);
  }
  if (!scan::is_any(row[0], {"MC", "MA", "TF"})) {
    return list.problems.fault(
        {list.file, row.line},
        fmt::format("the row opens with {}, not with a kind of question such as MC, MA or TF and a tab.",
                    in_quotes(row[0])));
  }
  Item item{.text = text_of(1)};
  Column column = 2;
  if (scan::equals(row[0], "TF")) {
    if (!scan::is_any(row[column], {"true", "false"})) {
      return list.fault(row.line, item, fmt::format("has {} where true or false must stand.", in_quotes(row[column])));
    }
    add_option(item, {.text = {"True"}}, scan::equals(row[column], "true"));
    add_option(item, {.text = {"False"}}, scan::equals(row[column], "false"));
    ++column;
  }
  for (; column < row.cells.size(); column += 2) {
    if (row[column].empty() && !scan::equals(row[column + 1], "correct") &&
        (row[column + 1].empty() || is_blackboard_verdict(row[column + 1]))) {
      continue;  // A template's unused cells.
    }
    if (scan::equals(row[0], "TF")) {
      list.warn(row.line, item, "has more cells after true or false, which were not read.");
      break;
    }
    if (row[column].empty() || !is_blackboard_verdict(row[column + 1])) {
      return list.fault(row.line, item,
                        fmt::format("has {} and {} where an option and correct or incorrect must stand.",
                                    in_quotes(row[column]), in_quotes(row[column + 1])));
    }
    add_option(item, {.text = text_of(column)}, scan::equals(row[column + 1], "correct"));
  }
  if (scan::equals(row[0], "MC") && item.key.size() > 1) {
    list.warn(row.line, item, kSeveralRightOptions);
  }
  list.add(row.line, std::move(item));
}

}  // namespace

bool looks_like_blackboard(scan::Lines lines) {
  const auto is_other_kind = [](const scan::Line& line) {
    const std::size_t tab = line.text.find('\t');
    return line.text.empty() || (tab != scan::kNowhere && !other_blackboard_kind(line.text.substr(0, tab)).empty());
  };
  // The last of the opening lines may be cut short. One row alone could be a table's header.
  if (lines.size() > 2 && !lines[0].text.empty() && std::all_of(lines.begin(), lines.end() - 1, is_other_kind)) {
    return true;
  }
  return std::ranges::any_of(lines, [](const scan::Line& line) {
    const std::size_t tab = line.text.substr(0, 8).find('\t');
    const std::string code = tab == scan::kNowhere ? "" : scan::squeeze(line.text.substr(0, tab));
    if (!scan::is_any(code, {"mc", "ma", "tf"})) {
      return false;
    }
    const std::vector<std::string> cells = split(line.text, '\t');
    return code == "tf" ? cells.size() == 3 && scan::is_any(scan::squeeze(cells[2]), {"true", "false"})
                        : cells.size() > 3 && is_blackboard_verdict(scan::squeeze(cells[3]));
  });
}

void read_blackboard(const InputFile& file, QuestionList& list) {
  const std::string text = decode_text(file);
  RowScanner rows(file.name, text, '\t');
  while (const Row* row = rows.next()) {
    read_blackboard_row(*row, text, list);
  }
}

}  // namespace ogive::data
