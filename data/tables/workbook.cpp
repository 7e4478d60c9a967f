#include "ogive/data/tables/workbook.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <vector>

#include <fmt/format.h>

#include "ogive/data/input/limits.hpp"
#include "ogive/data/input/xml.hpp"
#include "ogive/data/input/zip_archive.hpp"
#include "ogive/data/records/time.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/delimited.hpp"

// The parts and their elements are those of ECMA-376, part 1, section 18 (SpreadsheetML).

namespace ogive::data {
namespace {

constexpr std::string_view kWorkbookPart = "xl/workbook.xml";
constexpr std::size_t kSheetRows = 1'048'576;

/// Undoes the _x000D_ escapes for control characters, keeping only line ends and tabs.
void append_cell_text(std::string& text, std::string_view raw) {
  for (std::size_t at = 0; at < raw.size(); ++at) {
    auto code = static_cast<unsigned char>(raw[at]);
    if (raw.size() - at >= 7 && raw.substr(at, 4) == "_x00" && raw[at + 6] == '_' && raw[at + 4] < '8' &&
        std::from_chars(&raw[at + 4], &raw[at + 6], code, 16).ptr == &raw[at + 6]) {
      at += 6;
    }
    if (code >= ' ' || code == '\n' || code == '\t') {
      text += static_cast<char>(code);
    }
  }
}

/// Its runs of text, without the phonetic guides that Japanese text carries.
std::string rich_text(pugi::xml_node string) {
  std::string text;
  for (const pugi::xml_node child : string.children()) {
    const std::string_view name = local_name(child);
    if (name == "t" || name == "r") {
      append_cell_text(text, inner_text(name == "t" ? child : child_named(child, "t")));
    }
  }
  return text;
}

struct NumberFormat {
  bool date = false;
  bool percent = false;
  std::size_t digits = 0;  // The format "000" shows 7 as 007.
};

NumberFormat parse_number_format(std::string_view code) {
  NumberFormat format{.digits = code.find_first_not_of('0') == std::string_view::npos ? code.size() : 0};
  for (std::size_t at = 0; at < code.size() && code != "General"; ++at) {
    if (code[at] == '"' || code[at] == '[') {
      at = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
    } else if (code[at] == '\\') {
      ++at;
    } else {
      format.date = format.date || std::string_view("dDyYhHsS").find(code[at]) != std::string_view::npos;
      format.percent = format.percent || code[at] == '%';
    }
  }
  format.digits = std::min<std::size_t>(format.digits, 20);
  return format;
}

NumberFormat built_in_format(unsigned id) {
  return {.date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58),
          .percent = id == 9 || id == 10};
}

/// "C7" is column 2. Empty if the cell does not say.
std::optional<Column> column_of(std::string_view reference) {
  Column column = 0;
  for (const char letter : reference.substr(0, std::min<std::size_t>(reference.find_first_of("0123456789"), 3))) {
    column = 26 * column + (static_cast<unsigned char>(letter) & 31U);
  }
  return column == 0 ? std::nullopt : std::optional(column - 1);
}

class Workbook {
 public:
  explicit Workbook(const InputFile& file) : name_(file.name), archive_(file) {
    if (archive_.contains("content.xml") && archive_.contains("mimetype")) {
      throw Error::invalid({name_}, "this is an OpenDocument file, such as .ods. Save it as .xlsx or CSV.");
    }
    if (!archive_.contains(kWorkbookPart)) {
      throw Error::invalid({name_}, "this zip archive is not an xlsx workbook. Unpack it, or save it as .xlsx or CSV.");
    }
    const XmlDocument relations(archive_.read("xl/_rels/workbook.xml.rels"));
    StringMap<std::string> worksheets;
    for (const pugi::xml_node relation : elements_named(relations.root(), "Relationship")) {
      const std::string_view type = relation.attribute("Type").value();
      const auto target = std::filesystem::path("/xl") / relation.attribute("Target").value();
      const std::string path = target.lexically_normal().generic_string().substr(1);
      if (type.ends_with("/worksheet")) {
        worksheets[relation.attribute("Id").value()] = path;
      } else if (type.ends_with("/sharedStrings") && archive_.contains(path)) {
        read_strings(path);
      } else if (type.ends_with("/styles") && archive_.contains(path)) {
        read_formats(path);
      }
    }
    list_sheets(worksheets);
  }

  [[nodiscard]] const std::vector<std::string>& sheets() const { return sheets_; }

  [[nodiscard]] std::string read_sheet(const std::string& path) {
    const XmlDocument sheet(archive_.read(path));
    std::string text;
    std::size_t rows = 0;
    for (const pugi::xml_node row : child_named(sheet.root(), "sheetData").children()) {
      if (local_name(row) == "row") {
        const std::size_t number = std::max(rows + 1, std::min<std::size_t>(row.attribute("r").as_uint(), kSheetRows));
        text.append(number - rows - 1, kSheetRowEnd);
        append_row(text, row, number);
        rows = number;
      }
    }
    unpacked_ += text.size();
    return text;
  }

 private:
  void list_sheets(const StringMap<std::string>& worksheets) {
    const XmlDocument book(archive_.read(kWorkbookPart));
    counts_from_1904_ = child_named(book.root(), "workbookPr").attribute("date1904").as_bool();
    for (const pugi::xml_node sheet : elements_named(book.root(), "sheet")) {
      const bool visible = std::string_view(sheet.attribute("state").as_string("visible")) == "visible";
      for (const pugi::xml_attribute attribute : sheet.attributes()) {
        const auto found = worksheets.find(std::string_view(attribute.value()));
        if (visible && std::string_view(attribute.name()).ends_with(":id") && found != worksheets.end()) {
          sheets_.push_back(found->second);
        }
      }
    }
  }

  void read_strings(const std::string& path) {
    const XmlDocument strings(archive_.read(path));
    for (const pugi::xml_node string : elements_named(strings.root(), "si")) {
      strings_.push_back(rich_text(string));
    }
  }

  void read_formats(const std::string& path) {
    const XmlDocument styles(archive_.read(path));
    std::unordered_map<unsigned, NumberFormat> custom;
    for (const pugi::xml_node format : elements_named(child_named(styles.root(), "numFmts"), "numFmt")) {
      custom[format.attribute("numFmtId").as_uint()] = parse_number_format(format.attribute("formatCode").value());
    }
    for (const pugi::xml_node style : elements_named(child_named(styles.root(), "cellXfs"), "xf")) {
      const unsigned id = style.attribute("numFmtId").as_uint();
      formats_.push_back(custom.contains(id) ? custom.at(id) : built_in_format(id));
    }
  }

  void append_row(std::string& text, pugi::xml_node row, std::size_t number) const {
    Column column = 0;
    Column written = 0;
    for (const pugi::xml_node cell : elements_named(row, "c")) {
      column = std::max(column, column_of(cell.attribute("r").value()).value_or(column));
      if (const std::string value = value_of(cell); !value.empty()) {
        text.append(column - written, kSheetCellEnd).append(value);
        written = column;
      }
      ++column;
      // One shared string may fill every cell, so the archive's own limit does not bound this.
      if (unpacked_ + text.size() > limits::kDocumentBytes) {
        throw Error::invalid({name_, number}, fmt::format("the workbook's cells hold more than the limit of {} MiB.",
                                                          limits::kDocumentBytes / limits::kMebibyte));
      }
    }
    text += kSheetRowEnd;
  }

  [[nodiscard]] std::string value_of(pugi::xml_node cell) const {
    const std::string_view type = cell.attribute("t").as_string("n");
    if (type == "inlineStr") {
      return rich_text(child_named(cell, "is"));
    }
    const pugi::xml_text value = child_named(cell, "v").text();
    if (type == "s") {
      return !value.empty() && value.as_uint() < strings_.size() ? strings_[value.as_uint()] : "";
    }
    if (type == "b") {
      return value.as_bool() ? "TRUE" : "FALSE";
    }
    if (const std::optional<double> number = type == "n" ? parse_number(value.get()) : std::nullopt) {
      const std::size_t style = cell.attribute("s").as_uint();
      return show_number(*number, style < formats_.size() ? formats_[style] : NumberFormat{});
    }
    std::string text;
    append_cell_text(text, value.get());
    return text;
  }

  [[nodiscard]] std::string show_number(double number, const NumberFormat& format) const {
    if (format.date && number >= 0.0 && number < 2e6) {
      const Time seconds = std::llround(number * 86'400);
      const Time days_to_1970 = counts_from_1904_ ? 24'107 : 25'569;
      return number < 1.0 ? fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
                          : format_time(seconds - days_to_1970 * 86'400);
    }
    if (format.percent) {
      return fmt::format("{:.12g}%", 100 * number);
    }
    return fmt::format("{:0>{}}", fmt::format("{}", number), number >= 0 ? format.digits : 0);
  }

  std::string name_;
  ZipArchive archive_;
  std::vector<std::string> sheets_;
  std::vector<std::string> strings_;
  std::vector<NumberFormat> formats_;  // By style.
  bool counts_from_1904_ = false;
  std::size_t unpacked_ = 0;
};

}  // namespace

void for_each_sheet(const InputFile& file, const std::function<bool(std::string)>& visit) {
  Workbook workbook(file);
  for (const std::string& path : workbook.sheets()) {
    if (!visit(workbook.read_sheet(path))) {
      return;
    }
  }
}

}  // namespace ogive::data
