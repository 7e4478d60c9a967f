#include "ogive/data/banks/tables/part_columns.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/banks/json/json_parts.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/records/typed_answer.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

/// The entries of a cell, one to a line or with ; or | between them.
std::vector<std::string> entries_of_cell(std::string_view cell) {
  return holds(cell, '\n') ? split(cell, '\n') : split_list(cell);
}

/// One for each option: from "yes, no, yes", "TFT", or the ticks. Empty if there are not that many.
std::vector<bool> truths_of(const AnswerCells& cells) {
  std::vector<bool> truths;
  for (const std::string& word : split_sequence(cells.key)) {
    if (const std::optional<bool> truth = parse_yes_no(word)) {
      truths.push_back(*truth);
    } else {
      return {};
    }
  }
  while (cells.key.empty() && !cells.ticked.empty() && truths.size() < std::min(cells.options.size(), kMostOptions)) {
    truths.push_back(cells.ticked.contains(truths.size()));
  }
  return truths.size() == cells.options.size() ? truths : std::vector<bool>();
}

/// The options, or without any the entries of the key's cell.
std::vector<Text> listed_texts(const AnswerCells& cells) {
  return cells.options.empty()
             ? vector_of(entries_of_cell(cells.key), [](const std::string& text) { return Text{text}; })
             : cells.options;
}

PartsDraft read_ordering_cells(const AnswerCells& cells) {
  if (cells.key.empty() || cells.options.empty()) {
    return draft_of_ordering(listed_texts(cells));
  }
  if (std::optional<PartsDraft> draft = ordering_by_key(cells.options, split_sequence(cells.key))) {
    return std::move(*draft);
  }
  throw BadParts::flawed(
      fmt::format("has the key {}, which does not list its entries in an order.", in_quotes(cells.key)));
}

PartsDraft read_statement_cells(const AnswerCells& cells) {
  const std::vector<bool> truths = truths_of(cells);
  if (truths.empty()) {
    throw BadParts::flawed("needs its statements as options, and a key with yes or no for each.");
  }
  PartsDraft draft;
  for (const bool truth : truths) {
    draft.parts.push_back(draft_of_statement(cells.options[draft.parts.size()], truth));
  }
  return draft;
}

Column take_beside(Column kind, Table& table, const char* meaning, std::string_view spellings) {
  return kind == kNoColumn ? kNoColumn : table.header().take(meaning, spellings);
}

}  // namespace

PartColumns::PartColumns(Table& table, Column kind)
    : table_(table),
      kind_(kind),
      parts_(take_beside(kind, table, "parts", "parts")),
      tolerance_(
          take_beside(kind, table, "tolerance", "tolerance margin errormargin marginoferror toleranz tolerancia")),
      unit_(take_beside(kind, table, "unit", "answerunit unitofanswer")),
      match_case_(take_beside(kind, table, "whether case matters", "matchcase casesensitive usecase")) {}

std::optional<WrittenKind> PartColumns::kind_of(const Row& row, const AnswerCells& cells) const {
  const std::optional<WrittenKind> kind = written_kind(row[kind_]);
  if (!kind || !row[parts_].empty() || cells.options.size() < 2) {
    return kind;
  }
  const bool is_keyed = !cells.key.empty() || !cells.ticked.empty();
  const bool is_choice = kind == WrittenKind::statements ? truths_of(cells).empty() && Choice::parse(cells.key)
                         : kind == WrittenKind::ordering ? is_keyed && split_sequence(cells.key).size() < 2
                                                         : is_keyed;
  return is_choice ? std::nullopt : kind;
}

PartsDraft PartColumns::read_typed(const Row& row, WrittenKind kind, const AnswerCells& cells, const Text& stem) const {
  std::vector<std::string> answers = entries_of_cell(kind == WrittenKind::number ? cells.value : cells.key);
  // Some sites list what they accept as options. Under "text" or "number", those are a choice that lacks its key.
  if (answers.empty() && kind != WrittenKind::number && !spells(row[kind_], "text")) {
    answers = vector_of(cells.options, &Text::source);
  }
  if (kind == WrittenKind::number) {
    const auto read = [&](const std::string& text) {
      return number_answer(text, row[tolerance_], table_.decimal_mark());
    };
    PartsDraft draft = draft_of_one({.kind = PartKind::number, .answers = vector_of(answers, read)});
    if (table_.decimal_mark() == ',' && !holds(cells.value, ',') && numbers_meant(cells.value).size() > 1) {
      draft.warnings.push_back(
          fmt::format("has the key {}, whose point was taken as a decimal one.", in_quotes(cells.value)));
    }
    return draft;
  }
  PartsDraft draft = kind == WrittenKind::blanks ? draft_of_filling(stem, answers) : draft_of_filling({}, answers);
  draft.kind = kind == WrittenKind::blanks ? QuestionKind::blanks : QuestionKind::text;
  const std::optional<bool> match_case = row[match_case_].empty() ? false : parse_yes_no(row[match_case_]);
  if (!match_case) {
    table_.reject(row, match_case_, "yes or no");
  }
  for (DraftPart& part : draft.parts) {
    part.match_case = *match_case;
  }
  return draft;
}

PartsDraft PartColumns::read(const Row& row, WrittenKind kind, const AnswerCells& cells, Item& item) const {
  add_unit(item, row[unit_]);
  if (!row[parts_].empty()) {
    PartsDraft draft = parse_json_parts(row[parts_], kind, item.text);
    if (!cells.key.empty()) {
      draft.warnings.emplace_back("has both parts and a key, so the key was not read.");
    }
    return draft;
  }
  return kind == WrittenKind::ordering     ? read_ordering_cells(cells)
         : kind == WrittenKind::matching   ? draft_of_matching(vector_of(listed_texts(cells), split_pair))
         : kind == WrittenKind::statements ? read_statement_cells(cells)
                                           : read_typed(row, kind, cells, item.text);
}

std::string key_cell_of_parts(const Item& item) {
  if (item.kind != QuestionKind::number && item.kind != QuestionKind::text) {
    return {};
  }
  const Part& part = item.parts.at(0);
  const bool is_plain = std::ranges::all_of(part.accepted, [](const Accepted& accepted) {
    return accepted == Accepted{accepted.answer, accepted.tolerance} &&
           std::ranges::all_of(accepted.answer, [](unsigned char c) { return c >= ' '; });
  });
  if (!is_plain || part.match_case || !part.prompt.empty()) {
    return {};
  }
  return join_list(vector_of(part.accepted, [](const Accepted& accepted) {
    return accepted.tolerance > 0 ? fmt::format("{} ± {}", accepted.answer, accepted.tolerance) : accepted.answer;
  }));
}

}  // namespace ogive::data
