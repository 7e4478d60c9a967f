#include "ogive/data/markup/reading/document_builder.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "ogive/data/limits.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/model/tex.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data::markup {
namespace {

constexpr std::uint32_t kLineEnd = std::numeric_limits<std::uint32_t>::max();
constexpr std::size_t kWidestIndent = 200;

std::size_t space_bytes(std::string_view text, std::size_t at) {
  return scan::is_space(text[at]) ? 1 : text[at] == '\xc2' && text.substr(at).starts_with("\u00a0") ? 2 : 0;
}

}  // namespace

DocumentBuilder::Setting DocumentBuilder::Setting::within(const Element& element) const {
  const Role role = element.role;
  return {.styles = static_cast<Styles>((styles | element.styles) & ~element.plain_styles),
          .depth = static_cast<std::uint8_t>(depth + (role == Role::item && depth < limits::kNesting ? 1 : 0)),
          .level = role == Role::heading ? element.level : level,
          .indent = static_cast<std::uint16_t>(std::min<std::size_t>(indent + element.indent, kWidestIndent)),
          .quoted = quoted || role == Role::quote,
          .folded = folded || element.hidden || role == Role::details,
          .keeps_breaks = keeps_breaks || element.keeps_breaks,
          .in_row = in_row || role == Role::row,
          .in_code = in_code || role == Role::code || role == Role::pre};
}

void DocumentBuilder::open(Element element) {
  if (open_.size() > 2 * limits::kPageNesting) {
    return;
  }
  const Setting outer = setting();
  if (element.role == Role::code && !scripts_.empty()) {
    element.role = Role::span;
  }
  separate(element.role);
  if (element.role == Role::item && (outer.in_row || outer.in_code)) {
    words(element.detail + ' ');
  } else if (element.role == Role::item || (element.role == Role::row && !outer.in_row)) {
    if (in_empty_item()) {
      place(line_);
      push_line();
    }
    line_.marker = element.detail;
    cells_ = 0;
  } else if (element.role == Role::cell && outer.in_row && !outer.in_code && cells_++ > 0) {
    keep_styles(0);
    if (line_.text.empty()) {
      place(line_);
    }
    line_.text += '\t';
  } else if (element.role == Role::link) {
    keep_styles(static_cast<Styles>(~style_bit(Span::Kind::link)));
    address_ = std::move(element.detail);
  }
  Open opened{.setting = outer.within(element),
              .line = document_.size(),
              .named = line_.spans.size(),
              .scripts = scripts_.size(),
              .number = number};
  if (element.role == Role::sub || element.role == Role::sup) {
    scripts_.push_back({element.role == Role::sub ? Script::sub : Script::super});
  }
  if (!element.names.empty()) {
    const auto begin = static_cast<std::uint32_t>(line_.text.size() + (space_ && !line_.text.empty() ? 1 : 0));
    line_.spans.push_back({.kind = Span::Kind::named, .begin = begin, .end = kLineEnd, .label = element.names});
  }
  opened.element = std::move(element);
  open_.push_back(std::move(opened));
}

bool DocumentBuilder::is_open(std::string_view name) const {
  return std::ranges::any_of(open_, [name](const Open& open) { return scan::equals(open.element.name, name); });
}

void DocumentBuilder::close(std::string_view name) {
  const auto found = std::find_if(open_.rbegin(), open_.rend(),
                                  [name](const Open& open) { return scan::equals(open.element.name, name); });
  if (found == open_.rend()) {
    return;
  }
  const std::size_t index = static_cast<std::size_t>(open_.rend() - found) - 1;
  for (std::size_t inner = open_.size() - 1; inner > index; --inner) {
    if (is_inline(open_[inner].element.role)) {
      remove(inner);
    }
  }
  remove(index);
}

void DocumentBuilder::remove(std::size_t index) {
  end_scripts(open_[index].scripts);
  const Role role = open_[index].element.role;
  if (role == Role::item && in_empty_item() && !setting().in_code) {
    place(line_);
    push_line();
  }
  const Open closed = std::move(open_[index]);
  open_.erase(open_.begin() + static_cast<std::ptrdiff_t>(index));
  const bool was_code = closed.setting.in_code || setting().in_code;
  for (; index < open_.size(); ++index) {
    open_[index].setting = (index == 0 ? Setting() : open_[index - 1].setting).within(open_[index].element);
  }
  if (was_code && !setting().in_code) {
    end_code(closed);
  }
  if (!closed.element.names.empty() && closed.line == document_.size() && closed.named < line_.spans.size()) {
    if (is_block(role) && line_.text.empty() && line_.box == Line::Box::none) {
      line_.spans.resize(closed.named);
    } else {
      line_.spans[closed.named].end = static_cast<std::uint32_t>(line_.text.size());
    }
  }
  separate(role);
}

void DocumentBuilder::separate(Role role) {
  if (!is_block(role)) {
    return;
  }
  end_line();
  const bool has_margin = role != Role::block && role != Role::item && role != Role::row && role != Role::cell;
  if (role == Role::table || role == Role::pre || (has_margin && setting().depth == 0)) {
    open_gap();
  }
}

void DocumentBuilder::end_scripts(std::size_t kept) {
  while (scripts_.size() > kept) {
    const Raised raised = std::move(scripts_.back());
    scripts_.pop_back();
    Line part;
    append_script(part, raised.text, raised.script);
    if (raised.has_maths || !part.spans.empty()) {
      words(raised.text.starts_with(' ') ? " " : "");
      maths(script_tex(raised.tex, raised.script));
      words(raised.text.ends_with(' ') ? " " : "");
    } else {
      words(part.text);
    }
  }
}

void DocumentBuilder::end_code(const Open& code) {
  std::string text = std::exchange(code_, "");
  const std::string_view core = trim(text);
  if (core.empty()) {
    words(text);
  } else if (!setting().in_row && (code.element.role == Role::pre || holds(core, '\n'))) {
    text.erase(text.find_last_not_of(" \t\n") + 1).erase(0, text.find_first_not_of('\n'));
    separate(Role::pre);
    add({.text = std::move(text), .marker = code.element.detail, .number = code.number, .kind = Line::Kind::code});
    open_gap();
  } else {
    words(scan::is_space(text.front()) ? " " : "");
    put_span(on_one_line(core), {Span::Kind::code});
    words(scan::is_space(text.back()) ? " " : "");
  }
}

void DocumentBuilder::words(std::string_view text, bool source_lines) {
  const Setting now = setting();
  if (!scripts_.empty()) {
    const std::string spaced = on_one_line(text);
    scripts_.back().text += spaced;
    scripts_.back().tex += text_to_tex(spaced);
    return;
  }
  if (now.in_code) {
    code_ += with_plain_spaces(text);
    return;
  }
  if ((now.styles & style_bit(Span::Kind::underline)) != 0 && trim(text).empty() &&
      std::ranges::count(text, '\xa0') > 1) {  // Underlined no-break spaces are a blank to fill in.
    put("_____");
    return;
  }
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at;
    while (end < text.size() &&
           (space_bytes(text, end) == 0 ||
            (text[end] == ' ' && end > at && end + 1 < text.size() && space_bytes(text, end + 1) == 0))) {
      ++end;
    }
    if (end > at) {
      put(text.substr(at, end - at));
      at = end;
      continue;
    }
    number += source_lines && text[at] == '\n' ? 1 : 0;
    if (now.keeps_breaks && text[at] == '\n') {
      line_break();
    } else {
      space(now.keeps_breaks || space_bytes(text, at) > 1);
    }
    at += space_bytes(text, at);
  }
}

void DocumentBuilder::space(bool no_break) {
  if (line_.text.empty() && (no_break || (indent_ > 0 && !space_))) {
    ++indent_;
    space_ = !no_break;
    return;
  }
  keep_styles(setting().styles);
  space_ = true;
}

void DocumentBuilder::maths(std::string_view tex, bool display) {
  std::string text = on_one_line(trim(tex));
  text.erase(std::unique(text.begin(), text.end(), [](char a, char b) { return a == ' ' && b == ' '; }), text.end());
  if (!scripts_.empty()) {
    scripts_.back().tex += text;
    scripts_.back().has_maths = true;
  } else if (setting().in_code) {
    code_ += readable_tex(text);
  } else if (!text.empty()) {
    put_span(text, {.kind = Span::Kind::maths, .label = std::string(display ? kDisplayMaths : "")});
  }
}

void DocumentBuilder::object(Span::Kind kind, std::string address, std::string label) {
  put_span(kObjectMark, {.kind = kind, .address = std::move(address), .label = std::move(label)});
}

void DocumentBuilder::box(Line::Box box) {
  const bool follows_text = !line_.text.empty() && line_.box == Line::Box::none && !setting().in_row;
  end_line();
  line_.box = std::max(line_.box, box);
  box_follows_text_ = follows_text;
}

void DocumentBuilder::add(Line line) {
  end_line();
  if (in_empty_item() && line.kind != Line::Kind::data) {
    place(line_);
    push_line();
  }
  const Line given{.number = line.number, .indent = line.indent, .kind = line.kind};
  const bool gap = gap_;
  place(line);
  std::tie(line.number, line.indent, line.kind, line.level) = std::tuple(given.number, given.indent, given.kind, 0);
  gap_ = gap && line.kind == Line::Kind::data;
  if (line.is_code() && line_.text.empty()) {  // It takes the names of the elements around it.
    line.spans = std::exchange(line_.spans, {});
    for (Span& span : line.spans) {
      span.end = static_cast<std::uint32_t>(line.text.size());
    }
  }
  document_.push_back(std::move(line));
}

void DocumentBuilder::rule(std::uint32_t line_number) {
  end_line();
  open_gap();
  add({.number = line_number, .kind = Line::Kind::rule});
  open_gap();
}

void DocumentBuilder::put(std::string_view text) {
  const Setting now = setting();
  if (!line_.text.empty() && line_.folded != now.folded && !now.in_row) {
    push_line();
  }
  const auto styles = static_cast<Styles>(now.styles & ~(address_.empty() ? style_bit(Span::Kind::link) : 0U));
  keep_styles(styles);
  if (line_.text.empty()) {
    place(line_);
  } else if (space_ && !line_.text.ends_with('\t')) {
    line_.text += ' ';
  }
  for (unsigned kind = 0; styles != running_ && kind < since_.size(); ++kind) {
    since_[kind] = (running_ >> kind & 1U) == 0 ? static_cast<std::uint32_t>(line_.text.size()) : since_[kind];
  }
  running_ = styles;
  space_ = false;
  box_follows_text_ = false;
  line_.text += text;
}

void DocumentBuilder::put_span(std::string_view text, Span span) {
  put("");
  line_.append(text, std::move(span));
}

void DocumentBuilder::keep_styles(Styles kept) {
  for (unsigned kind = 0; (running_ & ~kept) != 0; ++kind) {
    if (((running_ & ~kept) >> kind & 1U) != 0) {
      Span span{static_cast<Span::Kind>(kind), since_[kind], static_cast<std::uint32_t>(line_.text.size())};
      span.address = span.kind == Span::Kind::link ? std::exchange(address_, "") : "";
      line_.spans.push_back(std::move(span));
      running_ = static_cast<Styles>(running_ & ~(1U << kind));
    }
  }
}

void DocumentBuilder::place(Line& line) {
  const Setting now = setting();
  line.number = number;
  // One no-break space before a line is a slip of the editor.
  line.indent = static_cast<std::uint16_t>(std::min(now.indent + (indent_ > 1 ? indent_ : 0), kWidestIndent));
  line.depth = now.depth;
  line.level = now.in_row ? 0 : now.level;
  line.kind = now.in_row ? Line::Kind::row : now.level > 0 ? Line::Kind::heading : Line::Kind::prose;
  line.gap = std::exchange(gap_, false);
  line.quoted = now.quoted;
  line.folded = now.folded;
}

void DocumentBuilder::push_line() {
  keep_styles(0);
  for (Span& span : line_.spans) {
    span.end = std::min(span.end, static_cast<std::uint32_t>(line_.text.size()));
    span.begin = std::min(span.begin, span.end);
  }
  if (line_.spans.size() > 1) {
    std::ranges::stable_sort(line_.spans, {}, [](const Span& span) { return std::pair(span.begin, span.kind); });
  }
  document_.push_back(std::exchange(line_, {}));
  indent_ = 0;
}

void DocumentBuilder::end_line() {
  end_scripts(0);
  const Setting now = setting();
  if (now.in_code) {
    code_ += code_.empty() || code_.ends_with('\n') ? "" : "\n";
    return;
  }
  space_ = now.in_row;
  if (now.in_row) {
    return;
  }
  if (line_.is_row() && trim(line_.text).empty()) {
    gap_ = gap_ || line_.gap;
    line_ = {};
  } else if (!line_.text.empty()) {
    push_line();
  } else if (std::exchange(box_follows_text_, false)) {
    document_.back().box = std::exchange(line_.box, Line::Box::none);
  }
  indent_ = 0;
}

void DocumentBuilder::line_break() {
  end_scripts(0);
  if (setting().in_code) {
    code_ += '\n';
    return;
  }
  if (!in_empty_item() && !box_follows_text_) {
    open_gap();
  }
  end_line();
}

void DocumentBuilder::open_gap() { gap_ = gap_ || (line_.text.empty() && !setting().in_row && !setting().in_code); }

void DocumentBuilder::indent(std::size_t spaces) { indent_ = line_.text.empty() ? spaces : indent_; }

Document DocumentBuilder::finish() {
  while (!open_.empty()) {
    remove(open_.size() - 1);
  }
  end_line();
  return std::move(document_);
}

}  // namespace ogive::data::markup
