#include "ogive/data/tables/delimited.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/error.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/tables/plain_bytes.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

/// Takes off what spreadsheets need to keep a cell as text: the apostrophe of '=1+1 and the formula ="007".
std::string_view without_text_guard(std::string_view cell) {
  if (cell.starts_with('\'') && starts_like_formula(cell)) {
    return cell.substr(1);
  }
  const bool constant = cell.size() > 2 && cell.starts_with("=\"") && cell.find('"', 2) == cell.size() - 1;
  return constant ? cell.substr(2, cell.size() - 3) : cell;
}

}  // namespace

bool starts_like_formula(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of("' \t\r\n");
  return first != std::string_view::npos && cell.find_first_of("=+-@", first) == first;
}

RowScanner::RowScanner(std::string_view file, std::string_view text, char separator, std::size_t first_line)
    : file_(file), text_(text), separator_(separator), line_(first_line) {
  const bool sheet = separator == kSheetCellEnd;
  for (const char end : {separator, sheet ? kSheetRowEnd : '\n', sheet ? kRecordEnd : '\r'}) {
    ends_cell_.at(static_cast<unsigned char>(end)) = true;
  }
}

const Row* RowScanner::next() {
  while (at_ < text_.size()) {
    scan_row();
    for (const std::string_view cell : row_.cells) {
      if (!cell.empty()) {
        return &row_;
      }
    }
  }
  return nullptr;
}

inline void RowScanner::scan_row() {
  row_.line = line_;
  row_.open_quote = false;
  row_.cells.clear();
  if (!unescaped_.empty()) {
    unescaped_.clear();
  }
  // Copies stay in registers, and members do not.
  const char separator = separator_;
  const char* const first = text_.data() + at_;
  const char* const stop = first + std::min(text_.size() - at_, limits::kLineBytes + 1);
  const char* at = first;
  for (std::size_t columns = 1;; ++columns, ++at) {
    const char* const start = at;
    at = skip_plain_bytes(at, stop, separator);
    if (at < stop && ends_cell_[static_cast<unsigned char>(*at)] && *start != '=') {
      row_.cells.emplace_back(start, at);
    } else {
      row_.cells.push_back(scan_any_cell(start, stop));
      at = text_.data() + at_;
    }
    if (at >= stop || *at != separator) {
      break;
    }
    if (columns == limits::kColumns) {
      refuse("the row is wider", limits::kColumns, "columns");
    }
  }
  if (const auto row_bytes = static_cast<std::size_t>(at - first); row_bytes > limits::kFieldBytes) {
    check_lengths(row_bytes);
  }
  pass_row_end(static_cast<std::size_t>(at - text_.data()));
}

void RowScanner::check_lengths(std::size_t row_bytes) const {
  if (std::ranges::any_of(row_.cells, [](std::string_view cell) { return cell.size() > limits::kFieldBytes; })) {
    refuse("a cell is longer", limits::kFieldBytes / limits::kMebibyte, "MiB");
  }
  if (row_bytes > limits::kLineBytes) {
    refuse("the row is longer", limits::kLineBytes / limits::kMebibyte, "MiB");
  }
}

inline void RowScanner::pass_row_end(std::size_t at) {
  const std::string_view rest = text_.substr(at);
  line_ += rest.starts_with(kRecordEnd) ? 0U : 1U;
  at_ = at + (rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest.size(), 1));
}

/// Leaves at_ at the cell's end.
std::string_view RowScanner::scan_any_cell(const char* start, const char* stop) {
  std::string_view cell(start, std::find_if(start, stop, [this](unsigned char c) { return ends_cell_[c]; }));
  const auto offset = static_cast<std::size_t>(start - text_.data());
  at_ = offset + cell.size();
  if (separator_ == kSheetCellEnd) {
    return trim(cell);
  }
  if (const std::size_t first = after_blanks(offset); first < at_ && text_[first] == '"') {
    scan_quoted(first, cell);
  }
  return without_text_guard(trim(cell));
}

std::size_t RowScanner::after_blanks(std::size_t at) const {
  while (!ends_cell(at) && (text_[at] == ' ' || text_[at] == '\t')) {
    ++at;
  }
  return at;
}

/// Leaves the cell as it was written unless quotes enclose all of it, so `"Hello" she said` is text.
void RowScanner::scan_quoted(std::size_t quote, std::string_view& cell) {
  bool escapes = false;
  std::size_t close = text_.find('"', quote + 1);
  while (close != std::string_view::npos && text_.substr(close, 2) == "\"\"") {
    escapes = true;
    close = text_.find('"', close + 2);
  }
  const std::string_view inside = text_.substr(quote + 1, close - quote - 1);
  const bool has_line_end = inside.find('\n') != std::string_view::npos || inside.find('\r') != std::string_view::npos;
  if (close == std::string_view::npos || !ends_cell(after_blanks(close + 1))) {
    row_.open_quote = row_.open_quote || close == std::string_view::npos || has_line_end;
    return;
  }
  at_ = after_blanks(close + 1);
  cell = (escapes || has_line_end) && inside.size() <= 2 * limits::kFieldBytes ? unescape(inside) : inside;
}

/// Doubled quotes become single, and line ends become line feeds.
std::string_view RowScanner::unescape(std::string_view cell) {
  std::string& text = unescaped_.emplace_back();
  for (std::size_t at = 0; at < cell.size(); ++at) {
    text += cell[at] == '\r' ? '\n' : cell[at];
    line_ += text.back() == '\n' ? 1U : 0U;
    at += cell[at] == '"' || cell.substr(at, 2) == "\r\n" ? 1U : 0U;
  }
  return text;
}

void RowScanner::refuse(std::string_view what, std::size_t limit, std::string_view unit) const {
  throw Error::invalid({std::string(file_), row_.line}, fmt::format("{} than the limit of {} {}.", what, limit, unit));
}

}  // namespace ogive::data
