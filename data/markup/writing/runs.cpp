#include "ogive/data/markup/writing/runs.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data::markup {
namespace {

constexpr std::array kEmphasisKinds{Span::Kind::bold, Span::Kind::italic, Span::Kind::strike, Span::Kind::underline};

bool is_web_address(std::string_view address) { return scan::starts(address, {"http://", "https://"}); }

/// Cuts one line into runs, cell by cell.
class RunCutter {
 public:
  RunCutter(const Line& line, bool in_table, const MediaResolver& resolve)
      : text_(line.text), in_table_(in_table), resolve_(resolve) {
    for (const Span& span : line.spans) {
      if (span.begin >= span.end || span.end > text_.size() || span.kind == Span::Kind::highlight ||
          span.kind == Span::Kind::named) {
        continue;
      }
      if (span.kind == Span::Kind::link) {
        links_.emplace(span.end, &span);
      } else if (span.kind >= Span::Kind::code) {
        atoms_.emplace(span.begin, &span);
      } else {
        emphases_.resize(text_.size());
        std::for_each(emphases_.begin() + span.begin, emphases_.begin() + span.end,
                      [&span](Styles& styles) { styles |= style_bit(span.kind); });
      }
    }
  }

  std::vector<Runs> cut() {
    for (std::size_t at = 0; at < text_.size();) {
      const auto atom = atoms_.lower_bound(at);
      if (atom != atoms_.end() && atom->first == at) {
        add_atom(*atom->second);
        at = atom->second->end;
      } else if (in_table_ && text_[at] == '\t') {
        cells_.emplace_back();
        ++at;
      } else {
        at = add_stretch(at, std::min(atom == atoms_.end() ? text_.size() : atom->first,
                                      links_.empty() ? text_.size() : links_.begin()->first));
      }
      for (; !links_.empty() && links_.begin()->first <= at; links_.erase(links_.begin())) {
        add_link(*links_.begin()->second);
      }
    }
    std::ranges::for_each(cells_, trim_runs);
    return std::move(cells_);
  }

 private:
  [[nodiscard]] Styles emphases_at(std::size_t at) const { return at < emphases_.size() ? emphases_[at] : 0; }

  static void trim_runs(Runs& runs) {
    if (!runs.empty() && runs.front().kind == Run::Kind::words) {
      runs.front().text.erase(0, runs.front().text.find_first_not_of(" \t"));
      runs.erase(runs.begin(), runs.begin() + (runs.front().text.empty() ? 1 : 0));
    }
    if (!runs.empty() && runs.back().kind == Run::Kind::words) {
      runs.back().text.erase(runs.back().text.find_last_not_of(" \t") + 1);
      runs.resize(runs.size() - (runs.back().text.empty() ? 1 : 0));
    }
  }

  void add(Run::Kind kind, Styles emphases, std::string_view text) {
    Runs& runs = cells_.back();
    const bool is_maths = kind == Run::Kind::maths || kind == Run::Kind::display_maths;
    if (text.empty()) {
      return;
    }
    if (runs.empty() || runs.back().emphases != emphases ||
        (is_maths ? !runs.back().is_maths() : runs.back().kind != kind)) {
      runs.push_back({kind, emphases, std::string(text)});
    } else {
      runs.back().text.append(!is_maths ? "" : scan::starts(text, {"^", "_"}) ? "{}" : " ").append(text);
    }
  }

  /// Up to where the emphases change. A space keeps only those that both of its neighbours have.
  std::size_t add_stretch(std::size_t begin, std::size_t most) {
    std::size_t end = begin + 1;
    while (end < most && emphases_at(end) == emphases_at(begin) && !(in_table_ && text_[end] == '\t')) {
      ++end;
    }
    const std::string_view stretch = text_.substr(begin, end - begin);
    const std::string_view core = trim(stretch);
    const Styles own = emphases_at(begin);
    const Styles before = cells_.back().empty() ? 0 : cells_.back().back().emphases;
    const auto after = emphases_at(own == 0 ? end : text_.find_first_not_of(' ', end));
    if (core.empty()) {
      add(Run::Kind::words, own & before & after, stretch);
      return end;
    }
    const auto lead = static_cast<std::size_t>(core.data() - stretch.data());
    add(Run::Kind::words, own & before, stretch.substr(0, lead));
    add(Run::Kind::words, own, core);
    add(Run::Kind::words, own & after, stretch.substr(lead + core.size()));
    return end;
  }

  void add_atom(const Span& span) {
    const std::string_view text = text_.substr(span.begin, span.end - span.begin);
    if (span.kind == Span::Kind::code) {
      add(Run::Kind::words, 0, text.starts_with(' ') ? " " : "");
      add(Run::Kind::code, emphases_at(span.begin), trim(text));
      add(Run::Kind::words, 0, text.ends_with(' ') && !trim(text).empty() ? " " : "");
    } else if (span.kind == Span::Kind::maths) {
      add(span.label == kDisplayMaths ? Run::Kind::display_maths : Run::Kind::maths, emphases_at(span.begin),
          trim(text));
    } else {
      add_medium(span, span.kind == Span::Kind::picture ? "image" : "media");
    }
  }

  void add_aside(const std::string& text) {
    const Runs& runs = cells_.back();
    const bool spaced = runs.empty() || (runs.back().kind == Run::Kind::words && runs.back().text.ends_with(' '));
    add(Run::Kind::words, 0, (spaced ? "" : " ") + on_one_line(text));
  }

  void add_medium(const Span& span, std::string_view noun) {
    std::string label = on_one_line(trim(span.label));
    std::ranges::replace_if(
        label, [](char c) { return c == '[' || c == ']' || c == '`'; }, ' ');
    const std::string_view address = span.address;
    const std::string_view embedded = address.starts_with("data:image/") ? address : "";
    if (std::string uri = resolve_ ? resolve_(span) : std::string(embedded); !uri.empty()) {
      cells_.back().push_back({Run::Kind::picture, 0, std::move(label), std::move(uri)});
    } else if (is_web_address(address)) {
      add_aside(fmt::format("[{}: {}{}{}]", noun, label, label.empty() ? "" : ", ", address));
    } else {
      const std::string_view name = scan::starts(address, {"data:"}) ? "" : address.substr(address.rfind('/') + 1);
      label = label.empty() ? name.substr(0, name.find('?')) : label;
      add_aside(fmt::format("[{}{}{}]", noun, label.empty() ? "" : ": ", label));
    }
  }

  void add_link(const Span& link) {
    const std::string_view words = text_.substr(link.begin, link.end - link.begin);
    if (is_web_address(link.address) && words != link.address) {
      add_aside('(' + link.address + ')');
    } else if (link.address.starts_with("@@PLUGINFILE@@") && !holds(words, kObjectMark)) {
      add_medium(link, "file");
    }
  }

  std::string_view text_;
  bool in_table_;
  const MediaResolver& resolve_;
  std::vector<Styles> emphases_;              // Of each byte, if any has one.
  std::map<std::size_t, const Span*> atoms_;  // By their start.
  std::map<std::size_t, const Span*> links_;  // By their end.
  std::vector<Runs> cells_{1};
};

/// How many lines from the first make one block.
std::size_t lines_in_block(Lines lines) {
  const Line::Kind kind = lines.front().kind;
  std::size_t count = 1;
  while (count < lines.size() && lines[count].kind == kind &&
         (kind == Line::Kind::verbatim || (kind == Line::Kind::row && !lines[count].gap))) {
    ++count;
  }
  return count;
}

Block verbatim_block(Lines lines) {
  Block block{.kind = Block::Kind::code};
  const std::size_t least = std::ranges::min_element(lines, {}, &Line::indent)->indent;
  for (const Line& line : lines) {
    block.code.append(block.code.empty() ? 0 : line.gap ? 2 : 1, '\n').append(line.indent - least, ' ') += line.text;
  }
  return block;
}

Block table_block(Lines lines, const MediaResolver& resolve) {
  constexpr std::size_t kMostFilled = 50;  // Filling every row up to one very long one has no bound.
  Block block{.kind = Block::Kind::table};
  std::size_t width = 0;
  for (const Line& line : lines) {
    width = std::max(width, block.rows.emplace_back(RunCutter(line, true, resolve).cut()).size());
  }
  for (std::vector<Runs>& row : block.rows) {
    row.resize(&row == &block.rows.front() ? width : std::max(row.size(), std::min(width, kMostFilled)));
  }
  return block;
}

Block line_block(const Line& line, const MediaResolver& resolve) {
  Block block{.runs = std::move(RunCutter(line, false, resolve).cut().front()), .marker = line.marker};
  if (!line.marker.empty() && line.box != Line::Box::none) {
    block.runs.insert(block.runs.begin(), {.text = line.box == Line::Box::ticked ? "☑ " : "☐ "});
  }
  return block;
}

bool is_shown(const Line& line) {
  return line.kind != Line::Kind::data && !line.is_rule() && (!line.text.empty() || !line.marker.empty());
}

}  // namespace

Blocks blocks_of(Lines lines, const MediaResolver& resolve) {
  std::uint16_t least = UINT16_MAX;
  for (const Line& line : lines) {
    least = is_shown(line) && line.kind != Line::Kind::verbatim ? std::min(least, line.indent) : least;
  }
  Blocks blocks;
  std::vector<const Line*> items;  // Those that are open.
  bool gap = false;
  std::size_t prose_rows = 0;
  while (!lines.empty()) {
    const Line& line = lines.front();
    Lines own = lines.first(prose_rows > 0 ? 1 : lines_in_block(lines));
    const bool is_table = prose_rows == 0 && line.is_row() &&
                          std::ranges::any_of(own, [](const Line& row) { return holds(row.text, '\t'); });
    if (line.is_row() && !is_table) {
      prose_rows = (prose_rows > 0 ? prose_rows : own.size()) - 1;
      own = own.first(1);
    }
    lines = lines.subspan(own.size());
    gap = gap || line.is_rule() || (line.gap && line.kind != Line::Kind::data);
    if (!is_shown(line)) {
      continue;
    }
    Block block = line.is_code() ? Block{.kind = Block::Kind::code, .code = line.text, .marker = line.marker}
                  : line.kind == Line::Kind::verbatim ? verbatim_block(own)
                  : is_table                          ? table_block(own, resolve)
                                                      : line_block(line, resolve);
    const bool is_item = block.is_item();
    for (; !items.empty() && items.back()->depth + (is_item ? 1 : 0) > line.depth; items.pop_back()) {
      gap = gap &&
            !(is_item && items.back()->depth == line.depth && (items.back()->marker == "-") == (line.marker == "-"));
    }
    if (is_item) {
      items.push_back(&line);
    }
    block.depth = items.size();
    block.indent = block.kind == Block::Kind::line && !blocks.empty() ? line.indent - least : 0;
    block.gap = std::exchange(gap, false) && !blocks.empty();
    blocks.push_back(std::move(block));
  }
  return blocks;
}

std::vector<Token> tokens_of(const Runs& runs) {
  std::vector<Token> tokens;
  std::vector<Span::Kind> open;
  Styles running = 0;
  const auto close_all_but = [&](Styles kept) {
    for (; (running & ~kept) != 0; open.pop_back()) {
      tokens.push_back({.emphasis = open.back()});
      running &= static_cast<Styles>(~style_bit(open.back()));
    }
  };
  for (const Run& run : runs) {
    close_all_but(run.emphases);
    for (const Span::Kind kind : kEmphasisKinds) {
      if ((run.emphases & ~running & style_bit(kind)) != 0) {
        tokens.push_back({.emphasis = kind, .opens = true});
        open.push_back(kind);
        running |= style_bit(kind);
      }
    }
    tokens.push_back({&run});
  }
  close_all_but(0);
  return tokens;
}

std::string emphasis_tag(const Token& token) {
  constexpr std::string_view kNames = "bius";  // In the order of Span::Kind.
  return fmt::format("<{}{}>", token.opens ? "" : "/", kNames[static_cast<std::size_t>(token.emphasis)]);
}

}  // namespace ogive::data::markup
