#include "ogive/data/markup/show_text.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/model/tex.hpp"
#include "ogive/data/markup/reading/read_markup.hpp"
#include "ogive/data/markup/writing/notations.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

/// Neither bracket is searched for past the next mark, which keeps the time linear.
bool take_picture(std::string_view& text, Line& line) {
  const std::size_t middle = text.starts_with("![") ? text.find_first_of("[]", 2) : scan::kNowhere;
  if (middle == scan::kNowhere || !text.substr(middle).starts_with("](data:image/")) {
    return false;
  }
  const std::size_t end = text.find_first_of(")! ", middle);
  if (end == scan::kNowhere || text[end] != ')') {
    return false;
  }
  line.append(kObjectMark, {.kind = Span::Kind::picture,
                            .address = std::string(text.substr(middle + 2, end - middle - 2)),
                            .label = std::string(text.substr(2, middle - 2))});
  text.remove_prefix(end + 1);
  return true;
}

void read_inline_marks(Line& line) {
  const std::string source = std::exchange(line.text, "");
  std::map<std::size_t, const char*> last;  // The last run of backticks of each length, which can open nothing.
  for (std::string_view rest = source; take_bytes(rest, rest.find('`')), !rest.empty();) {
    const std::string_view ticks = take_any(rest, "`");
    last[ticks.size()] = ticks.data();
  }
  for (std::string_view rest = source; !rest.empty();) {
    if (const std::string_view ticks = take_any(rest, "`"); !ticks.empty() && last[ticks.size()] > ticks.data()) {
      const char* begin = rest.data();
      do {
        take_bytes(rest, rest.find('`'));
      } while (take_any(rest, "`").size() != ticks.size());
      const std::string_view code(begin, rest.data() - ticks.size());
      line.append(trim(code).empty() ? code : trim(code), {Span::Kind::code});
    } else if (!ticks.empty()) {
      line.text += ticks;
    } else if (!take_picture(rest, line)) {
      line.text += take_bytes(rest, 1);
    }
  }
}

void spell_out_maths(markup::Runs& runs) {
  for (markup::Run& run : runs) {
    if (run.is_maths()) {
      run = {.emphases = run.emphases, .text = readable_tex(run.text)};
    }
  }
}

std::string as_plain(const Text& text, markup::Emphasis emphasis) {
  return text.format == TextFormat::plain ? text.source
                                          : markup::write_plain(markup::blocks_of(read_text(text)), emphasis);
}

}  // namespace

Document read_text(const Text& text) {
  if (text.format == TextFormat::markdown) {
    return read_markdown(text.source, {});
  }
  Document lines = read_plain(text.source, {});
  for (Line& line : lines) {
    if (!line.is_code() && line.text.find_first_of("`!") != scan::kNowhere) {
      read_inline_marks(line);
    }
  }
  return lines;
}

std::string readable(const Text& text) { return as_plain(text, markup::Emphasis::shown); }

std::string bare_words(const Text& text) { return as_plain(text, markup::Emphasis::dropped); }

std::string to_html(const Text& text) { return markup::write_html(markup::blocks_of(read_text(text))); }

std::string readable_html(const Text& text) {
  markup::Blocks blocks = markup::blocks_of(read_text(text));
  for (markup::Block& block : blocks) {
    spell_out_maths(block.runs);
    for (std::vector<markup::Runs>& row : block.rows) {
      std::ranges::for_each(row, spell_out_maths);
    }
    if (block.is_item()) {
      block.runs.insert(block.runs.begin(), {.text = block.marker == "-" ? "• " : block.marker + " "});
      block.marker.clear();
    }
    block.indent += 4 * std::exchange(block.depth, 0);
  }
  return markup::write_html(blocks);
}

}  // namespace ogive::data
