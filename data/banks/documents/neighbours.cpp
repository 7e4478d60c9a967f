#include <algorithm>

#include "ogive/data/banks/documents/page.hpp"
#include "ogive/data/banks/documents/site_rules.hpp"
#include "ogive/data/banks/notation/written_key.hpp"
#include "ogive/data/text/scan.hpp"

namespace ogive::data {
namespace {

/// "A Paris" or "a.Paris" is an option only among three in a row, since "A" is also a word. Once a file has shown the
/// form, two will do.
void read_unpunctuated_letters(Page& page, char first_letter, char stop) {
  std::size_t least = 3;
  for (std::size_t first = 0; first < page.size(); ++first) {
    const auto opens = [&](std::size_t option) {
      const Cue& cue = page.cues[first + option];
      const std::string_view text = page.after_lead(first + option);
      return cue.role == Role::none && !cue.is_numbered() && cue.lead != Cue::Lead::box && text.size() > 2 &&
             text[0] == first_letter + static_cast<int>(option) && text[1] == stop;
    };
    std::size_t count = 0;
    while (first + count < page.size() && count < kMostOptions && opens(count)) {
      ++count;
    }
    for (std::size_t option = 0; count >= least && option < count; ++option) {
      Cue& cue = page.cues[first + option];
      cue = {.lead = Cue::Lead::letter,
             .right = cue.right,
             .shape = static_cast<std::uint16_t>(first_letter),
             .number = static_cast<std::int32_t>(option),
             .start = cue.start + 2,
             .value = cue.start + 2};
    }
    least = count >= least ? 2 : least;
  }
}

bool quotes_option(const Page& page, std::size_t at) {
  for (std::size_t above = at; page.lines[at].quoted && above-- > 0 && at - above <= kMostOptions &&
                               !page.lines[above].quoted &&
                               (page.cues[above].lead == Cue::Lead::bullet || page.cues[above].is_letter());) {
    if (page.after_lead(above) == page.lines[at].text) {
      return true;
    }
  }
  return false;
}

/// "b", "AC", "> Paris", "→ B" or "✅ B. Paris", right below the last option.
void read_unlabelled_key(Page& page, std::size_t at) {
  const Cue& above = page.cues[at - 1];
  const Cue below = page.cue(at + 1);
  const std::string_view line = page.lines[at].text;
  std::string_view rest = without_leading_symbols(line);
  const auto start = static_cast<std::uint32_t>(line.size() - rest.size());
  const bool follows_options = above.is_letter() && above.number > 0 && page.cues[at].role == Role::none &&
                               page.lines[at].marker.empty() && !page.after_lead(at - 1).empty();
  const Choice key = follows_options ? take_key_letters(rest) : Choice();
  const bool is_marked = page.cues[at].right || (page.lines[at].quoted && rest.starts_with(". ")) ||
                         scan::starts(line, {"→", "=>", "👉", "➡"});
  const bool goes_on =
      !page.lines[at].quoted && below.is_letter() && below.number > 0 && below.number <= above.number + 2;
  if (quotes_option(page, at)) {
    page.cues[at] = {.role = Role::key};
  } else if (!key.empty() && key.fits(static_cast<std::size_t>(above.number) + 1) && !goes_on &&
             (is_marked || (rest.empty() && (key.size() == 1 || !scan::is_lower(line[start]))))) {
    page.cues[at] = {.role = Role::key, .value = start};
  }
}

/// A row of dashes may also underline a table's headings in a stem, so it is a rule only beside a question's ends.
bool is_drawn_rule(const Page& page, std::size_t at) {
  std::string_view text = page.lines[at].text;
  if (!page.lines[at].is_prose() || text.size() < 2) {
    return false;
  }
  while (scan::take(text, {"-", "=", "*", "~", "═", "─", "━", "—"})) {
  }
  return text.empty() &&
         (at + 1 == page.size() || page.cues[at + 1].is_numbered() || page.cues[at + 1].role == Role::stem ||
          page.cue(at - 1).is_title() || page.cue(at - 1).names_key());
}

/// "Part II: Rivers", between a key and the next number.
bool is_unmarked_heading(const Page& page, std::size_t at) {
  const Line& line = page.lines[at];
  return line.is_prose() && page.cues[at].role == Role::none && page.cue(at + 1).is_numbered() &&
         (at == 0 || line.gap || page.cues[at - 1].names_key()) && page.lines[at + 1].level == 0 &&
         line.text.size() < 80 && !is_sentence(line.text) &&
         scan::starts(line.text, {"Part ", "Section ", "Chapter "}) &&
         !scan::is_lower(line.text[line.text.find(' ') + 1]);
}

/// "Solution: You add a rule." is part of a stem that goes on to ask whether it meets the goal.
bool is_proposed_solution(const Page& page, std::size_t at) {
  std::string_view value = page.value(at);
  if (!page.lines[at].text.starts_with("Solution") || (!take_key_letters(value).empty() && value.size() < 2)) {
    return false;
  }
  for (std::size_t below = at;
       below < std::min(page.size(), at + 30) && !page.cues[below].is_title() && !page.cues[below].is_option();
       ++below) {
    if (scan::contains(page.lines[below].text, " meet the ") && asks(page.lines[below].text)) {
      return true;
    }
  }
  return false;
}

/// "Domain" alone, above its name.
void join_domain_name(Page& page, std::size_t at) {
  const std::string_view label = page.lines[at].text;
  if (page.is_tag(at, Role::domain) && at + 1 < page.size() && (label == "Domain" || label.ends_with(':')) &&
      page.cues[at + 1].is_plain() && page.lines[at + 1].text.size() < 100) {
    page.cues[at].role = Role::noise;
    page.cues[at + 1].role = Role::domain;
  }
}

/// "A. 1. Do this." above "2. Do that.": the steps are the option's.
void read_steps_of_option(Page& page, std::size_t at) {
  if (!page.cues[at].is_letter() || !scan::starts(page.after_lead(at), {"1. ", "1) "})) {
    return;
  }
  for (std::int32_t step = 2;
       page.cue(++at).lead == Cue::Lead::number && page.cues[at].number == step && !asks(page.lines[at].text); ++step) {
    page.cues[at] = {};
  }
}

/// "Comments: it is slow" in the paragraph that the options close is quoted by the stem.
void read_quoted_comments(Page& page, std::size_t first_option) {
  std::size_t at = first_option;
  while (at > 0 && first_option - at < 20 && (at == first_option || !page.lines[at].gap) &&
         !page.cues[at].is_numbered() && !page.cues[at - 1].names_key() && !page.cues[at - 1].is_option()) {
    --at;
  }
  const bool opens_stem = (page.lines[at].gap || page.cues[at].is_numbered()) && page.cues[at].role == Role::none;
  for (; opens_stem && at < first_option; ++at) {
    if (page.cues[at].role == Role::comments && scan::starts(page.lines[at].text, {"comments:", "discussion:"})) {
      page.cues[at] = {};
    }
  }
}

/// A key that was struck out no longer counts, and a table may hold the votes.
void correct_label(Page& page, std::size_t at) {
  Line& line = page.lines[at];
  Cue& cue = page.cues[at];
  for (const Span& span : cue.names_key() ? std::span(line.spans) : std::span<Span>()) {
    if (span.kind == Span::Kind::strike && span.begin >= cue.value) {
      line.text.replace(span.begin, span.end - span.begin, span.end - span.begin, ' ');
    }
  }
  if (line.is_row() && page.cue(at + 1).is_letter() && page.lines[at + 1].is_row() &&
      page.lines[at + 1].text.size() < 20 && !cue.is_letter() && scan::contains(line.text, "vote")) {
    cue = {.role = Role::votes, .value = static_cast<std::uint32_t>(line.text.size())};
  }
}

}  // namespace

void correct_by_neighbours(Page& page) {
  read_unpunctuated_letters(page, 'A', ' ');
  read_unpunctuated_letters(page, 'a', '.');
  read_directives(page);
  for (std::size_t at = 0; at < page.size(); ++at) {
    Cue& cue = page.cues[at];
    if (cue.is_letter() && cue.number == 'Q' - 'A' &&
        !(page.cue(at - 1).is_letter() && page.cues[at - 1].number == 'P' - 'A')) {
      cue = {.role = Role::stem, .value = cue.start};
    } else if (cue.role == Role::key && is_proposed_solution(page, at)) {
      cue = {};
    } else if (is_unmarked_heading(page, at)) {
      page.lines[at].kind = Line::Kind::heading;
      page.lines[at].level = 2;
    } else if (is_drawn_rule(page, at)) {
      page.lines[at].kind = Line::Kind::rule;
      cue = {};
    } else if (at > 0) {
      read_unlabelled_key(page, at);
    }
    join_domain_name(page, at);
    read_steps_of_option(page, at);
    correct_label(page, at);
    if (cue.is_letter() && cue.number == 0) {
      read_quoted_comments(page, at);
    }
  }
}

}  // namespace ogive::data
