#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/markup/model/tex.hpp"
#include "ogive/data/markup/writing/notations.hpp"
#include "ogive/data/text/display.hpp"

namespace ogive::data::markup {
namespace {

/// A run of backticks that is longer than any in the code.
std::string backticks_around(std::string_view code, std::size_t least) {
  std::size_t run = 0;
  for (const char c : code) {
    run = c == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  return std::string(least, '`');  // NOLINT(modernize-return-braced-init-list)
}

std::string plain_runs(const Runs& runs, Emphasis emphasis) {
  std::string text;
  for (const auto& [run, kind, opens] : tokens_of(runs)) {
    if (run == nullptr) {
      text += emphasis == Emphasis::dropped ? ""
              : kind == Span::Kind::bold    ? "*"
              : kind == Span::Kind::strike  ? "~"
                                            : "_";
    } else if (run->kind == Run::Kind::picture) {
      text += fmt::format("![{}]({})", run->text, run->address);
    } else {
      text += run->is_maths()                ? readable_tex(run->text)
              : run->kind == Run::Kind::code ? inline_code(run->text)
                                             : run->text;
    }
  }
  return text;
}

std::string plain_table(const Block& table, Emphasis emphasis) {
  constexpr std::size_t kWidestPadded = 40;
  std::vector<std::vector<std::string>> rows;
  std::vector<std::size_t> widths(table.rows.front().size());
  for (const std::vector<Runs>& row : table.rows) {
    rows.emplace_back();
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::size_t width = display_width(rows.back().emplace_back(plain_runs(row[column], emphasis)));
      widths[column] = std::max(widths[column], emphasis == Emphasis::shown && width <= kWidestPadded ? width : 0);
    }
  }
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    text += &row == &rows.front() ? "" : "\n";
    for (std::size_t column = 0; column < row.size(); ++column) {
      text.append(column == 0 ? "" : " | ").append(row[column]);
      text.append(widths[column] - std::min(widths[column], display_width(row[column])), ' ');
    }
    text.erase(text.find_last_not_of(' ') + 1);
  }
  return text;
}

}  // namespace

std::string repeated(std::string_view text, std::size_t count) {
  return fmt::format("{}", fmt::join(std::vector(count, text), ""));
}

std::string fenced_code(const Block& code) {
  return fmt::format("{0}{1}\n{2}\n{0}", backticks_around(code.code, 3), code.marker, code.code);
}

std::string inline_code(const std::string& code) {
  const std::string ticks = backticks_around(code, 1);
  return fmt::format("{0}{1}{2}{1}{0}", ticks, ticks.size() > 1 ? " " : "", code);
}

std::string write_plain(const Blocks& blocks, Emphasis emphasis) {
  std::string text;
  for (const Block& block : blocks) {
    text.append(text.empty() ? 0 : block.gap ? 2 : 1, '\n');
    if (block.kind != Block::Kind::line) {
      text += block.kind == Block::Kind::code ? fenced_code(block) : plain_table(block, emphasis);
      continue;
    }
    text.append(2 * (block.depth - (block.marker.empty() ? 0 : 1)) + block.indent, ' ').append(block.marker);
    text.append(block.marker.empty() || block.runs.empty() ? "" : " ").append(plain_runs(block.runs, emphasis));
  }
  return text;
}

}  // namespace ogive::data::markup
