#include "ogive/data/banks/document_files.hpp"

#include <algorithm>

#include <boost/algorithm/string/split.hpp>
#include <fmt/format.h>

#include "ogive/data/banks/documents/cues.hpp"
#include "ogive/data/banks/documents/read_document.hpp"
#include "ogive/data/banks/formats/formats.hpp"
#include "ogive/data/banks/json/json_bank.hpp"
#include "ogive/data/banks/json/record.hpp"
#include "ogive/data/banks/tables/question_table.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/reading/read_markup.hpp"
#include "ogive/data/markup/word/read_word.hpp"
#include "ogive/data/tables/csv_writer.hpp"

namespace ogive::data {
namespace {

std::vector<std::string> cells_of(std::string_view row) {
  std::vector<std::string> cells;
  return boost::split(cells, row, [](char c) { return c == '\t'; });
}

/// A table with a row for each question is the table reader's. Returns whether the document is one.
bool read_as_table(const Document& document, QuestionList& list) {
  const auto header = std::ranges::find_if(document, [](const Line& line) {
    const std::vector<std::string> cells = line.is_row() ? cells_of(line.text) : std::vector<std::string>();
    return cells.size() >= 3 && are_question_headings(cells);
  });
  if (header == document.end() || holds_keyed_options(Document(document.begin(), header))) {
    return false;
  }
  std::string csv;
  std::uint32_t lines = 1;
  for (const Line& line : std::span(header, document.end())) {
    if (line.is_row()) {
      csv.append(line.number - std::min(lines, line.number), '\n');
      append_csv_row(csv, cells_of(line.text));
      lines = std::max(lines, line.number) + 1;
    }
  }
  Reading& reading = list.reading;
  const std::string format = std::exchange(reading.format, "csv");
  QuestionFile table =
      read_question_rows({.name = list.file, .bytes = std::move(csv), .is_decoded = true}, reading, {});
  reading.format = format;
  reading.layouts.end()[-2].columns = std::move(reading.layouts.back().columns);
  reading.layouts.pop_back();
  std::ranges::move(table.questions, std::back_inserter(list.questions));
  return true;
}

void read_marked_up(Document document, QuestionList& list) {
  if (read_as_table(document, list)) {
    return;
  }
  const std::uint32_t table = !document.empty() && document.front().is_row() ? document.front().number : 0;
  read_document(std::move(document), false, list);
  if (table > 0) {
    list.note_failure(table, "this table has no \"question\" column. If it is a spreadsheet, save it as .xlsx or CSV.");
  }
}

/// The lines `name = "value"` of TOML front matter say the same in YAML with a colon.
void respell_toml_front_matter(std::string& text) {
  const std::size_t end = text.starts_with("+++") ? text.find("\n+++", 3) : scan::kNowhere;
  if (end == scan::kNowhere) {
    return;
  }
  for (std::size_t at = text.find(" = "); at < end; at = text.find(" = ", text.find('\n', at))) {
    text.replace(at, 2, ": ");
  }
  text.replace(0, 3, "---").replace(end + 1, 3, "---");
}

/// Rewrites front matter as the labelled lines that it stands for, and keeps the numbers of the lines below it. Returns
/// its values instead if they are whole questions.
std::vector<JsonValue> unfold_front_matter(std::string& text, const std::string& file) {
  const std::size_t end = text.starts_with("---") ? text.find("\n---", 3) : scan::kNowhere;
  const std::string_view first = end == scan::kNowhere ? "" : trim(std::string_view(text).substr(3, end - 3));
  if (first.empty() || !scan::is_lower(first.front()) ||
      first.substr(0, first.find(':')).find_first_of(" \n") != scan::kNowhere) {
    return {};
  }
  std::vector<JsonValue> values = parse_yaml_values(std::string_view(text).substr(0, end), file);
  if (holds_question_records(values)) {
    return values;
  }
  std::string labelled;
  for (const auto& [role, label] : {std::pair(Role::domain, "Domain"),
                                    {Role::topics, "Topics"},
                                    {Role::difficulty, "Difficulty"},
                                    {Role::source, "Source"},
                                    {Role::stem, "Question"},
                                    {Role::key, "Answer"}}) {
    const JsonValue& member = member_for(values.front(), role);
    const std::string value = member.joined(", ");
    if (!value.empty() && (role != Role::stem || member.name.starts_with('q') || asks(value)) &&
        (role != Role::source || value.starts_with("http"))) {
      labelled += fmt::format("{}: {}\n", label, trim(value));
    }
  }
  const auto missing = std::ranges::count(text.substr(0, end + 1), '\n') - std::ranges::count(labelled, '\n');
  text.replace(0, end + 4, labelled.append(static_cast<std::size_t>(std::max<std::ptrdiff_t>(missing, 0)), '\n'));
  return {};
}

/// A fence that was never closed must not swallow the questions below it, so it ends above the next one's heading.
void close_open_fences(std::string& text, const std::string& file) {
  std::string closed;
  std::string_view fence;
  std::size_t copied = 0;
  for (const scan::Line& line : !holds(text, "```") ? std::vector<scan::Line>() : scan::split_lines(text, file)) {
    std::string_view rest = line.text;
    const std::string_view marks = take_any(rest, "`");
    const auto start = static_cast<std::size_t>(line.text.data() - text.data());
    if (marks.size() >= 3 && !holds(rest, '`')) {
      fence = fence.empty() ? marks : rest.empty() && marks.size() >= fence.size() ? "" : fence;
    } else if (!fence.empty() && rest.starts_with("###") && title_of(without_leading_symbols(rest)).found) {
      const std::size_t above = text.rfind('\n', start - 2) + 1;
      const bool is_blank = trim(std::string_view(text).substr(above, start - above)).empty();
      closed.append(text, copied, (is_blank ? above : start) - copied).append(std::exchange(fence, "")) += '\n';
      copied = start;
    }
  }
  text.replace(0, copied, closed);
}

}  // namespace

bool looks_like_markdown(scan::Lines lines) {
  std::size_t signs = 0;
  std::size_t boxes = 0;
  for (const scan::Line& line : lines) {
    std::string_view text = line.text;
    const bool listed = scan::take_while(text, scan::is_digit).empty() ? scan::take(text, {"- ", "* ", "+ "})
                                                                       : scan::take(text, {". ", ") "});
    boxes += listed && scan::starts(text, {"[ ]", "[x]", "[]"}) ? 1U : 0U;
    const bool bold = text.starts_with("**") && text.find("**", 3) != scan::kNowhere && text[2] != '*';
    signs += bold || scan::starts(text, {"## ", "### ", "#### ", "##### ", "###### ", "<details", "!["}) ? 1U : 0U;
  }
  return boxes >= 2 || (signs > 0 && 100 * signs >= lines.size());
}

bool looks_like_html_page(scan::Lines lines) {
  const std::string root = xml_root_name(lines);
  return scan::is_any(root, {"html", "head", "body", "meta", "title", "style", "script", "link"}) ||
         (scan::is_any(root,
                       {"div", "p", "h1", "h2", "h3", "ol", "ul", "section", "article", "main", "form", "table"}) &&
          !looks_like_markdown(lines) &&
          holds(scan::join_lines(lines.last(std::min<std::size_t>(lines.size(), 50))), "</"));
}

bool looks_like_text_bank(scan::Lines lines) {
  constexpr std::size_t kFewLines = 200;
  const auto keyed = [](scan::Lines part) { return holds_keyed_options(read_plain(scan::join_lines(part), {})); };
  return keyed(lines.first(std::min(lines.size(), kFewLines))) || (lines.size() > kFewLines && keyed(lines));
}

void read_text_bank(const InputFile& file, QuestionList& list) {
  Document document = read_plain(decode_text(file), {file.name});
  list.reading.layouts.back().format = read_document(std::move(document), true, list);
}

void read_markdown_bank(const InputFile& file, QuestionList& list) {
  std::string text = decode_text(file);
  respell_toml_front_matter(text);
  if (std::vector<JsonValue> values = unfold_front_matter(text, file.name); !values.empty()) {
    return read_records(std::move(values), list);
  }
  close_open_fences(text, file.name);
  Document document = read_markdown(std::exchange(text, {}), {file.name});
  read_marked_up(std::move(document), list);
}

void read_html_bank(const InputFile& file, QuestionList& list) {
  Document document = read_html(decode_text(file), {file.name}, HtmlScope::page);
  std::vector<JsonValue> values;
  for (const Line& line : document) {
    if (line.kind == Line::Kind::data) {
      std::ranges::move(parse_script_values(line.text, {file.name, line.number}), std::back_inserter(values));
    }
  }
  if (values.empty()) {
    read_marked_up(std::move(document), list);
  } else {
    read_records(std::move(values), list);
  }
}

void read_word_bank(const InputFile& file, QuestionList& list) {
  ZipArchive archive(file);
  list.find_file = [&](const std::string& path) {
    return archive.contains(path) ? std::optional(archive.read(path).bytes) : std::nullopt;
  };
  read_marked_up(read_word(archive, list.problems), list);
}

}  // namespace ogive::data
