#include "ogive/data/banks/checks/leftovers.hpp"

#include <fmt/format.h>

#include "ogive/data/banks/checks/repairs.hpp"
#include "ogive/data/banks/notation/option_marks.hpp"
#include "ogive/data/banks/notation/vocabulary.hpp"
#include "ogive/data/banks/notation/vote_text.hpp"
#include "ogive/data/banks/notation/written_key.hpp"
#include "ogive/data/markup/show_text.hpp"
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

}  // namespace

std::string giveaway_in(const Item& item) {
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
    for (const Text* text : {&item.text, item.is_bare() ? &item.text : &item.options.back().text, &item.explanation}) {
      if (const std::size_t at = question.tally ? scan::kNowhere : find_trace_of_votes(text->source);
          at != scan::kNowhere) {
        problems.warn(question.place, fmt::format(kUnreadVotes, in_quotes(text->source.substr(at, 200))));
        break;
      }
    }
  }
}

}  // namespace ogive::data
