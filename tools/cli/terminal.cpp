#include "ogive/tools/cli/terminal.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <utility>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "ogive/data/text/display.hpp"

namespace ogive::tools {
namespace {

bool colour_forbidden = false;

bool takes_escapes(int stream) {
  const char* kind = std::getenv("TERM");
  return isatty(stream) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

bool takes_colour(int stream) {
  const char* no_colour = std::getenv("NO_COLOR");
  return !colour_forbidden && (no_colour == nullptr || *no_colour == '\0') && takes_escapes(stream);
}

std::size_t terminal_width() {
  constexpr std::size_t kWidestReadable = 100;
  winsize size{};
  const bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col >= 40;
  return known ? std::min<std::size_t>(size.ws_col - 1, kWidestReadable) : kWidestReadable;
}

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(
      line, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
  return line;
}

}  // namespace

void forbid_colour() { colour_forbidden = true; }

void print(const StyledText& text) { print_exactly(text.rendered(takes_colour(STDOUT_FILENO))); }

void print_exactly(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void print_aside(const StyledText& text) { std::fputs(text.rendered(takes_colour(STDERR_FILENO)).c_str(), stderr); }

void print_warning(std::string_view message) {
  print_aside(StyledText("warning:", Style::warning) + fmt::format(" {}\n", message));
}

void print_error(std::string_view message) {
  print_aside(StyledText("ogive:", Style::bad) + fmt::format(" {}\n", message));
}

ProgressLine::~ProgressLine() {
  if (shown_) {
    std::fputs("\r\x1b[K", stderr);
  }
}

void ProgressLine::show(std::string_view message) {
  if (takes_escapes(STDERR_FILENO)) {
    std::fputs(fmt::format("\r{}\x1b[K", data::without_controls(shorten(message, terminal_width()))).c_str(), stderr);
    shown_ = true;
  }
}

std::string wrap(std::string_view text, std::size_t indent) {
  const std::size_t width = terminal_width();
  const std::string margin(indent, ' ');
  std::string wrapped = margin;
  std::size_t column = indent;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(" \n", start), text.size());
    const std::string_view word = text.substr(start, end - start);
    const std::size_t word_width = data::display_width(word);
    const bool after_space = start > 0 && text[start - 1] == ' ';
    if (after_space && column + 1 + word_width > width) {
      wrapped += "\n" + margin;
      column = indent;
    } else if (after_space) {
      wrapped += ' ';
      ++column;
    }
    wrapped += word;
    column += word_width;
    if (end + 1 < text.size() && text[end] == '\n') {
      wrapped += "\n" + margin;
      column = indent;
    }
    start = end + 1;
  }
  return wrapped + "\n";
}

std::string shorten(std::string_view text, std::size_t width) {
  const std::string line = on_one_line(text);
  return data::display_width(line) <= width ? line : std::string(data::leading_columns(line, width - 1)) + "…";
}

std::string shell_quoted(std::string_view word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-./:@").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) {
    return std::string(word);
  }
  return "'" + boost::replace_all_copy(std::string(word), "'", "'\\''") + "'";
}

StyledText format_table(const std::vector<std::string>& headings, const TableRows& rows, const CellStyle& style_of) {
  const auto titles =
      data::vector_of(headings, [](const std::string& one) { return one.substr(one.starts_with('>') ? 1 : 0); });
  std::vector<std::size_t> widths = data::vector_of(titles, data::display_width);
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths.at(column), data::display_width(on_one_line(row[column])));
    }
  }
  StyledText table;
  const auto add_row = [&](const std::vector<std::string>& row, const auto& style_in) {
    std::size_t gap = 0;  // Written only before more text, so that no line ends in spaces.
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string cell = on_one_line(row[column]);
      const std::size_t padding = widths[column] - data::display_width(cell);
      const bool to_the_right = headings[column].starts_with('>');
      gap += to_the_right ? padding : 0;
      if (!cell.empty()) {
        table += std::string(std::exchange(gap, 0), ' ') + StyledText(cell, style_in(column));
      }
      gap += (to_the_right ? 0 : padding) + 2;
    }
    table += "\n";
  };
  add_row(titles, [](std::size_t) { return Style::heading; });
  for (std::size_t row = 0; row < rows.size(); ++row) {
    add_row(rows[row], [&](std::size_t column) { return style_of ? style_of(row, column) : Style::plain; });
  }
  return table;
}

}  // namespace ogive::tools
