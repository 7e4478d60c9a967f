#include "ogive/data/banks/checks/leftovers.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/banks/checks/repairs.hpp"
#include "ogive/data/banks/notation/option_marks.hpp"
#include "ogive/data/banks/notation/vocabulary.hpp"
#include "ogive/data/banks/notation/vote_text.hpp"
#include "ogive/data/banks/notation/written_key.hpp"
#include "ogive/data/markup/show_text.hpp"
#include "ogive/data/records/marking.hpp"
#include "ogive/data/records/typed_answer.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

/// The words that state a key, anywhere in a text, and the key.
std::pair<std::string_view, Choice> find_stated_key(std::string_view text) {
  constexpr std::size_t kLongestLabel = 32;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const bool opens_word = byte >= 0xC0 || (scan::is_letter(text[at]) && (at == 0 || !scan::is_letter(text[at - 1])));
    const std::string_view from = text.substr(at, 4 * kLongestLabel);
    if (!opens_word || (scan::is_lower(text[at]) && text[at] != 'a' && text[at] != 'c')) {
      continue;
    }
    const Label label = label_of(from.substr(0, kLongestLabel));
    std::string_view rest = from.substr(label.end, from.find('\n', label.end) - label.end);
    if (!names_key(label.role) || scan::is_any(from.substr(0, label.end), {"key", "solution"}) ||
        !(scan::take(rest, {":", "：", " :", " - ", "="}) || (label.is_lead && scan::take(rest, {" "})))) {
      continue;
    }
    rest = without_leading_symbols(rest);
    const bool capital = !rest.empty() && !scan::is_lower(rest.front());
    const Choice key = take_key_letters(rest);
    if (!key.empty() && (rest.size() < 2 || (capital && (rest[0] != ' ' || !scan::is_lower(rest[1]))))) {
      return {trim(from.substr(0, static_cast<std::size_t>(rest.data() - from.data()))), key};
    }
  }
  return {};
}

bool is_marked(const Text& option) {
  std::string_view text = option.source;
  const bool says_more = !without_leading_symbols(text).empty();
  if (says_more &&
      (take_closing_tick(text) || take_tick(text) || take_most_voted(text) || scan::take(text, {"[x] "}))) {
    return !text.empty();
  }
  const Document lines = option.format == TextFormat::plain ? Document() : read_text(option);
  return lines.size() == 1 && (lines[0].is_all(Span::Kind::bold) || lines[0].is_all(Span::Kind::underline));
}

/// The words "Answer: Paris" at the end of a line, if they earn the part's marks.
std::string stated_answer(const Text& text, const Part& part) {
  const std::string words = bare_words(text);
  for (std::string_view rest = words; !rest.empty();) {
    const std::string_view line = trim(scan::take_line(rest));
    const std::size_t at = scan::find(line, "answer:");
    std::string_view answer = at == scan::kNowhere ? "" : trim(line.substr(line.find(':', at) + 1));
    scan::take_end(answer, {".", ")"});
    const bool says_it = std::ranges::any_of(part.accepted, [&](const Accepted& accepted) {
      return !answer.empty() && !accepted.wildcard && matches(part, accepted, answer);
    });
    if (says_it) {
      return std::string(line.substr(at));
    }
  }
  return {};
}

bool is_numbered_in_order(const Item& item) {
  for (std::size_t place = 0; place < item.parts.size(); ++place) {
    const Part& part = item.parts[place];
    const std::string entry =
        bare_words(part.choices.at(static_cast<std::size_t>(part.accepted.at(0).answer[0] - 'A')));
    if (!scan::starts(entry, {fmt::format("{}. ", place + 1), fmt::format("{}) ", place + 1)})) {
      return false;
    }
  }
  return true;
}

std::string giveaway_in_parts(const Item& item) {
  if (item.kind == QuestionKind::ordering) {
    return is_numbered_in_order(item) ? "its entries are numbered in the right order" : "";
  }
  for (std::size_t place = 0; place < item.parts.size(); ++place) {
    const Part& part = item.parts[place];
    if (const std::string said = stated_answer(part.prompt.empty() ? item.text : part.prompt, part); !said.empty()) {
      return fmt::format("{} says {}", part.prompt.empty() ? "its stem" : fmt::format("part {}", place + 1),
                         in_quotes(said));
    }
    const std::size_t choices = item.kind == QuestionKind::matching ? 0 : part.choices.size();
    const Choice marked = options_where(choices, [&](std::size_t choice) { return is_marked(part.choices[choice]); });
    const Choice right = options_where(
        choices, [&](std::size_t choice) { return mark_part(part, choice_name(part, choice)) == max_score(part); });
    if (marked == right && !marked.empty() && marked.size() < choices) {
      return fmt::format("only the right choice of part {} is marked", place + 1);
    }
  }
  return {};
}

}  // namespace

std::string giveaway_in(const Item& item) {
  if (!item.parts.empty()) {
    return giveaway_in_parts(item);
  }
  Choice marked;
  for (std::size_t option = 0; option <= item.options.size(); ++option) {
    const bool is_stem = option == item.options.size();
    const std::string words = bare_words(is_stem ? item.text : item.options[option].text);
    if (const auto [said, key] = find_stated_key(words); (key.bits() & item.key.bits()) != 0) {
      return fmt::format("{} says {}", is_stem ? "its stem" : "option " + option_label(option), in_quotes(said));
    }
    if (std::string_view stem = trim(words);
        is_stem && (scan::take_end(stem, {"(" + item.key.letters() + ")", "[" + item.key.letters() + "]"})) &&
        stem.ends_with('?')) {
      return fmt::format("its stem ends with the letters {}", item.key.letters());
    }
    marked = !is_stem && is_marked(item.options[option].text) ? marked.with(option) : marked;
  }
  return marked == item.key && !marked.empty() && marked.size() < item.options.size()
             ? fmt::format("only the right {} marked", marked.size() == 1 ? "option is" : "options are")
             : "";
}

void account_for(std::span<ReadQuestion> questions, Problems& problems) {
  drop_filler_options(questions, problems);
  for (ReadQuestion& question : questions) {
    Item& item = question.item;
    if (const std::string how = item.status == ItemStatus::active ? giveaway_in(item) : ""; !how.empty()) {
      item.status = ItemStatus::held;
      problems.warn(question.place, fmt::format("question {} gives away its key, since {}. It is held out of exams "
                                                "until you correct the file.",
                                                in_quotes(item.text.source), how));
    }
    for (const Text* text :
         {&item.text, item.options.empty() ? &item.text : &item.options.back().text, &item.explanation}) {
      if (const std::size_t at = question.tally ? scan::kNowhere : find_trace_of_votes(text->source);
          at != scan::kNowhere) {
        problems.warn(question.place, fmt::format(kUnreadVotes, in_quotes(text->source.substr(at, 200))));
        break;
      }
    }
  }
}

}  // namespace ogive::data
