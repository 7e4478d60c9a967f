#include "ogive/data/markup/word/paragraph.hpp"

#include <algorithm>
#include <utility>

#include "ogive/data/markup/model/scanning.hpp"

namespace ogive::data::word {
namespace {

Line::Box box_at(std::string_view text) {
  return text.starts_with("☐")                            ? Line::Box::empty
         : text.starts_with("☑") || text.starts_with("☒") ? Line::Box::ticked
                                                          : Line::Box::none;
}

/// Takes the indent and the check box off the front. Where several boxes share a line, they all stay text.
void tidy(Line& line) {
  constexpr std::size_t kBoxBytes = std::string_view("☐").size();
  const std::string_view text = trim(line.text);
  const std::string_view blanks(line.text.data(), text.empty() ? 0 : line.offset_of(text));
  const auto spaces = std::ssize(blanks) + 3 * std::ranges::count(blanks, '\t') - std::ranges::count(blanks, '\xc2');
  line.indent = static_cast<std::uint16_t>(std::min<std::ptrdiff_t>(spaces, 200));
  const bool boxed =
      box_at(text) != Line::Box::none && text.size() > kBoxBytes && !mentions_any(text.substr(1), {"☐", "☑", "☒"});
  line.box = boxed ? box_at(text) : line.box;
  line.keep(blanks.size() + (boxed ? kBoxBytes : 0));
}

/// Lengthens the span of the run before, if it is of this kind.
void cover(Line& line, Span span, std::size_t begin) {
  constexpr std::ptrdiff_t kRecent = 16;
  span.begin = static_cast<std::uint32_t>(begin);
  span.end = static_cast<std::uint32_t>(line.text.size());
  const bool joins =
      span.kind != Span::Kind::picture && span.kind != Span::Kind::medium && span.kind != Span::Kind::maths;
  const auto before = std::find_if(
      line.spans.end() - std::min(std::ssize(line.spans), kRecent), line.spans.end(), [&](const Span& other) {
        return joins && other.kind == span.kind && other.end == begin && other.address == span.address;
      });
  if (before == line.spans.end()) {
    line.spans.push_back(std::move(span));
  } else {
    before->end = span.end;
  }
}

}  // namespace

void Paragraph::add(std::string_view text, const Look& look, std::optional<Span> over) {
  std::vector<Run>& runs = lines_.back();
  const bool is_text = !over || over->kind == Span::Kind::link;
  const bool same_script =
      look.script && !runs.empty() && runs.back().look.script == look.script && runs.back().look.hidden == look.hidden;
  if (is_text && !runs.empty() && runs.back().over == over && (same_script || runs.back().look == look)) {
    runs.back().text += text;
  } else if (!text.empty()) {
    runs.push_back({std::string(text), look, std::move(over)});
  }
}

void Paragraph::append(const Run& run, Line& line) {
  const std::size_t begin = line.text.size();
  const Look& look = run.look;
  const bool blank = trim(run.text).empty();
  if (blank && look.underline && (run.text.size() > 2 || holds(run.text, '\t'))) {
    line.text += "_____";  // A line to write on.
    return;
  }
  if (look.script && !blank && !run.over) {
    append_script(line, run.text, *look.script);
  } else {
    line.text += run.text;
  }
  const bool link = run.over && run.over->kind == Span::Kind::link;  // Every link is blue and underlined.
  for (const auto& [kind, on] : {std::pair{Span::Kind::bold, look.bold},
                                 {Span::Kind::italic, look.italic},
                                 {Span::Kind::underline, look.underline && !link},
                                 {Span::Kind::strike, look.strike},
                                 {Span::Kind::highlight, look.marked || look.shaded || (look.coloured && !link)},
                                 {Span::Kind::code, look.code && line.kind != Line::Kind::verbatim}}) {
    if (on) {
      cover(line, {.kind = kind}, begin);
    }
  }
  if (run.over) {
    cover(line, *run.over, begin);
  }
}

void Paragraph::write(Line model, const ListLabel& label, bool& gap, Document& document) const {
  model.marker = label.bullet && !label.text.empty() ? "-" : label.text;
  model.box = label.bullet ? box_at(label.text) : Line::Box::none;
  model.depth = model.is_heading() ? 0 : label.depth;
  for (const std::vector<Run>& runs : lines_) {
    const std::size_t before = document.size();
    for (const bool hidden : {false, true}) {
      Line line = model;
      line.folded = hidden;
      for (const Run& run : runs) {
        if (run.look.hidden == hidden) {
          append(run, line);
        }
      }
      tidy(line);
      const bool bare_number = hidden && !label.bullet && !line.marker.empty();
      if (!line.text.empty() || bare_number) {
        line.folded = hidden && !line.text.empty();
        line.gap = std::exchange(gap, false);
        document.push_back(std::move(line));
        model.marker.clear();
        model.box = Line::Box::none;
      }
    }
    // A break at the very end of a paragraph leaves a blank line too.
    gap = gap || document.size() == before;
  }
}

}  // namespace ogive::data::word
