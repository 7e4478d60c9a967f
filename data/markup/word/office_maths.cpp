#include "ogive/data/markup/word/office_maths.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/model/tex.hpp"
#include "ogive/data/markup/word/properties.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data::word {
namespace {

/// Characters outside ASCII stand for themselves.
std::string escape_tex(std::string_view text, bool as_words) {
  std::string tex;
  for (const char c : text) {
    if (c == '\\' || c == '^' || c == '~') {
      tex += c == '^' ? "\\text{\\textasciicircum}" : c == '~' ? "\\text{\\textasciitilde}" : "\\text{\\textbackslash}";
    } else if (scan::is_space(c)) {
      tex += as_words ? " " : "\\,";
    } else {
      tex += is_one_of(c, "{}$%#&_") ? std::string{'\\', c} : std::string{c};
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
    return tex_command("text", {escape_tex(text, true)});
  }
  if (local_name(run.parent().parent()) == "eqArr") {
    std::erase(text, '&');  // It only aligns the rows.
  }
  const std::string_view weight = property(properties, "sty").value();
  if (weight == "p" && is_tex_function(text)) {
    return fmt::format("\\{} ", text);
  }
  static const Spellings kScripts("double-struck=mathbb script=mathcal fraktur=mathfrak");
  static const Spellings kWeights("p=mathrm b=mathbf");
  const std::string font = kScripts[property(properties, "scr").value()].value_or(kWeights[weight].value_or(""));
  const std::string tex = escape_tex(text, false);
  return font.empty() || std::ranges::none_of(text, scan::is_letter) ? tex : tex_command(font, {tex});
}

/// Empty for a sign that TeX cannot stretch.
std::string tex_of_delimiter(std::string_view sign) {
  static const Spellings kDelimiters(
      R"((=( )=) [=[ ]=] {=\{ }=\} |=| ‖=\| ⌊=\lfloor ⌋=\rfloor ⌈=\lceil ⌉=\rceil ⟨=\langle ⟩=\rangle )"
      "\u2329=\\langle \u232a=\\rangle");
  const std::string tex = sign.empty() ? "." : kDelimiters[sign].value_or("");
  return !tex.empty() && scan::is_letter(tex.back()) ? tex + ' ' : tex;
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
                           : tex_command(type == "noBar" ? "genfrac{}{}{0pt}{}" : "frac", {part("num"), part("den")});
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
      static const Spellings kOperators(R"(∫=\int ∑=\sum ∏=\prod)");
      const std::string sign = escape_tex(setting("chr", "∫"), false);
      return kOperators[sign].value_or(sign) + scripts() + ' ' + part("e");
    }
    if (name_ == "limLow" || name_ == "limUpp") {
      const std::string base = part("e");
      return name_ == "limLow" && scan::is_any(trim(base), {"\\lim", "\\min", "\\max"})
                 ? fmt::format("{}_{{{}}}", trim(base), part("lim"))
                 : tex_command(name_ == "limLow" ? "underset" : "overset", {part("lim"), base});
    }
    if (name_ == "acc" || name_ == "bar" || name_ == "groupChr" || name_ == "borderBox") {
      return tex_command(ornament(), {part("e")});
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
      return name_ == "borderBox" ? "boxed" : above ? "overline" : "underline";
    }
    const std::string_view sign = setting("chr", name_ == "acc" ? "\u0302" : "⏟");
    static const Spellings kOrnaments(
        "\u0302=widehat \u0303=widetilde \u0304=bar \u0305=overline ‾=overline ¯=overline \u0307=dot \u0308=ddot "
        "\u20d7=overrightarrow \u20d1=vec ⏞=overbrace ⏟=underbrace");
    return kOrnaments[sign].value_or(fmt::format("{}set{{{}}}", above ? "over" : "under", escape_tex(sign, false)));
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
