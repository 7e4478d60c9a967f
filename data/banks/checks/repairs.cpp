#include "ogive/data/banks/checks/repairs.hpp"

#include <algorithm>

#include "ogive/data/banks/notation/question_title.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

/// Takes "B. " and then the option's words.
bool take_listed_option(std::string_view& text, const Item& item, std::size_t option) {
  return scan::take(text, {option_label(option)}) && scan::take(text, {".", ")"}) &&
         !item.options[option].text.empty() &&
         scan::take(text, {trim(item.options[option].text.source).substr(0, 200)});
}

}  // namespace

void take_printed_votes(Item& item, std::optional<PrintedVotes>& votes) {
  for (Text* text : {&item.text, item.options.empty() ? &item.text : &item.options.back().text, &item.explanation}) {
    std::optional<FoundVotes> found = find_printed_votes(text->source);
    if (found && text != &item.explanation && found->begin > 0) {
      text->source.resize(found->begin);
    }
    if (found && (!votes || votes->tally.counts.empty())) {
      found->votes.pick = votes ? votes->pick : Choice();
      votes = std::move(found->votes);
    }
  }
}

void drop_forum_title(std::string& stem) {
  const Title title = scan::starts(stem, {"Question #"}) ? title_of(stem) : Title();
  // Title::rest would lack the marks that a stem may open with, as a picture's.
  const auto after = [&](std::string_view part) { return trim({part.end(), std::string_view(stem).end()}); };
  if (title.found && !title.topic.empty() && scan::starts(after(title.number), {"Topic"}) &&
      !after(title.topic).empty()) {
    stem = std::string(after(title.topic));
  }
}

bool drop_options_from_stem(Item& item) {
  std::string& stem = item.text.source;
  for (const char* const lead : {"A.", "A)"}) {
    for (std::size_t at = stem.find(lead, 1); at != scan::kNowhere && item.options.size() >= 2;
         at = stem.find(lead, at + 1)) {
      std::string_view rest = std::string_view(stem).substr(at, 2000);
      if (!take_listed_option(rest, item, 0)) {
        continue;
      }
      rest.remove_prefix(std::min(rest.size(), rest.find(lead[1] == '.' ? "B." : "B)")));
      if (take_listed_option(rest, item, 1) && !trim(std::string_view(stem).substr(0, at)).empty()) {
        stem.resize(at);
        return true;
      }
    }
  }
  return false;
}

void drop_filler_options(std::span<ReadQuestion> questions, Problems& problems) {
  const auto has_filler = [](const ReadQuestion& question) {
    const Item& item = question.item;
    const auto fits = [&](const VoteCount& count) { return count.answer.fits(item.options.size() - 1); };
    return item.options.size() > 2 && scan::is_any(item.options.back().text.source, {"n/a", "nan", "null", "-"}) &&
           item.key.fits(item.options.size() - 1) &&
           (!question.tally || std::ranges::all_of(question.tally->counts, fits));
  };
  const auto filled = static_cast<std::size_t>(std::ranges::count_if(questions, has_filler));
  for (ReadQuestion& question : filled >= 10 && 5 * filled > questions.size() ? questions : questions.first(0)) {
    while (has_filler(question)) {
      question.item.options.pop_back();
      problems.warn(question.place, "a last option such as \"N/A\" only fills its column, and was left out.");
    }
  }
}

}  // namespace ogive::data
