#include <algorithm>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "ogive/data/banks/formats/formats.hpp"
#include "ogive/data/banks/parts/written_answers.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/text_writer.hpp"
#include "ogive/data/tables/delimited.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/vectors.hpp"

// The file of Blackboard's "Upload Questions": a question to a row, with no header and its kind in the first cell.

namespace ogive::data {
namespace {

std::string_view other_blackboard_kind(std::string_view code) {
  static const std::map<std::string_view, std::string_view> kNames{
      {"ESS", "essay"},  {"SR", "short response"},   {"FIL", "file response"},
      {"OP", "opinion"}, {"QUIZ_BOWL", "quiz bowl"},
  };
  const auto found = std::ranges::find_if(kNames, [code](const auto& kind) { return scan::equals(code, kind.first); });
  return found == kNames.end() ? "" : found->second;
}

bool is_blackboard_code_of_parts(std::string_view code) {
  return scan::is_any(code, {"FIB", "FIB_PLUS", "MAT", "ORD", "NUM", "JUMBLED_SENTENCE"});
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

/// Each name is followed by its answers and an empty cell.
PartsDraft read_blackboard_blanks(const std::vector<std::string>& cells) {
  PartsDraft draft;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    std::string_view name = cells[at];
    if (!name.empty() && (at == 0 || cells[at - 1].empty())) {
      scan::take(name, {"["});
      scan::take_end(name, {"]"});
      draft.parts.push_back({.gap_name = std::string(name)});
    } else if (!name.empty()) {
      draft.parts.back().answers.push_back({.text = {cells[at]}});
    }
  }
  return draft;
}

/// Each choice is followed by the names of the gaps that it fills, and an empty cell.
PartsDraft read_blackboard_jumble(const std::vector<std::string>& cells, const Text& stem, TextWriter& writer) {
  std::vector<Text> choices;
  std::vector<std::pair<std::string, Text>> gaps;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (at > 0 && !cells[at - 1].empty() && holds(stem.source, '[' + cells[at] + ']') && !cells[at].empty()) {
      gaps.emplace_back(cells[at], choices.back());
    } else if (!cells[at].empty()) {
      choices.push_back(writer.from("", cells[at]));
    }
  }
  check_part_count(gaps.size());
  PartsDraft draft;
  for (const auto& [name, right] : gaps) {
    draft.parts.emplace_back(draft_of_pick(choices, right)).gap_name = name;
  }
  return draft;
}

/// `cells` are those after the stem.
PartsDraft read_blackboard_parts(std::string_view code, std::vector<std::string> cells, const Text& stem,
                                 TextWriter& writer) {
  while (!cells.empty() && cells.back().empty()) {
    cells.pop_back();
  }
  if (scan::equals(code, "FIB_PLUS")) {
    return read_blackboard_blanks(cells);
  }
  if (scan::equals(code, "JUMBLED_SENTENCE")) {
    return read_blackboard_jumble(cells, stem, writer);
  }
  if (scan::equals(code, "NUM")) {
    if (cells.empty() || cells.size() > 2) {
      throw BadParts::flawed("must have a number after its text, and at most a tolerance after that.");
    }
    return draft_of_one(
        {.kind = PartKind::number, .answers = {number_answer(cells[0], cells.size() > 1 ? cells[1] : "")}});
  }
  if (scan::equals(code, "MAT")) {
    if (cells.size() % 2 != 0) {
      throw BadParts::flawed(fmt::format("has nothing to match with {}.", in_quotes(cells.back())));
    }
    std::vector<MatchingPair> pairs(cells.size() / 2);
    for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
      pairs[pair] = {writer.from("", cells[2 * pair]), writer.from("", cells[2 * pair + 1])};
    }
    return draft_of_matching(pairs);
  }
  std::erase(cells, "");
  if (scan::equals(code, "ORD")) {
    return draft_of_ordering(vector_of(cells, [&](const std::string& cell) { return writer.from("", cell); }));
  }
  return draft_of_one({.answers = vector_of(cells, [](const std::string& cell) { return DraftAnswer{{cell}}; })});
}

void read_blackboard_row(const Row& row, std::string_view file_text, QuestionList& list) {
  TextWriter writer(list.problems, {list.file, row.line});
  const auto text_of = [&](Column column) { return writer.from("", with_own_quotes(row[column], file_text)); };
  if (const std::string_view kind = other_blackboard_kind(row[0]); !kind.empty()) {
    return list.skip_kind(row.line, {.text = {std::string(row[1])}}, kind);
  }
  if (is_blackboard_code_of_parts(row[0])) {
    const std::span cells = std::span(row.cells).subspan(std::min<std::size_t>(2, row.cells.size()));
    const auto as_written = [&](std::string_view cell) {
      return std::string(cell.empty() || scan::equals(row[0], "NUM") ? cell : with_own_quotes(cell, file_text));
    };
    list.add_parts(row.line, {.text = text_of(1)}, [&](Item& item) {
      return read_blackboard_parts(row[0], vector_of(cells, as_written), item.text, writer);
    });
    return;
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
    std::string_view code = tab == scan::kNowhere ? "" : line.text.substr(0, tab);
    scan::take(code, {"\""});
    scan::take_end(code, {"\""});
    return line.text.empty() || !other_blackboard_kind(code).empty() || is_blackboard_code_of_parts(code);
  };
  // The last of the opening lines may be cut short. One row alone could be a table's header, unless it holds a
  // sentence.
  if (!lines.empty() && !lines[0].text.empty() && is_other_kind(lines[0]) &&
      (lines.size() > 2 || lines[0].text.find_first_of("?.:") != scan::kNowhere) &&
      std::all_of(lines.begin(), lines.end() - 1, is_other_kind)) {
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
