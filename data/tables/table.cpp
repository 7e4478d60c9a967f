#include "ogive/data/tables/table.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/first_row.hpp"
#include "ogive/data/tables/json_records.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

/// The header must be among this many rows that are not empty.
constexpr std::size_t kRowsSearched = 50;

std::size_t filled_cells(const Row& row) {
  return static_cast<std::size_t>(std::ranges::count_if(row.cells, [](auto cell) { return !cell.empty(); }));
}

/// The first row that passes the test or else, as titles are short, the first of the fullest.
std::optional<HeaderChoice> choose_header(std::string_view file, std::string_view text, char separator,
                                          const Table::HeaderTest& is_header) {
  RowScanner scanner(file, text, separator);
  std::optional<HeaderChoice> choice;
  std::size_t most_filled = 0;
  for (std::size_t count = 0; count < kRowsSearched; ++count) {
    const Row* row = scanner.next();
    if (row == nullptr) {
      break;
    }
    Header header(row->cells);
    const bool recognised = is_header(header);
    const std::size_t filled = filled_cells(*row) + ((*row)[0].empty() ? 1 : 0);  // The corner is often left empty.
    // One row that is too wide is a fault further down, not a better header.
    if (recognised || (filled > most_filled && (most_filled < 3 || choice->rows_alike == 0))) {
      most_filled = filled;
      choice = {std::move(header), separator, row->line, scanner.line(), text.size() - scanner.rest().size(),
                recognised};
    } else {
      choice->rows_alike += row->cells.size() == choice->header.size() ? 1U : 0U;
    }
    if (recognised) {
      break;
    }
  }
  return choice;
}

std::optional<HeaderChoice> choose_separator(std::string_view file, std::string_view text, std::string_view separators,
                                             const Table::HeaderTest& is_header) {
  std::optional<HeaderChoice> best;
  std::optional<Error> past_limit;
  for (const char separator : separators) {
    try {
      std::optional<HeaderChoice> choice = choose_header(file, text, separator, is_header);
      if (choice && (!best || choice->merit() > best->merit())) {
        best = std::move(choice);
      }
    } catch (const Error& error) {
      past_limit = error;  // Perhaps only because this is the wrong separator.
    }
  }
  if (past_limit && !(best && best->header.size() > 1)) {
    throw Error(*past_limit);
  }
  return best;
}

/// The first few in quotes.
std::string list_of_names(const std::vector<std::string>& names) {
  constexpr std::size_t kListed = 12;
  const auto quoted = vector_of(std::span(names).first(std::min(names.size(), kListed)), in_quotes);
  return join(quoted, ", ") + (names.size() > kListed ? " and more" : "");
}

}  // namespace

Table::Table(InputFile file, Reading& reading, const HeaderTest& is_header, TableAdvice advice, TableContent content)
    : file_(file.name), reading_(reading), advice_(std::move(advice)) {
  std::optional<FoundTable> found =
      is_zip(file) ? find_in_workbook(file, is_header, content) : find_in_text(decode_text(std::move(file)), is_header);
  if (!found) {
    reading.problems.throw_if_faulty();
    throw Error::invalid({file_}, "the file is empty.");
  }
  sheet_ = std::move(found->sheet);
  choice_ = std::move(found->choice);
  if (is_json_ && !recognised()) {
    refuse_header("these are not records that this command reads");
  }
}

std::optional<Table::FoundTable> Table::find_in_workbook(const InputFile& file, const HeaderTest& is_header,
                                                         TableContent content) {
  std::optional<FoundTable> best;
  const std::vector<std::string> others = for_each_sheet(file, content, [&](Sheet sheet) {
    if (std::optional<HeaderChoice> choice = choose_separator(file_, sheet.text, {&kSheetCellEnd, 1}, is_header)) {
      FoundTable found{std::move(sheet), std::move(*choice)};
      if (!best) {
        best = std::move(found);
      } else if (best->choice.recognised && found.choice.recognised) {
        found.sheet.name = file_ + "/" + found.sheet.name;
        later_sheets_.push_back(std::move(found));
      } else {
        if (found.choice.merit() > best->choice.merit()) {
          std::swap(found, *best);
        }
        unread_sheets_.push_back(std::move(found.sheet.name));
      }
    }
    return content == TableContent::questions || !best || !best->choice.recognised;
  });
  unread_sheets_.insert(unread_sheets_.end(), others.begin(), others.end());
  return best;
}

std::optional<Table::FoundTable> Table::find_in_text(std::string text, const HeaderTest& is_header) {
  const auto refuse = [this](std::string_view kind, std::string_view advice) {
    throw Error::invalid({file_},
                         fmt::format("this is {}, in no format that this command reads. It reads tables{}{}.{}", kind,
                                     advice_.other_formats.empty() ? "" : ", and ", advice_.other_formats, advice));
  };
  if (text.starts_with("{\\rtf")) {
    refuse("a document in Rich Text Format", " Save it as .docx or as plain text.");
  }
  is_json_ = opens_as_json(text);
  if (is_json_) {
    text = sheet_of_records(std::move(text), file_, reading_.problems);
  }
  std::optional<HeaderChoice> choice =
      choose_separator(file_, text, is_json_ ? std::string_view(&kSheetCellEnd, 1) : ",;\t|", is_header);
  const bool is_markup = !is_json_ && trim(text).starts_with('<') &&
                         (scan::contains(text, "</") || scan::starts(trim(text), {"<!", "<?", "<html"}));
  if (is_markup && !(choice && choice->recognised)) {
    refuse("a web page or XML",
           scan::contains(text, "<table") ? " If it is a spreadsheet, open it and save it as .xlsx or CSV." : "");
  }
  return choice ? std::optional(FoundTable{{.text = std::move(text)}, std::move(*choice)}) : std::nullopt;
}

bool Table::next_sheet() {
  if (later_sheets_.empty()) {
    return false;
  }
  sheet_ = std::move(later_sheets_.front().sheet);
  choice_ = std::move(later_sheets_.front().choice);
  later_sheets_.pop_front();
  file_ = sheet_.name;
  unread_sheets_.clear();
  return true;
}

double Table::number(const Row& row, Column column, double least, double most) const {
  const std::optional<double> value = parse_number(row[column]);
  if (!value || *value < least || *value > most) {
    reject(row, column, fmt::format("a number from {} to {}", least, most));
  }
  return *value;
}

std::optional<double> Table::points(const Row& row, Column column) const {
  const std::optional<double> value = parse_number(row[column]);
  if (!value && (!is_missing(row[column]) || column >= row.cells.size())) {
    reject(row, column, "a number of points");
  }
  return value;
}

Text Table::shown(const Row& row, Column column) const {
  const auto found = sheet_.shown.find({row.line, column});
  return found == sheet_.shown.end() ? Text{std::string(row[column])} : found->second;
}

std::size_t Table::expected_rows() const {
  constexpr std::size_t kSampleRows = 1000;
  RowScanner scanner = scan();
  std::size_t rows = 0;
  while (rows < kSampleRows && scanner.next() != nullptr) {
    ++rows;
  }
  return rows * (body().size() / std::max<std::size_t>(body().size() - scanner.rest().size(), 1) + 1);
}

Column Table::require(const std::string& meaning, std::string_view spellings) {
  const Column column = header().take(meaning, spellings);
  if (column == kNoColumn) {
    refuse_header(fmt::format("there is no \"{}\" column", meaning));
  }
  for (Column other = 0; other < header().size(); ++other) {
    if (other != column && fold(header().title(other)) == fold(header().title(column))) {
      refuse_header(fmt::format("two columns are headed {}", in_quotes(header().title(column))));
    }
  }
  return column;
}

void Table::require_table_layout() const {
  if (separator() != kSheetCellEnd && !is_laid_out_as_table(header(), {file_, sheet_.text, separator()})) {
    throw Error::invalid(
        {file_},
        fmt::format(
            "the file is in no format that this command reads. It reads a table (CSV, TSV or xlsx) with a header "
            "such as {}{}{}.",
            advice_.header, advice_.other_formats.empty() ? "" : ", and ", advice_.other_formats));
  }
}

void Table::require_header_row() const {
  if (headings_are_data(header(), scan())) {
    throw Error::invalid(header_place(),
                         fmt::format("the table has no header row. Add a first line that names its columns in their "
                                     "order, such as: {}",
                                     advice_.header));
  }
}

void Table::refuse_header(std::string_view cause) const {
  std::vector<std::string> titles;
  titles.reserve(header().size());
  for (Column column = 0; column < header().size(); ++column) {
    titles.push_back(header().title(column));
  }
  if (is_json_) {
    std::string reason(cause);
    for (std::size_t at = 0; (at = reason.find("column")) != std::string::npos;) {
      reason.replace(at, 6, "field");
    }
    throw Error::invalid(header_place(),
                         fmt::format("{}. The JSON has the fields {}, and each record needs fields such as {}.", reason,
                                     list_of_names(titles), advice_.header.substr(0, advice_.header.find(" ("))));
  }
  if (!recognised()) {
    require_table_layout();
    require_header_row();
  }
  throw Error::invalid(
      header_place(),
      fmt::format("{}. The headings are {}.{}", cause, list_of_names(titles),
                  recognised() ? "" : fmt::format(" The table needs a header row such as: {}", advice_.header)));
}

void Table::check_shape(const Row& row) const {
  if (row.open_quote) {
    throw BadRow("a quote opens here and is never closed.");
  }
  if (!std::ranges::all_of(std::span(row.cells).subspan(header().size()), &std::string_view::empty)) {
    throw BadRow(fmt::format("the row has {} cells, but the header has {}. Put quotes around text that holds {}.",
                             row.cells.size(), header().size(), in_quotes({&choice_.separator, 1})));
  }
}

void Table::report(const Row& row, const std::string& cause) const {
  const std::string_view first = *std::ranges::find_if_not(row.cells, &std::string_view::empty);
  bool repeats_header = true;
  for (Column column = 0; column < header().size() && repeats_header; ++column) {
    repeats_header = keyword_of(row[column]) == header().keyword(column);
  }
  const bool units = std::ranges::all_of(row.cells, [](std::string_view cell) {
    return is_missing(cell) || (cell.starts_with('(') && cell.ends_with(')')) ||
           (cell.starts_with('[') && cell.ends_with(']'));
  });
  if (is_footer_label(first)) {
    skip(row, fmt::format("{} is a summary row.", in_quotes(first)));
  } else if (units) {
    skip(row, "the row holds only units or dashes.");
  } else if (!repeats_header && !(filled_cells(row) == 1 && (first.starts_with("# ") || first == "```"))) {
    first_fault_ = first_fault_.value_or(Problem{place(row), cause});
    reading_.problems.fault(place(row), cause);
  }
}

void Table::reject_id(const Row& row, Column column) const {
  reject(row, column, row[column].empty() ? "filled in" : fmt::format("at most {} bytes long", limits::kIdBytes));
}

void Table::reject(const Row& row, Column column, std::string_view expected) const {
  const std::string heading = header().title(column).empty() ? header().meaning(column) : header().title(column);
  if (column >= row.cells.size() && !is_json_) {
    throw BadRow(fmt::format("the row ends after {}, before the column {}.", count_of(row.cells.size(), "cell"),
                             in_quotes(heading)));
  }
  throw BadRow(fmt::format("{} is {}, but must be {}.", in_quotes(heading),
                           row[column].empty() ? "empty" : in_quotes(row[column]), expected));
}

void Table::warn_of_ignored_columns(const std::function<bool(Column)>& matter) const {
  std::vector<Column> unseen;
  for (Column column = 0; column < header().size(); ++column) {
    if (header().is_free(column) && matter(column)) {
      unseen.push_back(column);
    }
  }
  std::set<Column> filled;
  RowScanner scanner = scan();
  for (const Row* row = nullptr; filled.size() < unseen.size() && (row = scanner.next()) != nullptr;) {
    for (auto column = unseen.begin(); column != unseen.end() && *column < row->cells.size(); ++column) {
      if (!is_missing((*row)[*column])) {
        filled.insert(*column);
      }
    }
  }
  const auto titles = vector_of(filled, [&](Column column) -> std::string {
    return header().title(column).empty() ? fmt::format("unnamed, no. {}", column + 1) : header().title(column);
  });
  if (!titles.empty()) {
    warn(fmt::format("the {}{} {} {} not read.", is_json_ ? "field" : "column", titles.size() == 1 ? "" : "s",
                     list_of_names(titles), titles.size() == 1 ? "was" : "were"));
  }
}

void Table::finish(const std::string& format) const {
  for (const Problem& loss : sheet_.losses) {
    reading_.problems.warn({file_, loss.place.line}, loss.reason);
  }
  if (!unread_sheets_.empty()) {
    const bool one = unread_sheets_.size() == 1;
    reading_.problems.warn(
        {file_}, fmt::format("the sheet{} {} {} not read. To import one, save it as a file of its own.", one ? "" : "s",
                             list_of_names(unread_sheets_), one ? "was" : "were"));
  }
  FileLayout& layout = reading_.layouts.emplace_back(FileLayout{.file = file_, .format = format});
  for (Column column = 0; column < header().size(); ++column) {
    if (!header().title(column).empty() || !header().is_free(column)) {
      layout.columns.push_back({header().title(column), header().meaning(column)});
    }
  }
  reading_.problems.throw_if_faulty();
}

bool is_footer_label(std::string_view cell) {
  return spells(cell,
                "total totals grandtotal subtotal sum average mean median overallaverage groupaverage classaverage "
                "percentcorrect pvalue gesamt summe durchschnitt mittelwert gesamtdurchschnitt gruppendurchschnitt "
                "moyenne moyenneglobale moyennedugroupe promedio promediogeneral media mediageral mediagenerale totale "
                "totaal gemiddelde algemeengemiddelde");
}

}  // namespace ogive::data
