#include "ogive/data/tables/frame.hpp"

#include <algorithm>
#include <utility>

#include "ogive/data/error.hpp"
#include "ogive/data/tables/csv_writer.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

std::string as_csv_cell(const std::string& text) {
  std::string cell;
  append_csv_row(cell, {std::string_view(text)});
  cell.pop_back();
  return cell;
}

/// As RowScanner counts them.
std::size_t line_ends_in(const std::string& text) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    count += text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n') ? 1U : 0U;
  }
  return count;
}

}  // namespace

InputFile as_csv(const Frame& frame) {
  std::string csv;
  std::vector<std::vector<std::string>> cells;
  for (const FrameColumn& column : frame.columns) {
    // In quotes, no heading can make the file look like JSON or like a table with another separator.
    const std::string title = as_csv_cell(column.title);
    csv.append(csv.empty() ? "" : ",").append(title.starts_with('"') ? title : '"' + title + '"');
    cells.push_back(vector_of(column.texts, as_csv_cell));
  }
  csv += '\n';
  for (std::size_t row = 0; row < frame.rows; ++row) {
    for (std::size_t column = 0; column < cells.size(); ++column) {
      csv += cells[column][frame.columns[column].code(row)];
      csv += column + 1 < cells.size() ? ',' : '\n';
    }
  }
  if (const std::size_t zero = csv.find('\0'); zero != std::string::npos) {
    throw Error::invalid({frame.name, 1 + line_ends_in(csv.substr(0, zero))}, "a cell holds a NUL character.");
  }
  InputFile file = make_input_file(frame.name, std::move(csv));
  file.is_decoded = true;
  return file;
}

std::optional<std::size_t> row_on_line(const Frame& frame, std::size_t line) {
  std::size_t last_line = 1;
  std::vector<const FrameColumn*> tall;
  for (const FrameColumn& column : frame.columns) {
    last_line += line_ends_in(column.title);
    if (std::ranges::any_of(column.texts, line_ends_in)) {
      tall.push_back(&column);
    }
  }
  for (std::size_t row = 0; row < frame.rows && line > last_line; ++row) {
    ++last_line;
    for (const FrameColumn* column : tall) {
      last_line += line_ends_in(column->texts[column->code(row)]);
    }
    if (line <= last_line) {
      return row;
    }
  }
  return std::nullopt;
}

}  // namespace ogive::data
