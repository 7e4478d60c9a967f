#include "ogive/data/banks/documents/page.hpp"

#include <algorithm>
#include <deque>

#include "ogive/data/banks/checks/question_list.hpp"
#include "ogive/data/banks/documents/site_rules.hpp"
#include "ogive/data/banks/notation/option_marks.hpp"
#include "ogive/data/banks/notation/vote_text.hpp"
#include "ogive/data/banks/notation/written_key.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/reading/read_markup.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

/// Where " B. " or " (b) " opens the option after the one whose lead `text` starts with. The lead is given, since the
/// next is written alike. One that `is_missing` from the lines below may be glued to the word before it.
std::size_t find_next_option(std::string_view text, std::string lead, std::size_t from, bool is_missing = false) {
  const auto letter = std::ranges::find_if(lead, scan::is_letter);
  if (letter == lead.end() || lead.size() < 2 || lead.size() > 5) {
    return scan::kNowhere;
  }
  ++*letter;
  for (std::size_t at = text.find(lead, from); at != scan::kNowhere; at = text.find(lead, at + 1)) {
    if (at > from && (is_missing || scan::is_space(text[at - 1]) || !scan::is_ascii(text[at - 1]))) {
      return at;
    }
  }
  return scan::kNowhere;
}

/// Where the key begins in "Which is it? Suggested Answer: B".
std::size_t find_closing_key(std::string_view text, std::size_t from) {
  constexpr std::size_t kReach = 48;
  const std::size_t colon = text.find(':', std::max(from, text.size() - std::min(text.size(), kReach)));
  for (std::size_t at = std::max(from + 1, colon - std::min(colon, kReach)); colon != scan::kNowhere && at < colon;
       ++at) {
    if (scan::is_upper(text[at]) && !scan::is_upper(text[at - 1])) {
      const Line rest{.text = std::string(text.substr(at))};
      const Cue cue = cue_of(rest);
      std::string_view value = std::string_view(rest.text).substr(cue.value);
      if (cue.names_key() && scan::contains(text.substr(at, colon - at), "ans") && !take_key_letters(value).empty() &&
          without_leading_symbols(value).empty()) {
        return at;
      }
    }
  }
  return scan::kNowhere;
}

/// Where the second entry begins in "1. B  2. D  3. A" or "1-B, 2-D".
std::size_t find_second_entry(std::string_view text) {
  std::string_view rest = text;
  std::size_t second = scan::kNowhere;
  for (int entry = 0; entry < 3 && !rest.empty(); ++entry) {
    second = entry == 1 ? text.size() - rest.size() : second;
    scan::take(rest, {"Q"});
    const bool numbered = !scan::take_while(rest, scan::is_digit).empty();
    rest = without_leading_symbols(rest);
    if (!numbered || take_key_letters(rest).empty()) {
      return scan::kNowhere;
    }
    rest = without_leading_symbols(rest);
  }
  return second;
}

class PageBuilder {
 public:
  explicit PageBuilder(const Document& document)
      : letters_are_glued_(std::ranges::any_of(document, is_of_community_page)) {
    cues.reserve(document.size());
  }

  /// A row of numbers above a row of letters is a list of answers. Returns whether the two are one.
  bool add_grid(const Line& line, const Line* following) {
    if (!line.is_row() || following == nullptr || !following->is_row()) {
      return false;
    }
    const std::vector<std::string> numbers = split(line.text, '\t');
    const std::vector<std::string> keys = split(following->text, '\t');
    const std::size_t titles = !numbers.empty() && !scan::is_digit(numbers[0][0]) ? 1 : 0;
    bool is_grid = numbers.size() == keys.size() && numbers.size() >= titles + 2;
    for (std::size_t cell = titles; is_grid && cell < numbers.size(); ++cell) {
      is_grid = std::ranges::all_of(numbers[cell], scan::is_digit) && Choice::parse(keys[cell]);
    }
    for (std::size_t cell = titles; is_grid && cell < numbers.size(); ++cell) {
      add({.text = numbers[cell] + ". " + keys[cell], .number = following->number});
    }
    return is_grid;
  }

  /// Options in two columns that are lettered downwards, "A. w   C. y" above "B. x   D. z". Returns the lines used.
  std::size_t add_columns(std::span<Line> rest) {
    const std::string_view first = rest.front().text;
    for (std::size_t rows = 2;
         rows <= std::min<std::size_t>(rest.size(), 4) && scan::starts(first, {"A. ", "A) ", "A.\t", "A)\t"}); ++rows) {
      const auto second_column = [&](std::size_t row) {
        const std::string& text = rest[row].text;
        const std::size_t at = text.find(std::string{static_cast<char>(first[0] + rows + row), first[1]}, 4);
        return at != scan::kNowhere && (text[at - 1] == '\t' || text.substr(at - 2, 2) == "  ") ? at : scan::kNowhere;
      };
      if (second_column(0) == scan::kNowhere ||
          static_cast<std::size_t>(rest[rows - 1].text[0] - first[0]) != rows - 1) {
        continue;
      }
      Document right;
      for (std::size_t row = 0; row < rows; ++row) {
        Line left = rest[row];
        if (const std::size_t at = second_column(row); at != scan::kNowhere) {
          right.emplace_back(left).keep(at);
          left.keep(0, at);
        }
        add(std::move(left));
      }
      std::ranges::for_each(right, [this](Line& line) { add(std::move(line)); });
      return rows;
    }
    return 0;
  }

  /// `following` is the line below it, which shows whether an option was run into this one.
  void add(Line line, const Line* following = nullptr) {
    if (line.is_code() && add_fenced_question(line)) {
      return;
    }
    if (const std::string_view key = key_beside_code(line.text); !key.empty()) {
      add({.text = "Question:", .number = line.number, .gap = true});
      return add({.text = "Answer: " + std::string(key), .number = line.number});
    }
    unglue_letter(line);
    for (std::size_t parts = 0;; ++parts) {
      const Cue cue = cue_of(line);
      const std::size_t at = parts < 1000 ? find_break(line, cue, following) : scan::kNowhere;
      if (at == scan::kNowhere) {
        lines.push_back(std::move(line));
        cues.push_back(cue);
        return;
      }
      Line first = line;
      first.keep(0, at);
      cues.push_back(cue_of(first));
      lines.push_back(std::move(first));
      line.keep(at);
      line.marker.clear();
      line.gap = false;
      line.box = Line::Box::none;
    }
  }

  std::deque<Line> lines;  // Those that have not been collected yet.
  std::vector<Cue> cues;

 private:
  [[nodiscard]] std::size_t find_break(const Line& line, const Cue& cue, const Line* following) const {
    const std::string_view text = line.text;
    if (line.is_code() || line.kind == Line::Kind::data || text.size() > 20'000) {
      return scan::kNowhere;
    }
    std::size_t at = cue.role == Role::votes ? scan::kNowhere : find_tally_heading(text);
    at = at == 0 ? scan::kNowhere : at;
    if (cue.role == Role::none || cue.role == Role::stem || cue.role == Role::options) {
      at = std::min({at, find_second_entry(text), find_glued_page(text), find_run_on_option(line, cue, following),
                     find_closing_key(text, cue.value)});
    }
    const bool in_code = std::ranges::any_of(line.spans, [&](const Span& span) {
      return (span.kind == Span::Kind::code || span.kind == Span::Kind::maths) && span.begin <= at && at < span.end;
    });
    return in_code ? scan::kNowhere : at;
  }

  [[nodiscard]] std::size_t find_run_on_option(const Line& line, const Cue& cue, const Line* following) const {
    const std::string_view text = line.text;
    std::optional<Cue> below;  // Seldom needed, and costly.
    const auto below_is = [&](std::int32_t option) {
      below = below || following == nullptr ? below : cue_of(*following);
      return below && below->is_letter() && below->number == option;
    };
    if (cue.is_letter()) {
      std::string_view lead = line.marker.size() > 1 ? line.marker : trim(text.substr(0, cue.start));
      take_bullet(lead);
      // "C. Both A. and B." and a last "D. Vitamin E." name no further option.
      const bool may_run_on = find_next_option(text, std::string(lead), cue.start, true) != scan::kNowhere;
      const std::size_t at = !may_run_on || below_is(cue.number + 1)
                                 ? scan::kNowhere
                                 : find_next_option(text, std::string(lead), cue.start, below_is(cue.number + 2));
      return at != scan::kNowhere && at + lead.size() < text.size() ? at : scan::kNowhere;
    }
    const auto above = std::ranges::find(cues.rbegin(), cues.rbegin() + std::min<std::ptrdiff_t>(std::ssize(cues), 5),
                                         Cue::Lead::letter, &Cue::lead);
    if (holds(text, ". ") && above != cues.rend() && above->is_letter() && below_is(above->number + 2) &&
        above->number < 24) {
      return find_next_option(text, option_label(static_cast<std::size_t>(above->number)) + ". ", 0);
    }
    std::string_view rest = text;
    if (!difficulty_label_of(scan::take_while(rest, scan::is_letter)).empty() && rest.starts_with("- ") &&
        below_is(1)) {
      return text.size() - rest.size();  // "medium- A.The first option"
    }
    for (const char* const before : {"@.", "@)", "`)", "(@)", "(`)"}) {  // The characters before A and a.
      std::string lead(before);
      ++lead[lead.size() - 2];
      const std::size_t first = text.find(' ' + lead + ' ', cue.value);
      if (first != scan::kNowhere && !below_is(0) &&
          (below_is(1) ? is_sentence(text.substr(0, first))
                       : (asks(text.substr(0, first)) || cue.is_numbered()) && cue.lead != Cue::Lead::bullet &&
                             find_next_option(text, lead, first + 2) != scan::kNowhere)) {
        return first + 1;
      }
    }
    return scan::kNowhere;
  }

  /// "• ADeploy the job", on the one kind of page that loses the space after the letter.
  void unglue_letter(Line& line) {
    std::string_view text = line.text;
    const bool bulleted = take_bullet(text);
    const bool opens = !cues.empty() && cues.back().role == Role::options;
    glued_ = opens || (bulleted && text.size() > 1 && text[0] == 'A' && scan::is_upper(text[1]) && glued_ == 0)
                 ? 'A'
                 : glued_;
    const bool in_turn = glued_ != 0 && text.size() > 1 && (text[0] == glued_ || (bulleted && text[0] == glued_ + 1));
    if (letters_are_glued_ && in_turn && line.spans.empty() && (bulleted || opens || !glued_bullets_)) {
      glued_bullets_ = bulleted;
      glued_ = static_cast<char>(text[0] + 1);
      if (!scan::starts(text.substr(1), {". ", ") "})) {
        line.text.insert(line.text.size() - text.size() + 1, ". ");
      }
    } else if (label_of(line.text).role != Role::none && cue_of(line).role != Role::none) {
      glued_ = 0;
    }
  }

  /// A block of code that holds options and their key is a question that was pasted into a fence.
  bool add_fenced_question(const Line& code) {
    if (!scan::is_any(code.marker, {"", "text", "txt", "plaintext"})) {
      return false;
    }
    Document inside = read_plain(code.text, {});
    std::int32_t letters = 0;
    const bool keyed = std::ranges::any_of(inside, [&](const Line& line) {
      const Cue cue = cue_of(line);
      letters += cue.is_letter() && cue.number == letters ? 1 : 0;
      return cue.names_key() && (letters >= 2 || &line == inside.data()) && cue.value < line.text.size() &&
             scan::contains(line.text.substr(0, cue.value), "ans");
    });
    for (std::size_t at = 0; keyed && at < inside.size(); ++at) {
      inside[at].number += code.number;
      inside[at].folded = code.folded;
      inside[at].marker = inside[at].is_code() ? "code" : "";
      add(std::move(inside[at]), at + 1 < inside.size() ? &inside[at + 1] : nullptr);
    }
    return keyed;
  }

  bool letters_are_glued_;
  char glued_ = 0;  // The letter that the next such option would have.
  bool glued_bullets_ = true;
};

}  // namespace

Page page_of(Document document) {
  PageBuilder builder(document);
  std::size_t kept = 0;  // The page's lines take the places of the document's, so that a bank is not held twice.
  for (std::size_t at = 0; at < document.size(); ++at) {
    const Line* following = at + 1 < document.size() ? &document[at + 1] : nullptr;
    if (builder.add_grid(document[at], following)) {
      ++at;
    } else if (const std::size_t rows = builder.add_columns(std::span(document).subspan(at)); rows > 0) {
      at += rows - 1;
    } else {
      builder.add(std::move(document[at]), following);
    }
    for (; kept <= at && !builder.lines.empty(); builder.lines.pop_front()) {
      document[kept++] = std::move(builder.lines.front());
    }
  }
  document.resize(kept);
  std::ranges::move(builder.lines, std::back_inserter(document));
  Page page{.lines = std::move(document), .cues = std::move(builder.cues)};
  correct_by_neighbours(page);
  drop_running_headers(page);
  mark_reviewed_options(page);
  return page;
}

}  // namespace ogive::data
