#include "ogive/tools/cli/terminal.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "ogive/data/text/display.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::tools {
namespace {

std::size_t terminal_width() {
  constexpr std::size_t kWidestReadable = 100;
  winsize size{};
  const bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col >= 40;
  return known ? std::min<std::size_t>(size.ws_col - 1, kWidestReadable) : kWidestReadable;
}

void print_to_standard_error(std::string_view label, std::string_view message) {
  std::fputs(fmt::format("{}: {}\n", label, data::without_controls(message)).c_str(), stderr);
}

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(
      line, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
  return line;
}

}  // namespace

void print(std::string_view text) { print_exactly(data::without_controls(text)); }

void print_exactly(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void print_warning(std::string_view message) { print_to_standard_error("warning", message); }

void print_error(std::string_view message) { print_to_standard_error("ogive", message); }

ProgressLine::~ProgressLine() {
  if (shown_) {
    std::fputs("\r\x1b[K", stderr);
  }
}

void ProgressLine::show(std::string_view message) {
  if (isatty(STDERR_FILENO) != 0) {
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
  std::string quoted = "'";
  for (const char c : word) {
    quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  }
  return quoted + "'";
}

std::string format_table(const std::vector<std::string>& headings, const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::string> titles;
  std::vector<std::size_t> widths;
  for (const std::string& heading : headings) {
    titles.push_back(heading.substr(heading.starts_with('>') ? 1 : 0));
    widths.push_back(data::display_width(titles.back()));
  }
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths.at(column), data::display_width(on_one_line(row[column])));
    }
  }
  std::string table;
  const auto add_row = [&](const std::vector<std::string>& row) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string cell = on_one_line(row[column]);
      const std::string padding(widths[column] - data::display_width(cell), ' ');
      table += headings[column].starts_with('>') ? padding + cell : cell + padding;
      table += "  ";
    }
    table.erase(table.find_last_not_of(' ') + 1);
    table += '\n';
  };
  add_row(titles);
  std::ranges::for_each(rows, add_row);
  return table;
}

}  // namespace ogive::tools
