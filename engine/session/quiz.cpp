#include "ogive/engine/session/quiz.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>

#include "ogive/data/store/learners/notes.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/learners/histories.hpp"
#include "ogive/engine/learners/withheld_keys.hpp"
#include "ogive/engine/readiness/standing.hpp"

namespace ogive::engine {
namespace {

constexpr auto kWhatQuizzesLeaveOut =
    "Practice leaves out questions that are kept for mocks, are in an unfinished exam or are retired. "
    "A session on a screen also leaves out those without a text or a key";

/// Whether the source is turned into a list at the start. Unseen questions are not, as they may be most of the bank.
bool is_listed_source(const std::string& only) { return !only.empty() && only != "unseen"; }

std::set<data::ItemIndex> questions_in_source(const Exam& exam, const data::Bank& bank, data::RowId learner,
                                              const Standing& standing, const std::string& only) {
  std::set<data::ItemIndex> items;
  if (only == "due") {
    items.insert(standing.reviews.begin(), standing.reviews.end());
  } else if (only == "missed") {
    items = missed_in(load_disclosed_history(exam, bank, learner));
  } else {
    for (const auto& [item, note] : data::load_notes(exam.database(), bank, learner)) {
      if (note.bookmarked) {
        items.insert(item);
      }
    }
  }
  return items;
}

}  // namespace

int fix_quiz_questions(const Exam& exam, const ItemPool& pool, data::RowId learner, const Circumstances& circumstances,
                       data::SessionRules& rules) {
  const bool has_list = is_listed_source(rules.only) || !rules.items.empty();
  if (is_listed_source(rules.only)) {
    const auto source = questions_in_source(exam, pool.bank(), learner, *circumstances.standing, rules.only);
    if (rules.items.empty()) {
      rules.items.assign(source.begin(), source.end());
    }
    std::erase_if(rules.items, [&](data::ItemIndex item) { return !source.contains(item); });
  }
  const WithheldKeys withheld(exam, pool.bank(), learner);
  std::erase_if(rules.items,
                [&](data::ItemIndex item) { return withheld.withholds(item) || !in_focus(pool.bank()[item], rules); });
  return has_list && rules.items.empty() ? 0 : assembler_for(pool, rules, circumstances).questions_left();
}

std::string describe_empty_quiz(const SessionOptions& options) {
  // In the order of PracticeSource.
  constexpr std::array kKinds{"question", "unseen question", "missed question", "question that is due",
                              "bookmarked question"};
  const bool has_focus =
      !options.domain.empty() || !options.topic.empty() || !options.domains.empty() || !options.topics.empty();
  return fmt::format("there is no {} to practise{}{}. {}", kKinds.at(static_cast<std::size_t>(options.only)),
                     options.items.empty() ? "" : " among those named", has_focus ? " in those domains and topics" : "",
                     kWhatQuizzesLeaveOut);
}

std::vector<std::string> short_quiz_warnings(const SessionOptions& options, const data::SessionRules& rules) {
  const std::set<std::string> named(options.items.begin(), options.items.end());
  const int asked = options.length.value_or(static_cast<int>(named.size()));
  if (!mode_of(rules.mode).teaches || asked <= rules.max_length) {
    return {};
  }
  return {fmt::format("This practice has {}, not {}, because no more match. {}.",
                      data::count_of(static_cast<std::size_t>(rules.max_length), "question"), asked,
                      kWhatQuizzesLeaveOut)};
}

PracticeLimits limits_of(const data::Bank& bank, const data::SessionRules& rules) {
  PracticeLimits limits{.only = rules.only, .domains = rules.domains, .topics = rules.topics};
  if (!rules.domain.empty()) {
    limits.domains.push_back(rules.domain);
  }
  if (!rules.topic.empty()) {
    limits.topics.push_back(rules.topic);
  }
  if (!is_listed_source(rules.only) && rules.day.empty()) {
    limits.items = data::vector_of(rules.items, [&](data::ItemIndex item) { return bank[item].id; });
  }
  return limits;
}

}  // namespace ogive::engine
