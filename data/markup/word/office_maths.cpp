#include "ogive/data/markup/word/office_maths.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include <fmt/format.h>

#include "ogive/data/markup/model/tex.hpp"
#include "ogive/data/markup/word/properties.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data::word {
namespace {

using Commands = std::initializer_list<std::pair<std::string_view, std::string_view>>;

std::string_view command_for(std::string_view sign, Commands commands, std::string_view otherwise) {
  const auto found = std::ranges::find_if(commands, [sign](const auto& entry) { return entry.first == sign; });
  return found == commands.end() ? otherwise : found->second;
}

/// Characters outside ASCII stand for themselves.
std::string escape_tex(std::string_view text, bool as_words) {
  std::string tex;
  for (const char c : text) {
    if (c == '\\' || c == '^' || c == '~') {
      tex += c == '^' ? "\\text{\\textasciicircum}" : c == '~' ? "\\text{\\textasciitilde}" : "\\text{\\textbackslash}";
    } else if (scan::is_space(c)) {
      tex += as_words ? " " : "\\,";
    } else {
      tex += std::string_view("{}$%#&_").find(c) == std::string_view::npos ? std::string{c} : std::string{'\\', c};
    }
  }
  return tex;
}

std::string tex_of_run(pugi::xml_node run) {
  std::string text;
  for (const pugi::xml_node part : elements_named(run, "t")) {
    text += inner_text(part);
  }
  const pugi::xml_node properties = child_named(run, "rPr");
  if (is_on(child_named(properties, "nor"))) {
    return fmt::format("\\text{{{}}}", escape_tex(text, true));
  }
  if (local_name(run.parent().parent()) == "eqArr") {
    std::erase(text, '&');  // It only aligns the rows.
  }
  const std::string_view weight = property(properties, "sty").value();
  if (weight == "p" && is_tex_function(text)) {
    return fmt::format("\\{} ", text);
  }
  const std::string_view font =
      command_for(property(properties, "scr").value(),
                  {{"double-struck", "mathbb"}, {"script", "mathcal"}, {"fraktur", "mathfrak"}},
                  command_for(weight, {{"p", "mathrm"}, {"b", "mathbf"}}, ""));
  return font.empty() || std::ranges::none_of(text, scan::is_letter)
             ? escape_tex(text, false)
             : fmt::format("\\{}{{{}}}", font, escape_tex(text, false));
}

std::string tex_of_delimiter(std::string_view sign) {
  return std::string(command_for(sign,
                                 {{"(", "("},
                                  {")", ")"},
                                  {"[", "["},
                                  {"]", "]"},
                                  {"{", "\\{"},
                                  {"}", "\\}"},
                                  {"|", "|"},
                                  {"‖", "\\|"},
                                  {"⟨", "\\langle "},
                                  {"⟩", "\\rangle "},
                                  {"\u2329", "\\langle "},
                                  {"\u232a", "\\rangle "},
                                  {"⌊", "\\lfloor "},
                                  {"⌋", "\\rfloor "},
                                  {"⌈", "\\lceil "},
                                  {"⌉", "\\rceil "},
                                  {"", "."}},
                                 ""));
}

/// A fraction, a root, a sum or another structure, whose arguments are named children.
class Structure {
 public:
  explicit Structure(pugi::xml_node node)
      : node_(node), name_(local_name(node)), properties_(child_named(node, fmt::format("{}Pr", name_))) {}

  [[nodiscard]] std::string tex() const {
    if (name_ == "f") {
      const std::string_view type = setting("type", "bar");
      return type == "lin" ? fmt::format("{{{}}}/{{{}}}", part("num"), part("den"))
                           : fmt::format("{}{{{}}}{{{}}}", type == "noBar" ? "\\genfrac{}{}{0pt}{}" : "\\frac",
                                         part("num"), part("den"));
    }
    if (name_ == "sSub" || name_ == "sSup" || name_ == "sSubSup") {
      const std::string base = part("e");
      return (base.size() == 1 ? base : fmt::format("{{{}}}", base)) + scripts();
    }
    if (name_ == "sPre") {
      return "{}" + scripts() + part("e");
    }
    if (name_ == "rad") {
      const std::string degree = is_on(child_named(properties_, "degHide")) ? "" : part("deg");
      return fmt::format("\\sqrt{}{{{}}}", degree.empty() ? "" : '[' + degree + ']', part("e"));
    }
    if (name_ == "nary") {
      const std::string sign = escape_tex(setting("chr", "∫"), false);
      return fmt::format("{}{} {}", command_for(sign, {{"∫", "\\int"}, {"∑", "\\sum"}, {"∏", "\\prod"}}, sign),
                         scripts(), part("e"));
    }
    if (name_ == "limLow" || name_ == "limUpp") {
      const std::string base = part("e");
      return name_ == "limLow" && scan::is_any(trim(base), {"\\lim", "\\min", "\\max"})
                 ? fmt::format("{}_{{{}}}", trim(base), part("lim"))
                 : fmt::format("\\{}set{{{}}}{{{}}}", name_ == "limLow" ? "under" : "over", part("lim"), base);
    }
    if (name_ == "acc" || name_ == "bar" || name_ == "groupChr" || name_ == "borderBox") {
      return fmt::format("{}{{{}}}", ornament(), part("e"));
    }
    if (name_ == "m" || name_ == "eqArr") {
      return fmt::format("\\begin{{matrix}}{}\\end{{matrix}}", parts(name_ == "m" ? "mr" : "e", "\\\\ "));
    }
    if (name_ == "phant" && child_named(properties_, "show") && !is_on(child_named(properties_, "show"))) {
      return {};
    }
    return name_ == "d" ? delimited() : name_ == "mr" ? parts("e", "&") : tex_of_office_maths(node_);
  }

 private:
  [[nodiscard]] std::string part(std::string_view name) const { return tex_of_office_maths(child_named(node_, name)); }

  [[nodiscard]] std::string parts(std::string_view name, std::string_view separator) const {
    std::vector<std::string> texts;
    for (const pugi::xml_node child : node_) {
      if (local_name(child) == name) {
        texts.push_back(Structure(child).tex());
      }
    }
    return join(texts, separator);
  }

  [[nodiscard]] std::string_view setting(std::string_view name, const char* otherwise) const {
    return property(properties_, name).as_string(otherwise);
  }

  [[nodiscard]] std::string scripts() const {
    const std::string low = is_on(child_named(properties_, "subHide")) ? "" : part("sub");
    const std::string high = is_on(child_named(properties_, "supHide")) ? "" : part("sup");
    return (low.empty() ? "" : "_{" + low + '}') + (high.empty() ? "" : "^{" + high + '}');
  }

  [[nodiscard]] std::string delimited() const {
    const std::string inside = parts("e", escape_tex(setting("sepChr", "|").substr(0, 4), false));
    const std::string left = tex_of_delimiter(setting("begChr", "("));
    const std::string right = tex_of_delimiter(setting("endChr", ")"));
    return left.empty() || right.empty()
               ? escape_tex(setting("begChr", "("), false) + inside + escape_tex(setting("endChr", ")"), false)
               : fmt::format("\\left{}{}\\right{}", left, inside, right);
  }

  /// The command that draws something over, under or around its argument.
  [[nodiscard]] std::string ornament() const {
    const bool above = name_ == "acc" || setting("pos", "bot") == "top";
    if (name_ == "bar" || name_ == "borderBox") {
      return name_ == "borderBox" ? "\\boxed" : above ? "\\overline" : "\\underline";
    }
    const std::string_view sign = setting("chr", name_ == "acc" ? "\u0302" : "⏟");
    return std::string(command_for(sign,
                                   {{"\u0302", "\\widehat"},
                                    {"\u0303", "\\widetilde"},
                                    {"\u0304", "\\bar"},
                                    {"\u0305", "\\overline"},
                                    {"‾", "\\overline"},
                                    {"¯", "\\overline"},
                                    {"\u0307", "\\dot"},
                                    {"\u0308", "\\ddot"},
                                    {"\u20d7", "\\overrightarrow"},
                                    {"\u20d1", "\\vec"},
                                    {"⏞", "\\overbrace"},
                                    {"⏟", "\\underbrace"}},
                                   fmt::format("\\{}set{{{}}}", above ? "over" : "under", escape_tex(sign, false))));
  }

  pugi::xml_node node_;
  std::string_view name_;
  pugi::xml_node properties_;
};

}  // namespace

std::string tex_of_office_maths(pugi::xml_node maths) {
  std::string tex;
  for (const pugi::xml_node child : maths) {
    const std::string_view name = local_name(child);
    if (!name.empty() && !name.ends_with("Pr") && name != "del" && name != "moveFrom") {
      tex += name == "r" ? tex_of_run(child) : Structure(child).tex();
    }
  }
  return tex;
}

}  // namespace ogive::data::word
