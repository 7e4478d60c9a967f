#include "ogive/data/markup/word/styles.hpp"

#include <algorithm>
#include <map>

#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/word/properties.hpp"
#include "ogive/data/text/code_points.hpp"

namespace ogive::data::word {
namespace {

/// Adobe's Symbol encoding, from 0x20 to 0x7E and from 0xA0 to 0xFE.
constexpr std::u32string_view kSymbolFont =
    U" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟ"
    U"ΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
    U"€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉"
    U"∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪\ufffd⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭";
static_assert(kSymbolFont.size() == 190);

/// The boxes, ticks, bullets and arrows of Wingdings.
constexpr std::u32string_view kDingbatCodes =
    U" lnopqrx\x9f\xa1\xa7\xa8\xd8\xdf\xe0\xe1\xe2\xe7\xe8\xf0\xf3\xfb\xfc\xfd\xfe";
constexpr std::u32string_view kDingbats = U" ●■☐☐☐☐☒•○▪☐➢←→↑↓←→⇒⇔✗✓☒☑";
static_assert(kDingbatCodes.size() == kDingbats.size());

char32_t drawn_character(char32_t code, Font font) {
  const bool is_private = code >= 0xF020 && code <= 0xF0FF;  // Word moves such a font's characters up there.
  if (!is_private && (font == Font::ordinary || code < ' ' || code > 0xFF)) {
    return code;
  }
  code &= 0xFFU;
  if (font == Font::dingbats) {
    const std::size_t at = kDingbatCodes.find(code);
    return at == std::u32string_view::npos ? U'\ufffd' : kDingbats[at];
  }
  return code < 0x7F ? kSymbolFont[code - 0x20] : code >= 0xA0 && code < 0xFF ? kSymbolFont[code - 0x41] : U'\ufffd';
}

/// The weakest and the strongest channel of "RRGGBB"; those of white for "auto".
std::pair<unsigned, unsigned> channel_range(std::string_view colour) {
  const unsigned value = leading_number(colour.size() == 6 ? colour : "", 0xFFFFFFU, 16);
  return std::minmax({(value >> 16U) & 0xFFU, (value >> 8U) & 0xFFU, value & 0xFFU});
}

void inherit(pugi::xml_node definition, Style& style) {
  const pugi::xml_node paragraph = child_named(definition, "pPr");
  const pugi::xml_node numbering = child_named(paragraph, "numPr");
  style.name = fold(property(definition, "name").value());
  style.properties.push_back(child_named(definition, "rPr"));
  if (const pugi::xml_attribute list = property(numbering, "numId")) {
    style.list = list.value();
    style.list_owner = attribute(definition, "styleId").value();
  }
  if (const pugi::xml_attribute level = property(numbering, "ilvl")) {
    style.list_level = level.as_uint();
  }
  const bool named_heading = style.name.size() == 9 && style.name.starts_with("heading ");
  style.heading = named_heading           ? static_cast<unsigned>(std::clamp(style.name.back() - '0', 1, 9))
                  : style.name == "title" ? 1
                                          : outline_level(paragraph, style.heading);
  style.code = style.code ||
               scan::is_any(style.name, {"source code", "verbatim char", "code", "html code", "html preformatted"});
}

}  // namespace

Font font_named(std::string_view name) {
  return name == "Symbol" ? Font::symbol : name == "Wingdings" ? Font::dingbats : Font::ordinary;
}

std::string as_drawn(std::string_view text, Font font) {
  std::string drawn;
  while (!text.empty()) {
    append_code_point(drawn, drawn_character(take_code_point(text), font));
  }
  return drawn;
}

void Look::apply(pugi::xml_node properties) {
  // Text that was pasted from the web is often nearly black on nearly white, which marks nothing.
  constexpr unsigned kLeastTint = 48;
  constexpr unsigned kNearlyWhite = 0xF0;
  static const std::map<std::string_view, bool Look::*> kToggles{
      {"b", &Look::bold},         {"i", &Look::italic},      {"u", &Look::underline},  {"strike", &Look::strike},
      {"dstrike", &Look::strike}, {"caps", &Look::capitals}, {"vanish", &Look::hidden}};
  for (const pugi::xml_node child : properties) {
    const std::string_view name = local_name(child);
    const std::string_view value = attribute(child).value();
    if (const auto toggle = kToggles.find(name); toggle != kToggles.end()) {
      // Some programs write "no double stroke" after "one stroke".
      this->*toggle->second = is_on(child) || (name == "dstrike" && strike);
    } else if (name == "highlight") {
      marked = is_on(child) && value != "white";
    } else if (name == "shd") {
      shaded = channel_range(attribute(child, "fill").value()).first < kNearlyWhite;
    } else if (name == "color") {
      const auto [weakest, strongest] = channel_range(value);
      coloured = strongest - weakest >= kLeastTint;
    } else if (name == "vertAlign") {
      script = value == "baseline" ? std::nullopt : std::optional(value == "subscript" ? Script::sub : Script::super);
    } else if (name == "position" && std::abs(attribute(child).as_int()) >= 5) {  // Raised by hand, in half points.
      script = attribute(child).as_int() > 0 ? Script::super : Script::sub;
    } else if (name == "rFonts" && attribute(child, "ascii")) {
      font = font_named(attribute(child, "ascii").value());
    }
  }
}

void Style::apply_to(Look& look) const {
  for (const pugi::xml_node inherited : properties) {
    look.apply(inherited);
  }
  look.code = look.code || code;
}

StringMap<Style> read_styles(pugi::xml_node root) {
  constexpr std::size_t kLongestChain = 12;  // Word allows nine ancestors; a longer chain is a circle.
  StringMap<pugi::xml_node> definitions;
  for (const pugi::xml_node definition : elements_named(root, "style")) {
    definitions.emplace(attribute(definition, "styleId").value(), definition);
  }
  StringMap<Style> styles;
  for (const auto& [id, definition] : definitions) {
    std::vector<pugi::xml_node> chain;
    // What the default style states is the look of ordinary text.
    for (auto next = definitions.find(id);
         next != definitions.end() && !attribute(next->second, "default").as_bool() && chain.size() < kLongestChain;
         next = definitions.find(std::string_view(property(next->second, "basedOn").value()))) {
      chain.insert(chain.begin(), next->second);
    }
    for (const pugi::xml_node ancestor : chain) {
      inherit(ancestor, styles[id]);
    }
  }
  return styles;
}

unsigned outline_level(pugi::xml_node properties, unsigned otherwise) {
  const pugi::xml_attribute level = property(properties, "outlineLvl");
  return !level ? otherwise : level.as_uint() < 9 ? level.as_uint() + 1 : 0;
}

}  // namespace ogive::data::word
