#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "ogive/data/limits.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/word/office_maths.hpp"
#include "ogive/data/markup/word/paragraph.hpp"
#include "ogive/data/markup/word/properties.hpp"
#include "ogive/data/markup/word/read_word.hpp"
#include "ogive/data/markup/word/table.hpp"

namespace ogive::data {
namespace word {
namespace {

/// Word for the web calls it document2.xml.
bool is_main_part(std::string_view path) { return path.starts_with("word/document") && path.ends_with(".xml"); }

XmlDocument optional_part(ZipArchive& archive, const std::string& path) {
  return XmlDocument(archive.contains(path) ? archive.read(path) : InputFile{path, "<none/>"});
}

/// The paths and web addresses that the text names by an id.
StringMap<std::string> read_targets(const XmlDocument& relations) {
  StringMap<std::string> targets;
  for (const pugi::xml_node relation : elements_named(relations.root(), "Relationship")) {
    const char* target = relation.attribute("Target").value();
    targets[relation.attribute("Id").value()] =
        std::string_view(relation.attribute("TargetMode").value()) == "External"
            ? target
            : (std::filesystem::path("/word") / target).lexically_normal().relative_path().generic_string();
  }
  return targets;
}

/// The element whose children stand in the text in place of this one. Null for deleted text and for a form's prompt.
pugi::xml_node shown_content(pugi::xml_node node) {
  const std::string_view name = local_name(node);
  if (name == "AlternateContent") {  // The same thing twice, for newer and for older programs.
    const pugi::xml_node newer = child_named(node, "Choice");
    const pugi::xml_node older = child_named(node, "Fallback");
    return older && !child_named(newer, "drawing") ? older : newer;
  }
  if (name == "sdt") {
    return is_on(child_named(child_named(node, "sdtPr"), "showingPlcHdr")) ? pugi::xml_node()
                                                                           : child_named(node, "sdtContent");
  }
  return name == "del" || name == "moveFrom" || name == "rt" || name.ends_with("Pr") ? pugi::xml_node() : node;
}

/// The rows of a table or the cells of a row, also inside content controls.
std::vector<pugi::xml_node> shown_elements(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node child : parent) {
    if (local_name(child) != name) {
      std::ranges::copy(shown_elements(shown_content(child), name), std::back_inserter(found));
    } else if (!child_named(child_named(child, "trPr"), "del")) {
      found.push_back(child);
    }
  }
  return found;
}

/// A graphic that floats is stored anywhere in a paragraph near it, often in front of the question's number.
bool floats(pugi::xml_node graphic) {
  const auto is_placed = [](pugi::xml_node shape) {
    return holds(shape.attribute("style").value(), "position:absolute");
  };
  return child_named(graphic, "anchor") || graphic.find_child(is_placed);
}

/// What a drawing, an old picture or an embedded object is made of.
struct Graphic {
  std::vector<std::string_view> pictures;  // Their ids.
  std::vector<pugi::xml_node> text_boxes;
  std::string_view description;
  std::string_view kind;  // Empty unless pictures and text boxes leave something out.
  bool is_rule = false;

  void gather(pugi::xml_node parent) {
    for (const pugi::xml_node child : parent) {
      const std::string_view name = local_name(child);
      description = description.empty() ? child.attribute(name == "docPr" ? "descr" : "alt").value() : description;
      is_rule = is_rule || attribute(child, "hr");
      if (name == "txbxContent") {
        text_boxes.push_back(child);
      } else if (name == "blip") {
        pictures.emplace_back(attribute(child, "embed").as_string(attribute(child, "link").value()));
      } else if (name == "imagedata" && attribute(child, "id")) {
        pictures.emplace_back(attribute(child, "id").value());
      } else if (name == "OLEObject" || name == "control") {
        kind = child.attribute("ProgID").as_string("embedded object");
      } else {
        kind = name == "chart"                                                         ? name
               : name == "relIds" || name == "wgp" || name == "wpc" || name == "group" ? "diagram"
                                                                                       : kind;
        gather(shown_content(child));
      }
    }
  }
};

/// An instruction such as HYPERLINK "...", followed by the result that Word last showed for it.
struct Field {
  std::string instruction;
  bool in_result = false;
  bool silent = false;  // It stands inside another's instruction.
};

class Body {
 public:
  Body(ZipArchive& archive, const std::string& part, std::string file, Problems& problems)
      : file_(std::move(file)),
        problems_(problems),
        targets_(
            read_targets(optional_part(archive, fmt::format("word/_rels/{}.rels", part.substr(part.find('/') + 1))))),
        style_part_(optional_part(archive, "word/styles.xml")),
        numbering_part_(optional_part(archive, "word/numbering.xml")),
        styles_(read_styles(style_part_.root())),
        numbering_(numbering_part_.root()) {}

  [[nodiscard]] Document read(pugi::xml_node body) {
    Document document;
    read_blocks(body, {}, document);
    if (is_silent()) {
      throw Error::invalid({file_}, "a field is never closed, which hides the text after it. Save it again in Word.");
    }
    return document;
  }

 private:
  void read_blocks(pugi::xml_node parent, const Look& look, Document& document) {
    for (const pugi::xml_node child : parent) {
      const std::string_view name = local_name(child);
      if (name == "p" || name == "oMathPara" || name == "altChunk") {
        read_paragraph(child, look, document);
      } else if (name == "tbl") {
        read_table(child, document);
      } else {
        read_blocks(shown_content(child), look, document);
      }
    }
  }

  void read_table(pugi::xml_node table, Document& document) {
    constexpr unsigned kMostColumns = 63;
    const bool gap = gap_;
    std::vector<TableRow> rows;
    for (const pugi::xml_node row : shown_elements(table, "tr")) {
      rows.emplace_back();
      if (const unsigned skipped = property(child_named(row, "trPr"), "gridBefore").as_uint(); skipped > 0) {
        rows.back().push_back({.columns = std::min(skipped, kMostColumns)});
      }
      for (const pugi::xml_node cell : shown_elements(row, "tc")) {
        const pugi::xml_node properties = child_named(cell, "tcPr");
        Look look;
        look.apply(properties);
        gap_ = false;
        rows.back().push_back({.columns = std::clamp(property(properties, "gridSpan").as_uint(), 1U, kMostColumns)});
        read_blocks(cell, look, rows.back().back().lines);
      }
    }
    const std::size_t first = document.size();
    write_table(std::move(rows), document);
    if (first < document.size()) {
      document[first].gap = gap;
    }
    gap_ = false;
  }

  void read_paragraph(pugi::xml_node node, Look look, Document& document) {
    const pugi::xml_node properties = child_named(node, "pPr");
    const Style& style = styles_[property(properties, "pStyle").value()];
    const unsigned heading = outline_level(properties, style.heading);
    const Line model{.number = ++paragraphs_,
                     .level = static_cast<std::uint8_t>(heading),
                     .kind = heading > 0  ? Line::Kind::heading
                             : style.code ? Line::Kind::verbatim
                                          : Line::Kind::prose};
    if (style.heading == 0) {  // The look of a heading is no emphasis.
      style.apply_to(look);
    }
    look.apply(properties);
    read_inline(node, look);
    for (const pugi::xml_node graphic : std::exchange(floating_, {})) {
      add_graphic(graphic, {});
    }
    const pugi::xml_node mark = child_named(properties, "rPr");
    const bool runs_on = child_named(mark, "del") || child_named(mark, "moveFrom") ||
                         attribute(child_named(properties, "framePr"), "dropCap");
    if (style.name.starts_with("toc ")) {  // A table of contents only repeats the headings.
      paragraph_ = {};
    } else if (!runs_on || local_name(next_block(node)) != "p") {
      std::exchange(paragraph_, {}).write(model, numbering_.count(properties, style), gap_, document);
    }
    for (const pugi::xml_node box : std::exchange(text_boxes_, {})) {
      read_blocks(box, {}, document);
    }
  }

  static pugi::xml_node next_block(pugi::xml_node node) {
    do {
      node = node.next_sibling();
    } while (node && local_name(node) != "p" && local_name(node) != "tbl");
    return node;
  }

  void read_children(pugi::xml_node parent, const Look& look) {
    for (const pugi::xml_node child : parent) {
      read_inline(child, look);
    }
  }

  void read_inline(pugi::xml_node node, Look look) {
    const std::string_view name = local_name(node);
    if (name == "r") {
      const pugi::xml_node properties = child_named(node, "rPr");
      styles_[property(properties, "rStyle").value()].apply_to(look);
      look.apply(properties);
      read_children(node, look);
    } else if (name == "t") {
      add_text(inner_text(node), look);
    } else if (name == "tab" || name == "ptab" || name == "noBreakHyphen") {
      add(name == "noBreakHyphen" ? "-" : "\t", look);
    } else if (name == "br" || name == "cr") {
      paragraph_.break_line();
    } else if (name == "sym") {
      add_symbol(std::strtoul(attribute(node, "char").value(), nullptr, 16), attribute(node, "font").value(), look);
    } else if (name == "oMath") {
      add_maths(node, look);
    } else if (name == "drawing" || name == "pict" || name == "object") {
      if (floats(node)) {
        floating_.push_back(node);
      } else {
        add_graphic(node, look);
      }
    } else if (name == "altChunk" || name == "contentPart") {
      add_medium("embedded document", look);
    } else if (name == "hyperlink") {
      const std::string outer = std::exchange(link_, target_of(attribute(node, "id").value()));
      read_children(node, look);
      link_ = outer;
    } else if (name == "fldChar") {
      read_field_mark(node, look);
    } else if (name == "instrText" && !fields_.empty()) {
      fields_.back().instruction += inner_text(node);
    } else if (name == "fldSimple" && !child_named(node, "r")) {
      add_field_without_result(trim(attribute(node, "instr").value()), look);
    } else if (const pugi::xml_node box = child_named(child_named(node, "sdtPr"), "checkbox")) {
      add(is_on(child_named(box, "checked")) ? "☒" : "☐", look);
    } else if (name == "footnoteReference" || name == "endnoteReference" || name == "commentReference") {
      warn_of_note(name.substr(0, name.find('R')));
    } else {
      read_children(shown_content(node), look);
    }
  }

  void read_field_mark(pugi::xml_node mark, const Look& look) {
    const std::string_view type = attribute(mark, "fldCharType").value();
    if (type == "begin") {
      if (const pugi::xml_node box = child_named(child_named(mark, "ffData"), "checkBox")) {
        const pugi::xml_node checked = child_named(box, "checked");
        add(is_on(checked ? checked : child_named(box, "default")) ? "☒" : "☐", look);
      }
      fields_.push_back({.silent = is_silent()});
    } else if (!fields_.empty()) {
      const std::string_view instruction = trim(fields_.back().instruction);
      const std::size_t quote = instruction.find('"') + 1;
      if (instruction.starts_with("HYPERLINK \"")) {
        link_ = type == "separate" ? instruction.substr(quote, instruction.find('"', quote) - quote) : "";
      }
      const bool had_result = std::exchange(fields_.back().in_result, true);
      if (type == "end" &&
          (!had_result || instruction.starts_with("FORMDROPDOWN") || fold(instruction.substr(0, 3)) == "eq")) {
        add_field_without_result(instruction, look);
      }
      fields_.resize(fields_.size() - (type == "end" ? 1 : 0));
    }
  }

  /// Word draws these anew each time. Others, such as index entries, show nothing.
  void add_field_without_result(std::string_view instruction, const Look& look) {
    const std::string name = fold(instruction.substr(0, instruction.find_first_of(" \\")));
    if (name == "autonum") {
      add(fmt::format("{}.", ++automatic_numbers_), look);
    } else if (name == "symbol" && instruction.find("Symbol", 1) != std::string_view::npos) {
      add_symbol(std::strtoul(std::string(instruction.substr(name.size())).c_str(), nullptr, 0), "Symbol", look);
    } else if (scan::is_any(name, {"eq", "symbol", "listnum", "includepicture", "formdropdown"})) {
      add_medium(name + " field", look);
    }
  }

  void add_symbol(unsigned long code, std::string_view font, const Look& look) {
    const std::string stored{'\xef', static_cast<char>(0x80U | ((code >> 6U) & 3U)),
                             static_cast<char>(0x80U | (code & 0x3FU))};
    const std::string drawn = as_drawn(stored, font_named(font));  // That was U+F000 plus the code.
    if (font_named(font) == Font::ordinary || drawn == "\ufffd" || (code & 0xFFU) < ' ') {
      add_medium(fmt::format("{} symbol", font), look);
    } else {
      add(drawn, look);
    }
  }

  void add_maths(pugi::xml_node maths, const Look& around) {
    Look own = around;
    own.apply(maths.find_node([](pugi::xml_node node) {
      return local_name(node) == "rPr" && !child_named(node, "sty") && local_name(node.parent()) == "r";
    }));
    if (local_name(maths.parent()) == "oMathPara") {
      paragraph_.end_line();
    }
    add(trim(tex_of_office_maths(maths)),
        {.underline = own.underline,
         .marked = own.marked,
         .shaded = own.shaded,
         .coloured = own.coloured,
         .hidden = own.hidden},
        Span{.kind = Span::Kind::maths});
  }

  void add_graphic(pugi::xml_node node, const Look& look) {
    Graphic graphic;
    graphic.gather(node);
    const bool is_shape = graphic.pictures.empty() && graphic.text_boxes.empty() && !graphic.is_rule;
    if (floats(node) && (is_shape || !graphic.kind.empty() || !graphic.pictures.empty())) {
      paragraph_.end_line();
    }
    if (is_shape || !graphic.kind.empty()) {
      add_medium(fmt::format("{}{}{}", graphic.kind.empty() ? "drawn shape" : graphic.kind,
                             graphic.description.empty() ? "" : ": ", graphic.description),
                 look);
    }
    if (local_name(node) != "object" || graphic.kind.empty()) {  // An object's picture is a preview for Windows.
      for (const std::string_view id : graphic.pictures) {
        add(kObjectMark, look,
            Span{.kind = Span::Kind::picture, .address = target_of(id), .label = std::string(graphic.description)});
      }
    }
    text_boxes_.insert(text_boxes_.end(), graphic.text_boxes.begin(), graphic.text_boxes.end());
  }

  void add_medium(std::string label, const Look& look) {
    add(kObjectMark, look, Span{.kind = Span::Kind::medium, .label = std::move(label)});
  }

  void add_text(std::string_view stored, Look look) {
    std::string text = as_drawn(stored, std::exchange(look.font, Font::ordinary));
    for (char& c : text) {
      c = c == '\n' || c == '\r' ? ' ' : look.capitals && scan::is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c;
    }
    add(text, look);
  }

  void add(std::string_view text, const Look& look, std::optional<Span> over = {}) {
    if (!over && !link_.empty()) {
      over = Span{.kind = Span::Kind::link, .address = link_};
    }
    spend(over ? over->address.size() + over->label.size() : 0);
    if (!is_silent()) {
      paragraph_.add(text, look, std::move(over));
    }
  }

  /// One long address may be named a great many times.
  void spend(std::size_t bytes) {
    address_bytes_ += bytes;
    if (address_bytes_ > limits::kUnpackedBytes) {
      throw Error::invalid({file_, paragraphs_}, fmt::format("its links are past the limit of {} MiB.",
                                                             limits::kUnpackedBytes / limits::kMebibyte));
    }
  }

  [[nodiscard]] bool is_silent() const {
    return !fields_.empty() && (fields_.back().silent || !fields_.back().in_result);
  }

  std::string target_of(std::string_view id) {
    const std::string& target = targets_[std::string(id)];
    spend(target.size());
    return target;
  }

  void warn_of_note(std::string_view kind) {
    if (warned_.insert(kind).second) {
      problems_.warn({file_, paragraphs_}, fmt::format("this paragraph's {0} was not read, nor any later {0}.", kind));
    }
  }

  std::string file_;
  Problems& problems_;
  StringMap<std::string> targets_;
  XmlDocument style_part_;
  XmlDocument numbering_part_;
  StringMap<Style> styles_;  // An unknown id gives a plain style.
  Numbering numbering_;

  Paragraph paragraph_;
  std::vector<pugi::xml_node> floating_;
  std::vector<pugi::xml_node> text_boxes_;  // Both follow the paragraph that they are anchored in.
  std::vector<Field> fields_;
  std::string link_;
  std::set<std::string_view> warned_;
  std::size_t address_bytes_ = 0;
  std::uint32_t paragraphs_ = 0;
  unsigned automatic_numbers_ = 0;
  bool gap_ = true;
};

}  // namespace
}  // namespace word

bool is_word_file(const ZipArchive& archive) { return std::ranges::any_of(archive.paths(), word::is_main_part); }

Document read_word(ZipArchive& archive, Problems& problems) {
  const auto found = std::ranges::find_if(archive.paths(), word::is_main_part);
  const std::string part = found == archive.paths().end() ? "word/document.xml" : *found;
  InputFile main = archive.read(part);
  std::string file = main.name.substr(0, main.name.size() - part.size() - 1);
  const XmlDocument text(std::move(main));
  return word::Body(archive, part, std::move(file), problems).read(child_named(text.root(), "body"));
}

}  // namespace ogive::data
