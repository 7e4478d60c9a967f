#include "ogive/data/tables/workbook.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>

#include <fmt/format.h>

#include "ogive/data/input/xml.hpp"
#include "ogive/data/input/zip_archive.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/markup/model/line_builder.hpp"
#include "ogive/data/markup/text_writer.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/number_format.hpp"
#include "ogive/data/text/display.hpp"

// The parts and their elements are those of ECMA-376, part 1, section 18 (SpreadsheetML).

namespace ogive::data {
namespace {

constexpr std::string_view kWorkbookPart = "xl/workbook.xml";
constexpr std::size_t kSheetRows = 1'048'576;
constexpr std::size_t kMostLinesWithMaths = 50;  // In one cell; the rest run on.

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

/// A cell's value, and how it looks if that is otherwise.
struct SheetCell {
  std::string value;
  Text shown;
};

/// Its runs of text, without the phonetic guides that Japanese text carries.
SheetCell rich_text(pugi::xml_node string) {
  Line line;
  std::string run;
  std::string_view alignment;
  const auto end_run = [&] {
    if (alignment == "superscript" || alignment == "subscript") {
      append_script(line, run, alignment == "subscript" ? Script::sub : Script::super);
    } else {
      line.text += run;
    }
    run.clear();
  };
  for (const pugi::xml_node child : string.children()) {
    if (const std::string_view name = local_name(child); name == "t" || name == "r") {
      const std::string_view next = child_named(child_named(child, "rPr"), "vertAlign").attribute("val").value();
      if (next != alignment) {
        end_run();
        alignment = next;
      }
      append_cell_text(run, inner_text(name == "t" ? child : child_named(child, "t")));
    }
  }
  end_run();
  Document lines;
  for (std::size_t start = 0; !line.spans.empty() && start < line.text.size() && lines.size() < kMostLinesWithMaths;) {
    const std::size_t end = lines.size() + 1 < kMostLinesWithMaths
                                ? std::min(line.text.find('\n', start), line.text.size())
                                : line.text.size();
    lines.emplace_back(line).keep(start, end);
    start = end + 1;
  }
  std::erase_if(lines, [](const Line& each) { return each.text.empty(); });
  Problems none;  // Only pictures give any.
  return {std::move(line.text), lines.empty() ? Text() : TextWriter(none, {}).write(lines)};
}

/// The row at which each picture, chart, equation or text box of a drawing starts.
void note_drawings(const XmlDocument& drawing, std::vector<Problem>& losses) {
  for (const pugi::xml_node anchor : drawing.root().children()) {
    const auto holds = [anchor](std::string_view name) { return !elements_named(anchor, name).empty(); };
    const std::string_view kind = holds("oMath")          ? "an equation"
                                  : holds("pic")          ? "a picture"
                                  : holds("graphicFrame") ? "a chart"
                                                          : "a shape or text box";
    if (const std::vector<pugi::xml_node> from = elements_named(anchor, "from"); anchor.type() == pugi::node_element) {
      const std::size_t row = from.empty() ? 0 : std::size_t{child_named(from.front(), "row").text().as_uint()} + 1;
      losses.push_back({{"", row}, fmt::format("{} that lies over the cells was left out.", kind)});
    }
  }
}

/// "C7" is column 2. Empty if the cell does not say.
std::optional<Column> column_of(std::string_view reference) {
  Column column = 0;
  for (const char letter : reference.substr(0, std::min<std::size_t>(reference.find_first_of("0123456789"), 3))) {
    column = 26 * column + (static_cast<unsigned char>(letter) & 31U);
  }
  return column == 0 ? std::nullopt : std::optional(column - 1);
}

struct PartLink {
  std::string id;
  std::string type;
  std::string path;
};

struct SheetPart {
  std::string name;
  std::string path;
  bool visible = true;
};

class Workbook {
 public:
  Workbook(const InputFile& file, TableContent content) : name_(file.name), archive_(file), content_(content) {
    if (!archive_.contains(kWorkbookPart)) {
      throw Error::invalid({name_}, describe_archive());
    }
    StringMap<std::string> worksheets;
    for (const PartLink& link : links_of(kWorkbookPart)) {
      if (link.type == "worksheet") {
        worksheets[link.id] = link.path;
      } else if (link.type == "sharedStrings" && archive_.contains(link.path)) {
        read_strings(link.path);
      } else if (link.type == "styles" && archive_.contains(link.path)) {
        read_formats(link.path);
      }
    }
    list_sheets(worksheets);
  }

  [[nodiscard]] const std::vector<SheetPart>& sheets() const { return sheets_; }

  [[nodiscard]] Sheet read_sheet(const SheetPart& part) {
    const XmlDocument document(archive_.read(part.path));
    Sheet sheet{.name = part.name};
    std::size_t rows = 0;
    for (const pugi::xml_node row : child_named(document.root(), "sheetData").children()) {
      if (local_name(row) == "row") {
        const std::size_t number = std::max(rows + 1, std::min<std::size_t>(row.attribute("r").as_uint(), kSheetRows));
        sheet.text.append(number - rows - 1, kSheetRowEnd);
        append_row(sheet, row, number);
        rows = number;
      }
    }
    unpacked_ += sheet.text.size();
    if (content_ == TableContent::questions) {
      note_objects(part, sheet.losses);
    }
    return sheet;
  }

  /// Without parsing it, and without holding its size against the file.
  [[nodiscard]] bool has_cells(const SheetPart& part) {
    try {
      const std::string xml = archive_.read(part.path).bytes;
      return std::ranges::any_of(std::array{"</v>", ":v>", "</is>", ":is>"},
                                 [&](const char* end) { return xml.find(end) != std::string::npos; });
    } catch (const Error&) {
      return true;
    }
  }

 private:
  [[nodiscard]] std::string_view describe_archive() const {
    if (archive_.contains("content.xml") && archive_.contains("mimetype")) {
      return "this is an OpenDocument file. Save a spreadsheet as .xlsx or CSV, and a text as .docx.";
    }
    if (archive_.contains("word/document.xml")) {
      return "this is a Word document. \"import questions\" reads questions from one; a table of anything else must be "
             "copied into a spreadsheet.";
    }
    if (archive_.contains("ppt/presentation.xml")) {
      return "this is a PowerPoint presentation, which is not read. Copy its text into a text file.";
    }
    return "this zip archive is not an xlsx workbook. Unpack it, and import the files that it holds.";
  }

  [[nodiscard]] std::vector<PartLink> links_of(const std::filesystem::path& part) {
    const std::string list = (part.parent_path() / "_rels" / part.filename()).generic_string() + ".rels";
    std::vector<PartLink> links;
    if (part != kWorkbookPart && !archive_.contains(list)) {
      return links;
    }
    const XmlDocument relations(archive_.read(list));
    for (const pugi::xml_node relation : elements_named(relations.root(), "Relationship")) {
      const std::string_view type = relation.attribute("Type").value();
      const auto target = "/" / part.parent_path() / relation.attribute("Target").value();
      links.push_back({relation.attribute("Id").value(), std::string(type.substr(type.rfind('/') + 1)),
                       target.lexically_normal().generic_string().substr(1)});
    }
    return links;
  }

  void note_objects(const SheetPart& part, std::vector<Problem>& losses) {
    for (const PartLink& link : links_of(part.path)) {
      if (link.type == "drawing" && archive_.contains(link.path)) {
        note_drawings(XmlDocument(archive_.read(link.path)), losses);
      } else if (link.type == "oleObject") {
        losses.push_back({{}, "an embedded object, such as an equation, was left out."});
      }
    }
  }

  void list_sheets(const StringMap<std::string>& worksheets) {
    const XmlDocument book(archive_.read(kWorkbookPart));
    const bool from_1904 = child_named(book.root(), "workbookPr").attribute("date1904").as_bool();
    epoch_ = from_1904 ? kMacSheetEpoch : kSheetEpoch;
    for (const pugi::xml_node sheet : elements_named(book.root(), "sheet")) {
      const bool visible = std::string_view(sheet.attribute("state").as_string("visible")) == "visible";
      for (const pugi::xml_attribute attribute : sheet.attributes()) {
        const auto found = worksheets.find(std::string_view(attribute.value()));
        if (std::string_view(attribute.name()).ends_with(":id") && found != worksheets.end()) {
          const std::string name(leading_columns(sheet.attribute("name").value(), 60));
          sheets_.push_back({name.empty() ? fmt::format("Sheet{}", sheets_.size() + 1) : name, found->second, visible});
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
      custom[format.attribute("numFmtId").as_uint()] = NumberFormat(format.attribute("formatCode").value());
    }
    for (const pugi::xml_node style : elements_named(child_named(styles.root(), "cellXfs"), "xf")) {
      const unsigned id = style.attribute("numFmtId").as_uint();
      formats_.push_back(custom.contains(id) ? custom.at(id) : NumberFormat::built_in(id));
    }
  }

  void append_row(Sheet& sheet, pugi::xml_node row, std::size_t number) {
    Column column = 0;
    Column written = 0;
    for (const pugi::xml_node node : elements_named(row, "c")) {
      column = std::max(column, column_of(node.attribute("r").value()).value_or(column));
      SheetCell cell = read_cell(node);
      if (const std::string_view loss = loss_in(node, cell.value);
          !loss.empty() && sheet.losses.size() < Problems::kMostListed) {
        sheet.losses.push_back({{"", number}, std::string(loss)});
      }
      if (!cell.value.empty()) {
        sheet.text.append(column - written, kSheetCellEnd).append(cell.value);
        written = column;
      }
      if (content_ == TableContent::questions && !cell.shown.empty() && cell.shown != Text{cell.value}) {
        unpacked_ += cell.shown.source.size();
        sheet.shown.emplace(std::pair(number, column), std::move(cell.shown));
      }
      ++column;
      // One shared string may fill every cell, so the archive's own limit does not bound this.
      if (unpacked_ + sheet.text.size() > limits::kDocumentBytes) {
        throw Error::invalid({name_, number}, fmt::format("the workbook's cells hold more than the limit of {} MiB.",
                                                          limits::kDocumentBytes / limits::kMebibyte));
      }
    }
    sheet.text += kSheetRowEnd;
  }

  [[nodiscard]] std::string_view loss_in(pugi::xml_node cell, std::string_view value) const {
    const std::string_view type = cell.attribute("t").value();
    if (value.empty() && type != "str" && child_named(cell, "f")) {
      return "a formula has no saved result, so its cell counts as empty. Open the workbook and save it again.";
    }
    if (content_ == TableContent::data) {
      return {};
    }
    // Excel keeps a picture in a cell as an error with metadata, and WPS Office as a formula.
    if ((type == "e" && cell.attribute("vm")) || value.starts_with("=DISPIMG(")) {
      return "a picture in a cell was left out.";
    }
    return type == "e" ? "a cell shows a formula's error, such as #NAME?, and not what was typed." : "";
  }

  [[nodiscard]] SheetCell read_cell(pugi::xml_node cell) const {
    const std::string_view type = cell.attribute("t").as_string("n");
    if (type == "inlineStr") {
      return rich_text(child_named(cell, "is"));
    }
    const pugi::xml_text value = child_named(cell, "v").text();
    if (type == "s") {
      const std::size_t index = value.empty() ? strings_.size() : value.as_uint();
      return index < strings_.size() ? strings_[index] : SheetCell();
    }
    if (type == "b") {
      return {value.as_bool() ? "TRUE" : "FALSE"};
    }
    if (const std::optional<double> number = type == "n" ? parse_number(value.get()) : std::nullopt) {
      const std::size_t style = cell.attribute("s").as_uint();
      const NumberFormat& format = style < formats_.size() ? formats_[style] : general_;
      return {format.value(*number, epoch_),
              {content_ == TableContent::questions ? format.shown(*number, epoch_) : ""}};
    }
    SheetCell other;
    append_cell_text(other.value, value.get());
    return other;
  }

  std::string name_;
  ZipArchive archive_;
  TableContent content_;
  std::vector<SheetPart> sheets_;
  std::vector<SheetCell> strings_;
  std::vector<NumberFormat> formats_;  // By style.
  NumberFormat general_;
  std::chrono::sys_days epoch_;
  std::size_t unpacked_ = 0;
};

}  // namespace

std::vector<std::string> for_each_sheet(const InputFile& file, TableContent content,
                                        const std::function<bool(Sheet)>& visit) {
  Workbook workbook(file, content);
  std::vector<std::string> others;
  bool wanted = true;
  for (const SheetPart& part : workbook.sheets()) {
    if (wanted && part.visible) {
      wanted = visit(workbook.read_sheet(part));
    } else if ((part.visible || content == TableContent::questions) && workbook.has_cells(part)) {
      others.push_back(part.name);
    }
  }
  return others;
}

}  // namespace ogive::data
