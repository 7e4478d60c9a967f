#include "ogive/engine/session/marking.hpp"

#include <cmath>

#include <fmt/core.h>

#include "ogive/data/catalogue/as_asked.hpp"
#include "ogive/data/error.hpp"
#include "ogive/engine/exam/shuffle.hpp"
#include "ogive/engine/session/part_answers.hpp"

namespace ogive::engine {
namespace {

data::Choice checked_choice(const data::Item& item, std::string_view letters) {
  const std::optional<data::Choice> choice = data::Choice::parse(letters);
  if (!choice || choice->empty() || !choice->fits(item.options.size())) {
    throw data::Error::invalid(fmt::format(R"("{}" is not an answer to question "{}", whose options are A to {})",
                                           letters, item.id, data::option_label(item.options.size() - 1)));
  }
  if (choice->size() > 1 && item.key.size() == 1) {
    throw data::Error::invalid(
        fmt::format(R"(question "{}" takes one option, but the answer is "{}")", item.id, letters));
  }
  return *choice;
}

data::Outcome given_outcome(const data::Item& item, int top, const SessionAnswer& answer) {
  if (answer.correct.has_value() == answer.score.has_value() || !answer.letters.empty() || !answer.parts.empty()) {
    throw data::Error::invalid(
        fmt::format("question \"{}\" has no options or key: give {} in place of an answer", item.id,
                    top > 1 ? fmt::format("its `score`, from 0 to {},", top) : "`correct` as 0 or 1"));
  }
  if (answer.score && (*answer.score < 0 || *answer.score > top)) {
    throw data::Error::invalid(
        fmt::format("the score is {}, but that of question \"{}\" must be from 0 to {}", *answer.score, item.id, top));
  }
  return answer.score ? data::outcome_of(*answer.score, top) : data::right_if(*answer.correct);
}

}  // namespace

data::SessionItem marked(data::SessionItem asked, const data::Bank& bank, const data::SessionRules& rules,
                         const SessionAnswer& answer, data::Time now) {
  constexpr double kMostSeconds = 1e9;
  if (answer.seconds && (std::isnan(*answer.seconds) || *answer.seconds < 0.0 || *answer.seconds > kMostSeconds)) {
    throw data::Error::invalid(
        fmt::format("the seconds are {}, but must be from 0 to {:.0f}", *answer.seconds, kMostSeconds));
  }
  const data::Item& item = data::item_asked(bank, asked);
  if (item.is_bare()) {
    asked.outcome = given_outcome(item, data::max_score_as_asked(bank, asked), answer);
  } else {
    if (answer.correct.has_value() || answer.score) {
      throw data::Error::invalid(
          fmt::format("question \"{}\" has {} as `answer`, not `{}`", item.id,
                      item.parts.empty() ? "options: give the letters chosen" : "a key: give what was typed or picked",
                      answer.score ? "score" : "correct"));
    }
    if (!answer.parts.empty() && (item.parts.empty() || !answer.letters.empty())) {
      throw data::Error::invalid(fmt::format(
          "question \"{}\" takes {}", item.id,
          item.parts.empty() ? "the letters chosen as `answer`, not `parts`" : "`parts` or `answer`, not both"));
    }
    if (item.parts.empty()) {
      asked.answer = OptionOrder(item, asked.option_order).in_bank(checked_choice(item, answer.letters));
    } else {
      asked.typed = typed_answer(item, rules, answer);
    }
    asked.outcome = data::mark_as_asked(bank, asked).value_or(data::Outcome::wrong);
  }
  asked.seconds = answer.seconds;
  asked.answered_at = now;
  return asked;
}

bool is_same_answer(const data::SessionItem& first, const data::SessionItem& second) {
  return first.answer == second.answer && first.typed == second.typed &&
         (!first.answer.empty() || !first.typed.empty() || first.outcome == second.outcome);
}

}  // namespace ogive::engine
