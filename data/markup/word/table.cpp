#include "ogive/data/markup/word/table.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "ogive/data/text/scan.hpp"

namespace ogive::data::word {
namespace {

void append_line(Line& line, std::string_view separator, Line tail) {
  line.text += separator;
  for (Span& span : tail.spans) {
    span.begin += static_cast<std::uint32_t>(line.text.size());
    span.end += static_cast<std::uint32_t>(line.text.size());
    line.spans.push_back(std::move(span));
  }
  line.text += tail.text;
}

/// A cell of data is one plain paragraph, perhaps broken once to fit.
bool holds_paragraphs(const Cell& cell) {
  return cell.lines.size() > 2 || std::ranges::any_of(cell.lines, [&](const Line& line) {
           return !line.marker.empty() || line.box != Line::Box::none || line.folded || line.is_row() ||
                  line.number != cell.lines.front().number;
         });
}

/// Whether a cell holds only a number or a letter such as "12." or "(b)", which belongs to the next cell.
bool is_label(const Cell& cell) {
  if (cell.lines.size() != 1) {
    return false;
  }
  const std::string& text = cell.lines.front().text;
  return text.empty() ||
         (text.size() <= 5 && cell.lines.front().marker.empty() && (text.ends_with('.') || text.ends_with(')')));
}

void write_paragraphs(TableRow& row, Document& document) {
  bool after_label = false;
  for (Cell& cell : row) {
    const bool joins = after_label && !cell.lines.empty() && cell.lines.front().marker.empty();
    after_label = !joins && is_label(cell);
    if (joins) {
      append_line(document.back(), document.back().text.empty() ? "" : " ", std::move(cell.lines.front()));
    }
    std::move(cell.lines.begin() + (joins ? 1 : 0), cell.lines.end(), std::back_inserter(document));
  }
}

/// Options are often set in a grid, which may be read across or down.
bool sort_if_options(Document& lines) {
  const auto letter = [](const Line& line) {
    std::string_view text = line.text;
    scan::take(text, {"("});
    return text.size() > 1 && scan::is_letter(text[0]) && (text[1] == '.' || text[1] == ')') ? scan::lower(text[0])
                                                                                             : '\0';
  };
  std::string letters;
  std::ranges::transform(lines, std::back_inserter(letters), letter);
  std::ranges::sort(letters);
  if (letters.size() < 2 || !std::string_view("abcdefghijklmnopqrstuvwxyz").starts_with(letters)) {
    return false;
  }
  std::ranges::sort(lines, {}, letter);
  return true;
}

void write_row(TableRow& cells, Document& document) {
  Line row{.kind = Line::Kind::row};
  std::size_t tabs = 0;
  for (Cell& cell : cells) {
    row.text.append(std::exchange(tabs, cell.columns), '\t');
    for (Line& line : cell.lines) {
      std::ranges::replace(line.text, '\t', ' ');
      row.number = row.number == 0 ? line.number : row.number;
      const std::string_view separator = &line == cell.lines.data() ? "" : " ";
      append_line(row, separator, std::move(line));
    }
  }
  if (row.number != 0) {
    document.push_back(std::move(row));
  }
}

}  // namespace

void write_table(std::vector<TableRow> rows, Document& document) {
  const bool is_layout =
      std::ranges::all_of(rows, [](const TableRow& row) { return row.size() < 2; }) ||
      std::ranges::any_of(rows, [](const TableRow& row) { return std::ranges::any_of(row, holds_paragraphs); });
  Document paragraphs;
  for (TableRow row : rows) {
    write_paragraphs(row, paragraphs);
  }
  if (sort_if_options(paragraphs) || is_layout) {
    std::ranges::move(paragraphs, std::back_inserter(document));
    return;
  }
  for (TableRow& row : rows) {
    write_row(row, document);
  }
}

}  // namespace ogive::data::word
