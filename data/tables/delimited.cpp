#include "ogive/data/tables/delimited.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/error.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

/// Whether a cell may start or end with this byte and need no cleaning: printable ASCII but for space ! " # $ % & ' =.
bool is_plain_edge(char c) { return static_cast<signed char>(c) > '\'' && c != '='; }

/// Takes off what spreadsheets need to keep a cell as text: the apostrophe of '=1+1 and the formula ="007".
std::string_view without_text_guard(std::string_view cell) {
  if (cell.starts_with('\'')) {
    const std::size_t first = cell.find_first_not_of("' \t\r\n");
    const bool guarded =
        first != std::string_view::npos && std::string_view("=+-@").find(cell[first]) != std::string_view::npos;
    return guarded ? cell.substr(1) : cell;
  }
  const bool constant = cell.size() > 2 && cell.starts_with("=\"") && cell.find('"', 2) == cell.size() - 1;
  return constant ? cell.substr(2, cell.size() - 3) : cell;
}

}  // namespace

RowScanner::RowScanner(std::string_view file, std::string_view text, char separator, std::size_t first_line)
    : file_(file), text_(text), separator_(separator), line_(first_line) {
  const bool sheet = separator == kSheetCellEnd;
  for (const char end : {separator, sheet ? kSheetRowEnd : '\n', sheet ? kRecordEnd : '\r'}) {
    ends_cell_.at(static_cast<unsigned char>(end)) = true;
  }
}

const Row* RowScanner::next() {
  while (at_ < text_.size()) {
    if (scan_row()) {
      return &row_;
    }
  }
  return nullptr;
}

/// Returns whether any cell is filled.
bool RowScanner::scan_row() {
  const std::size_t start = at_;
  row_.line = line_;
  row_.open_quote = false;
  row_.cells.clear();
  if (!unescaped_.empty()) {
    unescaped_.clear();
  }
  std::size_t filled_bytes = 0;
  for (bool more = true; more;) {
    const std::string_view cell = scan_cell();
    row_.cells.emplace_back(cell.data(), cell.size());
    filled_bytes += cell.size();
    if (cell.size() > limits::kFieldBytes) {
      refuse("a cell is longer", limits::kFieldBytes / limits::kMebibyte, "MiB");
    } else if (at_ - start > limits::kLineBytes) {
      refuse("the row is longer", limits::kLineBytes / limits::kMebibyte, "MiB");
    } else if (row_.cells.size() > limits::kColumns) {
      refuse("the row is wider", limits::kColumns, "columns");
    }
    more = at_ < text_.size() && text_[at_] == separator_;
    at_ += more ? 1U : 0U;
  }
  line_ += at_ < text_.size() && text_[at_] == kRecordEnd ? 0U : 1U;
  if (at_ < text_.size()) {
    at_ += text_[at_] == '\r' && at_ + 1 < text_.size() && text_[at_ + 1] == '\n' ? 2U : 1U;
  }
  return filled_bytes > 0;
}

inline std::string_view RowScanner::scan_cell() {
  const std::size_t start = at_;
  const std::size_t stop = std::min(text_.size(), start + limits::kFieldBytes + 1);
  std::size_t end = start;
  while (end < stop && !ends_cell_[static_cast<unsigned char>(text_[end])]) {
    ++end;
  }
  if (end - start > limits::kFieldBytes) {
    refuse("a cell is longer", limits::kFieldBytes / limits::kMebibyte, "MiB");
  }
  std::string_view cell(text_.data() + start, end - start);
  at_ = end;
  if (cell.empty() || (is_plain_edge(cell.front()) && is_plain_edge(cell.back()))) {
    return cell;
  }
  if (separator_ == kSheetCellEnd) {
    return trim(cell);
  }
  const std::size_t first = after_blanks(start);
  if (first < end && text_[first] == '"') {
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
