#include "ogive/data/banks/bank_format.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "ogive/data/banks/document_files.hpp"
#include "ogive/data/banks/formats/formats.hpp"
#include "ogive/data/banks/json/json_bank.hpp"
#include "ogive/data/banks/read_bank.hpp"
#include "ogive/data/banks/tables/question_table.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/markup/model/line_builder.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/word/read_word.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kCellSeparators = ",;\t|";

struct BankFormat {
  std::string_view name;
  std::string_view title;
  bool (*looks_like)(scan::Lines);
  void (*read)(const InputFile&, QuestionList&);
};

void read_json(const InputFile& file, QuestionList& list) {
  read_records(parse_json_values(without_fence(decode_text(file)), file.name, list.problems), list);
}

void read_yaml(const InputFile& file, QuestionList& list) {
  read_records(parse_yaml_values(without_fence(decode_text(file)), file.name), list);
}

void read_script(const InputFile& file, QuestionList& list) {
  read_records(parse_script_values(decode_text(file), {file.name}), list);
}

bool looks_like_script(scan::Lines lines) {
  const std::string_view first =
      scan::text_at(lines, scan::find_line(lines, 0, [](std::string_view text) {
                      return !text.empty() && !scan::starts(text, {"//", "/*", "*", "import ", "'use ", "\"use "});
                    }));
  return scan::starts(first, {"const ", "var ", "let ", "export ", "module.exports", "window."}) &&
         (first.ends_with('[') || first.ends_with('{') || holds(first, "[{"));
}

/// Questions in a layout that nothing reads must not get advice about a table's header.
bool looks_like_prose(scan::Lines lines) {
  const auto filled = std::ranges::count_if(lines, [](const scan::Line& line) { return !line.text.empty(); });
  const auto rows = std::ranges::count_if(lines, [](const scan::Line& line) {
    return std::ranges::any_of(kCellSeparators,
                               [&](char separator) { return std::ranges::count(line.text, separator) >= 2; });
  });
  return 3 * rows < 2 * filled &&
         std::ranges::any_of(lines, [](const scan::Line& line) { return line.text.ends_with('?'); });
}

bool never(scan::Lines /*lines*/) { return false; }

/// In the order in which they are tried.
constexpr std::array kBankFormats{
    BankFormat{"moodle-xml", "Moodle XML", looks_like_moodle_xml, read_moodle_xml},
    BankFormat{"qti", "QTI", looks_like_qti, read_qti},
    BankFormat{"json", "JSON", looks_like_json, read_json},
    BankFormat{"blackboard", "Blackboard's tab-delimited rows", looks_like_blackboard, read_blackboard},
    BankFormat{"html", "saved web pages", looks_like_html_page, read_html_bank},
    BankFormat{"javascript", "JavaScript", looks_like_script, read_script},
    BankFormat{"yaml", "YAML", looks_like_yaml, read_yaml},
    BankFormat{"markdown", "Markdown", looks_like_markdown, read_markdown_bank},
    BankFormat{"text", "plain text with options and keys", looks_like_text_bank, read_text_bank},
    BankFormat{"gift", "GIFT", looks_like_gift, read_gift},
    BankFormat{"word", "Word", never, read_word_bank},
    BankFormat{"pages", "", looks_like_prose, read_text_bank},
    BankFormat{"aiken", "", never, read_text_bank},
};

/// A table's cells may hold anything, even a whole question in another format, so its header decides.
bool has_table_header(const InputFile& file, scan::Lines lines) {
  constexpr std::size_t kTitleRows = 10;
  // In any other file, "Question | Answer" is likelier to head a document's list of answers.
  const std::size_t fewest_cells = has_extension(file.name, {".csv", ".tsv"}) ? 2 : 3;
  return std::ranges::any_of(lines.first(std::min(lines.size(), kTitleRows)), [&](const scan::Line& line) {
    return std::ranges::any_of(kCellSeparators, [&](char separator) {
      const std::vector<std::string> cells = split(line.text.substr(0, 2000), separator);
      return cells.size() >= fewest_cells && are_question_headings(cells);
    });
  });
}

/// The name of a format; empty for a file that is left to the table reader.
std::string_view detect_format(const InputFile& file) {
  if (is_zip(file)) {
    return is_word_file(ZipArchive(file)) ? "word" : looks_like_package(file) ? "qti" : "";
  }
  const std::string opening = with_plain_spaces(opening_text(file));
  const std::vector<scan::Line> lines = scan::split_lines(opening, file.name);
  const bool named_markdown = has_extension(file.name, {".md", ".markdown", ".mdx"});
  const std::string_view first = scan::text_at(lines, scan::next_filled(lines, 0));
  const bool is_table =
      has_table_header(file, lines) ||
      (has_extension(file.name, {".csv", ".tsv"}) && !looks_like_prose(lines) && !looks_like_blackboard(lines) &&
       first.find_first_of(",;\t") != scan::kNowhere && first.size() < 500 && !first.ends_with('?'));
  if (xml_root_name(lines).empty() && !looks_like_json(lines) && !named_markdown && is_table) {
    return "";
  }
  const auto format =
      std::ranges::find_if(kBankFormats, [&](const BankFormat& each) { return each.looks_like(lines); });
  const std::string_view name = format == kBankFormats.end() ? "" : format->name;
  // Only its name tells a file with little markup, or a broken one, from plain text.
  const bool is_vague = scan::is_any(name, {"", "text", "pages", "markdown"}) && !opening.empty();
  if (named_markdown) {
    return is_vague || scan::is_any(name, {"yaml", "html"}) ? "markdown" : name;
  }
  return name == "markdown" && looks_like_gift(lines) && !looks_like_text_bank(lines)      ? "gift"
         : is_vague && has_extension(file.name, {".yaml", ".yml"})                         ? "yaml"
         : is_vague && has_extension(file.name, {".js", ".ts", ".mjs"})                    ? "javascript"
         : is_vague && has_extension(file.name, {".html", ".htm"}) && holds(opening, "</") ? "html"
                                                                                           : name;
}

}  // namespace

std::vector<std::string> bank_formats() {
  return vector_of(kBankFormats, [](const BankFormat& format) { return std::string(format.name); });
}

std::string describe_bank_formats() {
  std::vector<std::string> titles;
  for (const BankFormat& format : kBankFormats) {
    if (!format.title.empty()) {
      titles.emplace_back(format.title);
    }
  }
  return "these: " + join(titles, ", ");
}

bool is_question_table(const InputFile& file) {
  return has_table_header(file, scan::split_lines(opening_text(file), file.name));
}

bool read_bank_file(const InputFile& file, FindFile find_file, QuestionList& list) {
  const std::string_view named = list.reading.format;
  const auto format = std::ranges::find(kBankFormats, named.empty() ? detect_format(file) : named, &BankFormat::name);
  if (format == kBankFormats.end()) {
    return false;
  }
  if (!is_zip(file) && file.bytes.size() > limits::kDocumentBytes) {
    throw Error::invalid({file.name}, fmt::format("it is past the limit of {} MiB; split it into several files.",
                                                  limits::kDocumentBytes / limits::kMebibyte));
  }
  list.reading.layouts.push_back({.file = file.name, .format = std::string(format->name)});
  list.file = file.name;
  list.guesses_layout = false;
  list.find_file = std::move(find_file);
  format->read(file, list);
  list.find_file = {};
  return true;
}

}  // namespace ogive::data
