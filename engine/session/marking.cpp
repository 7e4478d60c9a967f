#include "ogive/engine/session/marking.hpp"

#include <cmath>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/engine/exam/shuffle.hpp"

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

}  // namespace

data::SessionItem marked(data::SessionItem asked, const data::Item& item, const SessionAnswer& answer, data::Time now) {
  constexpr double kMostSeconds = 1e9;
  if (answer.seconds && (std::isnan(*answer.seconds) || *answer.seconds < 0.0 || *answer.seconds > kMostSeconds)) {
    throw data::Error::invalid(
        fmt::format("the seconds are {}, but must be from 0 to {:.0f}", *answer.seconds, kMostSeconds));
  }
  if (item.is_bare()) {
    if (!answer.correct.has_value() || !answer.letters.empty()) {
      throw data::Error::invalid(fmt::format(
          "question \"{}\" has no options or key: give `correct` as 0 or 1 in place of an answer", item.id));
    }
    asked.outcome = data::right_if(*answer.correct);
  } else {
    if (answer.correct.has_value()) {
      throw data::Error::invalid(
          fmt::format("question \"{}\" has options: give the letters chosen as `answer`, not `correct`", item.id));
    }
    asked.answer = OptionOrder(item, asked.option_order).in_bank(checked_choice(item, answer.letters));
    asked.outcome = data::mark(item, asked.answer).value_or(data::Outcome::wrong);
  }
  asked.seconds = answer.seconds;
  asked.answered_at = now;
  return asked;
}

bool is_same_answer(const data::SessionItem& first, const data::SessionItem& second) {
  return first.answer == second.answer && (!first.answer.empty() || first.outcome == second.outcome);
}

}  // namespace ogive::engine
