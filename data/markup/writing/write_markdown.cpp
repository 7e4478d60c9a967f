#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/model/tex.hpp"
#include "ogive/data/markup/writing/notations.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data::markup {
namespace {

/// A neighbour outside the text is given as a star: anything might stand there.
bool needs_escape(std::string_view text, std::size_t at, bool in_table) {
  const char before = at > 0 ? text[at - 1] : '*';
  const char after = at + 1 < text.size() ? text[at + 1] : '*';
  switch (text[at]) {
    case '`':
    case '$':
      return true;
    case '\\':
      return !scan::is_word_byte(after) && after != ' ';
    case '*':
      return before != ' ' || after != ' ';
    case '_':
      return !(is_alphanumeric(before) && is_alphanumeric(after)) && (before != ' ' || after != ' ');
    case '~':
      return is_one_of(before, "~*") || is_one_of(after, "~*");
    case '<':
      return after != ' ' && after != '=';
    case '&': {
      std::string_view rest = text.substr(at + 1);
      return !scan::take_while(rest, [](char c) { return is_alphanumeric(c) || c == '#'; }).empty() &&
             rest.starts_with(';');
    }
    case ']':  // An escaped opening bracket would start maths.
      return after == '(' || after == ':';
    case '|':
      return in_table;
    default:
      return false;
  }
}

std::string escaped_words(std::string_view text, bool in_table) {
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    escaped.append(needs_escape(text, at, in_table) ? "\\" : "") += text[at];
  }
  return escaped;
}

/// So that the line opens no heading, list, quotation, rule, table or task.
std::string with_harmless_start(std::string line) {
  std::string_view rest = line;
  const std::size_t digits = scan::take_while(rest, scan::is_digit).size();
  const char first = rest.empty() ? ' ' : rest[0];
  const char second = rest.size() > 1 ? rest[1] : ' ';
  if (digits > 0 ? is_one_of(first, ".)") && scan::is_space(second)
                 : is_one_of(first, "#>|:=") || (is_one_of(first, "-+") && !scan::is_word_byte(second))) {
    line.insert(digits, "\\");
  } else if (scan::starts(line, {"[ ]", "[x]"})) {
    line.insert(2, "\\");
  }
  return line;
}

/// Without what would end the formula early.
std::string delimited_tex(const Run& maths) {
  std::string tex;
  bool escaped = false;
  for (const char c : on_one_line(maths.text)) {
    tex.append(c == '$' && !escaped ? "\\" : "") += c == '`' ? '\'' : c;
    escaped = c == '\\' && !escaped;
  }
  return fmt::format("{0}{1}{2}{0}", maths.kind == Run::Kind::maths ? "$" : "$$", tex, escaped ? "," : "");
}

std::string markdown_run(const Run& run, bool in_table) {
  if (run.kind == Run::Kind::picture) {
    return fmt::format("![{}]({})", escaped_words(run.text, in_table), run.address);
  }
  return run.is_maths()                ? delimited_tex(run)
         : run.kind == Run::Kind::code ? inline_code(run.text)
                                       : escaped_words(run.text, in_table);
}

/// A letter or digit that would make a dollar sign beside it a price is written as its number.
void free_dollars(const std::vector<Token>& tokens, std::vector<std::string>& parts) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].run == nullptr || tokens[at].run->kind != Run::Kind::maths) {
      continue;
    }
    const bool doubtful = !looks_like_tex(tokens[at].run->text);
    if (at > 0 && doubtful && is_alphanumeric(parts[at - 1].back())) {
      std::string& before = parts[at - 1];
      const bool after_backslash =
          before.size() > 1 && tokens[at - 1].run->text.ends_with(std::string{'\\', before.back()});
      before.replace(before.size() - 1, 1, fmt::format("{}&#{};", after_backslash ? "\\" : "", int{before.back()}));
    }
    if (at + 1 < tokens.size() && (doubtful ? binds_dollar : scan::is_digit)(parts[at + 1].front())) {
      parts[at + 1].replace(0, 1, fmt::format("&#{};", int{parts[at + 1].front()}));
    }
  }
}

/// Whether stars or tildes at these two places are sure to be read as a pair. Within a word they are not.
bool takes_signs(const std::vector<std::string>& parts, std::size_t opening, std::size_t closing) {
  const std::string_view before = opening == 0 ? " " : std::string_view(parts[opening - 1]);
  const std::string_view after = closing + 1 == parts.size() ? " " : std::string_view(parts[closing + 1]);
  const std::string_view first = parts[opening + 1];
  const std::string_view last = parts[closing - 1];
  const auto is_wide_space = [](std::string_view edge) {
    return edge.ends_with("\u00a0") || edge.starts_with("\u00a0") || edge == "\u3000" || edge == "\u202f" ||
           (edge >= "\u2000" && edge <= "\u200a");
  };
  const bool after_ends = after[0] == ' ' || (is_one_of(after[0], ".,;:?!)") &&
                                              (after.size() > 1 ? after[1] == ' ' : closing + 2 == parts.size()));
  return (before.back() == ' ' || (before.back() == '(' && is_alphanumeric(first[0]))) && after_ends &&
         !is_one_of(first[0], " \t.*~_") && !is_one_of(last.back(), " \t/*~_") && !is_wide_space(first.substr(0, 3)) &&
         !is_wide_space(last.substr(last.size() - std::min<std::size_t>(last.size(), 3)));
}

std::string markdown_runs(const Runs& runs, bool in_table) {
  const std::vector<Token> tokens = tokens_of(runs);
  std::vector<std::string> parts = vector_of(tokens, [&](const Token& token) {
    return token.run == nullptr ? emphasis_tag(token) : markdown_run(*token.run, in_table);
  });
  free_dollars(tokens, parts);
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].opens) {
      open.push_back(at);
    } else if (tokens[at].run == nullptr) {
      const Span::Kind kind = tokens[at].emphasis;
      if (kind != Span::Kind::underline && takes_signs(parts, open.back(), at)) {
        parts[open.back()] = parts[at] = kind == Span::Kind::bold ? "**" : kind == Span::Kind::italic ? "*" : "~~";
      }
      open.pop_back();
    }
  }
  return join(parts, "");
}

std::string markdown_table(const Block& table) {
  std::string text;
  for (const std::vector<Runs>& row : table.rows) {
    text += text.empty() ? "|" : "\n|";
    for (const Runs& cell : row) {
      text += fmt::format(" {} |", markdown_runs(cell, true));
    }
    text += &row == &table.rows.front() ? "\n|" + repeated(" --- |", row.size()) : "";
  }
  return text;
}

bool is_markdown_marker(std::string_view marker) {
  const std::size_t digits = scan::take_while(marker, scan::is_digit).size();
  return digits == 0 ? marker == "-" : digits <= 9 && (marker == "." || marker == ")");
}

struct Indent {
  std::size_t list = 0;  // Spaces, under one of Markdown's items.
  std::size_t text = 0;  // No-break spaces, under any other.
};

std::string markdown_line(const Block& block, Indent indent, bool is_listed) {
  const std::string words = markdown_runs(block.runs, false);
  const std::string space = block.marker.empty() || words.empty() ? "" : " ";
  // Markdown drops ordinary spaces before a line, or takes them for code.
  const std::string margin = repeated("\u00a0", indent.text + block.indent);
  return is_listed ? block.marker + space + with_harmless_start(words)
                   : with_harmless_start(margin + escaped_words(block.marker, false) + space + words);
}

}  // namespace

/// Markdown has no lists with letters or roman numerals, so such an item, and all within it, is written as text.
std::string write_markdown(const Blocks& blocks) {
  std::string text;
  std::vector<Indent> items;
  bool after_table = false;
  bool after_bare_item = false;  // A blank line would end it.
  for (const Block& block : blocks) {
    const bool is_item = block.is_item();
    const Indent above = items.empty() ? Indent() : items.back();
    const bool has_sibling = is_item && items.size() >= block.depth && items[block.depth - 1].text == 0;
    items.resize(block.depth - (is_item ? 1 : 0));
    const Indent indent = items.empty() ? Indent() : items.back();
    const bool is_listed = is_item && indent.text == 0 && is_markdown_marker(block.marker);
    const bool interrupts = !block.runs.empty() && (block.marker == "-" || block.marker == "1.");
    const bool needs_gap = block.kind == Block::Kind::table || after_table ||
                           (is_listed ? !has_sibling && !interrupts : indent.list < above.list);
    const bool has_gap = (block.gap || needs_gap) && !(after_bare_item && indent.list == above.list);
    const std::string margin(indent.list, ' ');
    text.append(text.empty() ? "" : has_gap ? "\n\n" : "\n").append(margin);
    if (block.kind == Block::Kind::line) {
      text += markdown_line(block, indent, is_listed);
    } else {
      const std::string lines = block.kind == Block::Kind::code ? fenced_code(block) : markdown_table(block);
      text += boost::replace_all_copy(lines, "\n", '\n' + margin);
    }
    if (is_item) {
      Indent& inner = items.emplace_back(indent);
      (is_listed ? inner.list : inner.text) += block.marker.size() + 1;
    }
    after_table = block.kind == Block::Kind::table;
    after_bare_item = is_listed && block.runs.empty();
  }
  return text;
}

}  // namespace ogive::data::markup
