#include "ogive/data/banks/documents/options.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/banks/notation/option_marks.hpp"
#include "ogive/data/banks/notation/written_key.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

bool is_figure(const Line& line) { return line.is_code() || line.text == kObjectMark; }

/// "- [ ] B" above the code or picture that is the option.
bool is_bare_label(std::string_view text, std::size_t option) {
  text = without_leading_symbols(text);
  return text.empty() ||
         (take_option_letter(text) == option && text.size() < 3 && without_leading_symbols(text).empty());
}

bool is_feedback(const Page& page, std::size_t at, std::size_t lead) {
  return page.cues[at].role == Role::reason ||
         (page.lines[at].quoted && !page.lines[lead].quoted && page.cues[at].role == Role::none) ||
         (page.cues[at].role == Role::explanation && page.lines[at].depth + page.lines[at].indent > 0);
}

/// Nothing marks the end of the last option, so the others show how far one may run.
std::size_t end_of_last_option(const Page& page, const Outline& question, const DraftOptions& others) {
  const std::size_t lead = question.options.lines.back();
  const Line& first = page.lines[lead];
  const auto any_other = [&](auto matches) { return std::ranges::any_of(others.texts, matches); };
  const bool with_figures = any_other([](const Document& text) { return !text.empty() && is_figure(text.back()); });
  const bool with_lines = any_other([](const Document& text) { return text.size() > 1; });
  const bool with_reasons = std::ranges::any_of(others.reasons, [](const Document& reason) { return !reason.empty(); });
  bool in_reason = false;
  std::size_t at = lead + 1;
  for (; at < question.lines.end; ++at) {
    const Line& line = page.lines[at];
    const Cue& cue = page.cues[at];
    const bool feedback =
        is_feedback(page, at, lead) &&
        (cue.role == Role::explanation ? with_reasons : !line.gap || with_reasons || cue.role == Role::reason);
    const bool is_mark = line.text == "Most Voted";
    if (cue.role == Role::noise && line.depth > first.depth) {
      continue;
    }
    if (!feedback && !is_mark &&
        (cue.role != Role::none || line.folded != first.folded || line.divides() || cue.is_title())) {
      break;
    }
    in_reason = (feedback && !cue.names_key()) || (in_reason && !line.gap && !page.lines[at - 1].quoted);
    const bool lacks_text = at == lead + 1 && page.after_lead(lead).empty();
    const bool inside =
        (line.depth >= first.depth && first.depth > 0 && line.gap && line.marker.empty() && with_lines) ||
        (line.depth > first.depth && !first.is_row()) || (line.indent > first.indent && (!line.gap || with_lines));
    const bool before_key = at + 1 < question.lines.end && page.cues[at + 1].names_key();
    const bool wraps =
        !line.gap && line.marker.empty() && !line.text.starts_with("http") && !line.is_all(Span::Kind::link) &&
        (line.number == page.lines[at - 1].number || with_lines || before_key || scan::is_lower(line.text[0]));
    if (!(in_reason || is_mark || lacks_text || inside || (is_figure(line) ? with_figures || !line.gap : wraps))) {
      break;
    }
  }
  return at;
}

void take_closing_marks(Document& text, std::size_t option, DraftOptions& options) {
  while (!text.empty() && !text.back().is_code()) {
    Line& last = text.back();
    std::string_view rest = last.text;
    const bool alone = text.size() == 1 && (without_leading_symbols(rest).empty() || rest.rfind('(') == 0);
    if (take_most_voted(rest)) {
      options.votes.most_voted = options.votes.most_voted.with(option);
    } else if (const std::optional<std::int64_t> votes = take_closing_votes(rest)) {
      options.votes.counts.add(Choice::of(option), *votes);
    } else if (!alone && take_closing_tick(rest)) {
      options.ticked = options.ticked.with(option);
    } else if (alone || !scan::take_end(rest, {"❌", "✗", "✘", "(incorrect)", "(wrong)", "[incorrect]"})) {
      return;
    }
    last.keep(0, rest.size());
    if (last.text.empty()) {
      text.pop_back();
    }
  }
}

void read_option(const Page& page, Stretch lines, DraftOptions& options) {
  const std::size_t option = options.texts.size();
  Document text{page.cut(lines.begin, page.cues[lines.begin].start)};
  Document& reason = options.reasons.emplace_back();
  bool in_reason = false;
  for (std::size_t at = lines.begin + 1; at < lines.end; ++at) {
    const bool feedback = is_feedback(page, at, lines.begin);
    in_reason = in_reason || feedback;
    if (feedback && !page.value(at).empty()) {
      reason.push_back(page.cut(at, page.cues[at].role == Role::none ? 0 : page.cues[at].value));
    } else if (!feedback && page.cues[at].role != Role::noise) {
      continue_text(in_reason ? reason : text, page, at, lines.begin);
    }
  }
  const bool boxed = page.cues[lines.begin].lead == Cue::Lead::box;
  if (text.front().text.empty() || (boxed && text.size() > 1 && !is_figure(text.front()) && is_figure(text[1]) &&
                                    is_bare_label(text.front().text, option))) {
    text.erase(text.begin());
  }
  if (option < kMostOptions) {
    options.ticked = page.cues[lines.begin].right ? options.ticked.with(option) : options.ticked;
    take_closing_marks(text, option, options);
  }
  options.texts.push_back(std::move(text));
}

/// Boxes and bullets that all spell out their letter too, as "- [ ] A. text", lose it.
void drop_spelled_letters(DraftOptions& options) {
  std::vector<std::uint32_t> starts;
  for (const Document& text : options.texts) {
    const Cue cue = text.empty() ? Cue() : cue_of(text.front());
    if (!cue.is_letter() || cue.number != static_cast<std::int32_t>(starts.size()) ||
        cue.start == text.front().text.size()) {
      return;
    }
    starts.push_back(cue.start);
  }
  for (std::size_t option = 0; option < starts.size(); ++option) {
    options.texts[option].front().keep(starts[option]);
  }
}

/// Takes "(80%)" off every option, if the shares add up.
void take_closing_shares(DraftOptions& options) {
  std::vector<std::pair<double, std::size_t>> shares;  // Each with the size of the text before it.
  double sum = 0;
  for (const Document& lines : options.texts) {
    std::string_view text = lines.empty() ? std::string_view() : lines.back().text;
    const std::optional<double> share = take_closing_share(text);
    if (!share || lines.back().text[text.size()] != ' ' || shares.size() == kMostOptions) {
      return;
    }
    sum += shares.emplace_back(*share, text.size()).first;
  }
  for (std::size_t option = 0; sum >= 97 && sum <= 103 && option < shares.size(); ++option) {
    options.votes.add_share(option, fmt::to_string(shares[option].first));
    options.texts[option].back().keep(0, shares[option].second);
  }
}

bool is_named_right(const Span& span) {
  return span.kind == Span::Kind::named && std::ranges::any_of(split(span.label, ' '), [](std::string_view name) {
           return (scan::contains(name, "correct") && !mentions_any(name, {"incorrect", "not"})) ||
                  scan::is_any(name, {"right", "right-answer"});
         });
}

}  // namespace

void continue_text(Document& text, const Page& page, std::size_t at, std::size_t lead) {
  Line& line = text.emplace_back(page.lines[at]);
  const Line& first = page.lines[lead];
  line.depth = static_cast<std::uint8_t>(std::max(0, line.depth - first.depth));
  const int margin =
      first.indent +
      (line.indent >= first.indent + page.cues[lead].start ? static_cast<int>(page.cues[lead].start) : 0);
  line.indent = static_cast<std::uint16_t>(line.indent - margin < 2 ? 0 : line.indent - margin);
}

void clear_style(Line& line, Span::Kind style) {
  if (line.is_all(style)) {
    std::erase_if(line.spans, [style](const Span& span) { return span.kind == style; });
  }
}

DraftOptions read_options(const Page& page, const Outline& question) {
  DraftOptions options;
  const std::vector<std::size_t>& lines = question.options.lines;
  for (std::size_t option = 0; option < std::min(lines.size(), kMostOptions + 1); ++option) {
    options.end = option + 1 < lines.size() ? lines[option + 1] : end_of_last_option(page, question, options);
    read_option(page, {lines[option], options.end}, options);
  }
  take_closing_shares(options);
  if (question.options.lead != Cue::Lead::letter) {
    drop_spelled_letters(options);
  }
  for (const Document& text : options.texts) {
    options.wordings.push_back(text.empty() ? "" : text.front().text);
  }
  return options;
}

StyledKey take_styled_key(const Page& page, const OptionList& list, Choice stated, DraftOptions& options) {
  const std::size_t count = std::min(options.texts.size(), kMostOptions);
  StyledKey found;
  const auto try_style = [&](std::string_view style, auto has, auto clear) {
    const Choice marked = options_where(count, [&](std::size_t option) {
      return !options.texts[option].empty() && has(options.texts[option].front(), page.lines[list.lines[option]]);
    });
    const Choice known = stated.empty() ? found.key : stated;
    const bool shows_key = !marked.empty() && marked.size() < count && (known.empty() || marked == known);
    for (std::size_t option = 0; shows_key && option < count; ++option) {
      if (marked.contains(option)) {
        clear(options.texts[option].front());
      }
    }
    found = shows_key && found.key.empty() ? StyledKey{marked, style} : found;
  };
  try_style(
      "the class of its HTML",
      [](const Line&, const Line& written) { return std::ranges::any_of(written.spans, is_named_right); },
      [](Line&) {});
  using Kind = Span::Kind;
  for (const std::pair<Kind, std::string_view>& style : {std::pair<Kind, std::string_view>{Kind::highlight, "colour"},
                                                         {Kind::bold, "bold type"},
                                                         {Kind::underline, "underlining"},
                                                         {Kind::italic, "italics"}}) {
    const Kind kind = style.first;
    const auto clear = [kind](Line& line) { clear_style(line, kind); };
    try_style(
        style.second, [kind](const Line& line, const Line&) { return line.is_all(kind); }, clear);
    try_style(
        style.second,
        [kind](const Line& line, const Line& written) {  // The letter alone.
          return std::ranges::any_of(written.spans, [&](const Span& span) {
            return span.kind == kind && span.begin == 0 && span.end + line.text.size() <= written.text.size();
          });
        },
        clear);
  }
  try_style(
      "bold type",
      [](const Line& line, const Line&) {  // Before a remark: "**Paris** -> on the Seine".
        return !line.spans.empty() && line.spans[0].kind == Kind::bold && line.spans[0].begin == 0 &&
               scan::starts(trim(std::string_view(line.text).substr(line.spans[0].end)),
                            {"-", "–", "—", "→", "(", "."});
      },
      [](Line& line) { line.spans.erase(line.spans.begin()); });
  try_style(
      "an asterisk",
      [stated](const Line& line, const Line&) {
        return stated.empty() && line.text.size() > 2 && line.text.find('*') == line.text.size() - 1 &&
               !line.is_all(Kind::code);
      },
      [](Line& line) { line.keep(0, line.text.size() - 1); });
  return found;
}

}  // namespace ogive::data
