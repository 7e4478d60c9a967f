#include "ogive/data/markup/reading/mathml.hpp"

#include <utility>
#include <vector>

#include <fmt/format.h>

#include "ogive/data/limits.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/model/tex.hpp"
#include "ogive/data/markup/reading/html_tags.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data::markup {
namespace {

using TexParts = std::vector<std::string>;

std::string token_tex(const Tag& tag, std::string_view text) {
  if (scan::is_any(tag.name, {"mtext", "ms"})) {
    std::string words;
    for (const char c : text) {
      words += c == '\\'                 ? "\\textbackslash "
               : c == '^'                ? "\\textasciicircum "
               : is_one_of(c, "{}$%&#_") ? std::string{'\\', c}
                                         : std::string{c};
    }
    return tex_command("text", {words});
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
  return font.empty() ? text_to_tex(text) : tex_command(font, {text_to_tex(text)});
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
  const bool takes_limits = scan::starts(base, {"∑", "∏", "∫", "⋃", "⋂", "\\lim", "\\max", "\\min"});
  return !accent.empty() ? tex_command(accent, {base})
         : takes_limits  ? std::string(trim(base)) + script_tex(mark, side)
                         : tex_command(over ? "overset" : "underset", {mark, base});
}

std::string fenced_tex(const Tag& tag, const TexParts& parts) {
  const auto fence = [](const std::string& sign) { return sign.empty() ? "." : text_to_tex(sign); };
  const std::string separators = tag.find("separators").value_or(",");
  const std::string row = join(parts, separators.empty() ? "" : separators.starts_with(';') ? ";" : ",");
  return "\\left" + fence(tag.find("open").value_or("(")) + row + "\\right" + fence(tag.find("close").value_or(")"));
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

struct MathmlReader {
  std::string_view rest;
  std::string unknown;

  /// Takes the content and the end tag of an element.
  std::string element(const Tag& tag, std::size_t depth) {
    TexParts parts;
    std::string text;
    std::string annotation;
    std::size_t prescripts = scan::kNowhere;
    const std::string unknown_before = unknown;
    while (!tag.closes_at_once() && !rest.empty()) {
      text += scan::take_while(rest, [](char c) { return c != '<'; });
      if (take_comment(rest)) {
        continue;
      }
      if (!starts_with_tag(rest)) {
        text += take_bytes(rest, 1);
        continue;
      }
      std::optional<Tag> child = take_tag(rest);
      if (!child || child->closing) {
        break;
      }
      if (scan::starts(child->name, {"annotation"})) {
        take_content(rest, *child);
        annotation = scan::is_any((*child)["encoding"], {"application/x-tex", "application/x-latex", "tex", "latex"})
                         ? decode_entities(child->content)
                         : annotation;
      } else if (depth >= limits::kNesting) {
        take_content(rest, *child);
        note_unknown(child->name);
      } else if (std::string tex = element(*child, depth + 1); scan::equals(child->name, "mprescripts")) {
        prescripts = parts.size();
      } else {
        parts.push_back(std::move(tex));
      }
    }
    if (!trim(annotation).empty()) {
      unknown = unknown_before;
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
      return no_bar ? fmt::format("{{{}\\atop {}}}", parts[0], parts[1]) : tex_command("frac", {parts[0], parts[1]});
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
    return command.empty() ? row : tex_command(command, {row});
  }

  void note_unknown(std::string_view name) {
    if (unknown.empty()) {
      unknown = name.substr(0, 40);
    }
  }
};

}  // namespace

Formula mathml_to_tex(std::string_view mathml) {
  MathmlReader reader{mathml};
  std::string tex;
  while (!reader.rest.empty()) {
    tex += reader.element({.name = "mrow"}, 0);
  }
  return {tex, reader.unknown};
}

}  // namespace ogive::data::markup
