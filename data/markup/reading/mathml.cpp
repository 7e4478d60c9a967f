#include "ogive/data/markup/reading/mathml.hpp"

#include <utility>
#include <vector>

#include <fmt/format.h>

#include "ogive/data/limits.hpp"
#include "ogive/data/markup/model/tex.hpp"
#include "ogive/data/markup/reading/html_tags.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data::markup {
namespace {

using TexParts = std::vector<std::string>;

std::string token_tex(const Tag& tag, std::string_view text) {
  if (scan::is_any(tag.name, {"mtext", "ms"})) {
    std::string words;
    for (const char c : text) {
      const bool special = std::string_view("{}$%&#_").find(c) != scan::kNowhere;
      words += c == '\\'  ? "\\textbackslash "
               : c == '^' ? "\\textasciicircum "
               : special  ? std::string{'\\', c}
                          : std::string{c};
    }
    return fmt::format("\\text{{{}}}", words);
  }
  text = trim(text);
  if (scan::is_any(text, {"\u2061", "\u2062", "\u2063", "\u2064"})) {  // Invisible operators.
    return "";
  }
  if (is_tex_function(text)) {
    return fmt::format("\\{} ", text);
  }
  const std::string variant = tag["mathvariant"];
  const std::string_view font = variant == "bold" ? "mathbf" : variant == "double-struck" ? "mathbb" : "";
  return font.empty() ? text_to_tex(text) : fmt::format("\\{}{{{}}}", font, text_to_tex(text));
}

/// In braces, unless a script would attach to all of it anyway.
std::string script_base(const std::string& tex) {
  const bool simple = !tex.empty() && tex.find_first_of("^_+-=/") == scan::kNowhere;
  return simple ? std::string(trim(tex)) : '{' + tex + '}';
}

std::string stacked_tex(const std::string& base, const std::string& mark, Script side) {
  const bool over = side == Script::super;
  const std::string_view accent = scan::is_any(mark, {"¯", "‾", "―", "-", "\\_", "\u0305", "\u0332"})
                                      ? (over ? "overline" : "underline")
                                  : !over                                                 ? ""
                                  : scan::is_any(mark, {"→", "\u20d7", "⇀"})              ? "vec"
                                  : scan::is_any(mark, {text_to_tex("^"), "ˆ", "\u0302"}) ? "hat"
                                  : scan::is_any(mark, {text_to_tex("~"), "˜", "\u0303"}) ? "tilde"
                                  : scan::is_any(mark, {".", "˙", "\u0307"})              ? "dot"
                                                                                          : "";
  if (!accent.empty()) {
    return fmt::format("\\{}{{{}}}", accent, base);
  }
  if (scan::starts(base, {"∑", "∏", "∫", "⋃", "⋂", "\\lim", "\\max", "\\min"})) {
    return std::string(trim(base)) + script_tex(mark, side);
  }
  return fmt::format("\\{}set{{{}}}{{{}}}", over ? "over" : "under", mark, base);
}

std::string fenced_tex(const Tag& tag, const TexParts& parts) {
  const auto fence = [](const std::string& sign) { return sign.empty() ? "." : text_to_tex(sign); };
  const std::string separators = tag.find("separators").value_or(",");
  return fmt::format("\\left{}{}\\right{}", fence(tag.find("open").value_or("(")),
                     join(parts, separators.empty()            ? ""
                                 : separators.starts_with(';') ? ";"
                                                               : ","),
                     fence(tag.find("close").value_or(")")));
}

/// The base, pairs of scripts after it, and from <mprescripts/> on pairs before it.
std::string multiscripts_tex(const TexParts& parts, std::size_t prescripts) {
  std::string before;
  std::string after;
  for (std::size_t at = 1; at + 1 < parts.size(); at += 2) {
    std::string& side = at < prescripts ? after : before;
    side += at == 1 && at < prescripts ? "" : "{}";
    side += parts[at].empty() ? "" : script_tex(parts[at], Script::sub);
    side += parts[at + 1].empty() ? "" : script_tex(parts[at + 1], Script::super);
  }
  return before + script_base(parts[0]) + after;
}

class MathmlReader {
 public:
  explicit MathmlReader(std::string_view mathml) : rest_(mathml) {}

  Formula read() {
    while (!rest_.empty()) {
      formula_.tex += element({.name = "mrow"}, 0);
    }
    return std::move(formula_);
  }

 private:
  /// Takes the content and the end tag of an element.
  std::string element(const Tag& tag, std::size_t depth) {
    TexParts parts;
    std::string text;
    std::string annotation;
    std::size_t prescripts = scan::kNowhere;
    const std::string unknown_before = formula_.unknown;
    while (!tag.closes_at_once() && !rest_.empty()) {
      text += scan::take_while(rest_, [](char c) { return c != '<'; });
      if (take_comment(rest_)) {
        continue;
      }
      if (!starts_with_tag(rest_)) {
        text += rest_.substr(0, 1);
        rest_.remove_prefix(rest_.empty() ? 0 : 1);
        continue;
      }
      std::optional<Tag> child = take_tag(rest_);
      if (!child || child->closing) {
        break;
      }
      if (scan::starts(child->name, {"annotation"})) {
        take_content(rest_, *child);
        annotation = scan::is_any((*child)["encoding"], {"application/x-tex", "application/x-latex", "tex", "latex"})
                         ? decode_entities(child->content)
                         : annotation;
      } else if (depth >= limits::kNesting) {
        take_content(rest_, *child);
        note_unknown(child->name);
      } else if (std::string tex = element(*child, depth + 1); scan::equals(child->name, "mprescripts")) {
        prescripts = parts.size();
      } else {
        parts.push_back(std::move(tex));
      }
    }
    if (!trim(annotation).empty()) {
      formula_.unknown = unknown_before;
      return annotation;
    }
    if (parts.empty() && (!trim(text).empty() || scan::is_any(tag.name, {"mi", "mn", "mo", "mtext", "ms"}))) {
      return token_tex(tag, decode_entities(text));
    }
    const bool has_base = scan::equals(tag.name, "mmultiscripts") && !parts.empty();
    return has_base ? multiscripts_tex(parts, prescripts) : layout(tag, parts);
  }

  std::string layout(const Tag& tag, const TexParts& parts) {
    const auto is = [&](std::string_view name, std::size_t count) {
      return parts.size() == count && scan::equals(tag.name, name);
    };
    if (is("mfrac", 2)) {
      const bool no_bar = scan::is_any(tag["linethickness"], {"0", "0px", "0pt", "0em"});
      return no_bar ? fmt::format("{{{}\\atop {}}}", parts[0], parts[1])
                    : fmt::format("\\frac{{{}}}{{{}}}", parts[0], parts[1]);
    }
    if (is("mroot", 2)) {
      return fmt::format("\\sqrt[{}]{{{}}}", parts[1], parts[0]);
    }
    if (is("msub", 2) || is("msup", 2)) {
      return script_base(parts[0]) + script_tex(parts[1], is("msub", 2) ? Script::sub : Script::super);
    }
    if (is("msubsup", 3)) {
      return script_base(parts[0]) + script_tex(parts[1], Script::sub) + script_tex(parts[2], Script::super);
    }
    if (is("munder", 2) || is("mover", 2)) {
      return stacked_tex(parts[0], parts[1], is("munder", 2) ? Script::sub : Script::super);
    }
    if (is("munderover", 3)) {
      return stacked_tex(stacked_tex(parts[0], parts[1], Script::sub), parts[2], Script::super);
    }
    if (scan::equals(tag.name, "mfenced")) {
      return fenced_tex(tag, parts);
    }
    if (scan::equals(tag.name, "mtable")) {
      return fmt::format("\\begin{{matrix}}{}\\end{{matrix}}", join(parts, " \\\\ "));
    }
    if (scan::equals(tag.name, "mspace")) {
      return "\\;";
    }
    const std::string row = join(parts, scan::is_any(tag.name, {"mtr", "mlabeledtr"}) ? " & " : "");
    const std::string notation = scan::equals(tag.name, "menclose") ? tag["notation"] : "";
    const std::string_view command = scan::equals(tag.name, "msqrt") || notation == "radical" ? "sqrt"
                                     : scan::equals(tag.name, "mphantom")                     ? "phantom"
                                     : notation.ends_with("box")                              ? "boxed"
                                     : notation.ends_with("strike")                           ? "cancel"
                                     : notation == "top"                                      ? "overline"
                                     : notation == "bottom"                                   ? "underline"
                                                                                              : "";
    if (command.empty() && !scan::is_any(tag.name, {"mrow", "mstyle", "mpadded", "semantics", "mtr", "mlabeledtr",
                                                    "mtd", "none", "mprescripts", "maligngroup", "malignmark"})) {
      note_unknown(tag.name);
    }
    return command.empty() ? row : fmt::format("\\{}{{{}}}", command, row);
  }

  void note_unknown(std::string_view name) {
    if (formula_.unknown.empty()) {
      formula_.unknown = name.substr(0, 40);
    }
  }

  std::string_view rest_;
  Formula formula_;
};

}  // namespace

Formula mathml_to_tex(std::string_view mathml) { return MathmlReader(mathml).read(); }

}  // namespace ogive::data::markup
