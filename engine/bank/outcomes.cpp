#include "ogive/engine/bank/outcomes.hpp"

#include <algorithm>

#include "ogive/data/records/wrong_answers.hpp"

namespace ogive::engine {
namespace {

std::vector<irt::WrongAnswer> wrong_answers_with_votes(const data::Item& item, const data::Tally& tally) {
  // Few people tick more or fewer options than they are asked to, and most letters are no option of a bare item.
  const double of_other_size = item.key.size() > 1 ? 0.3 : 0.02;
  std::vector<irt::WrongAnswer> answers;
  for (const data::WrongAnswerClass& answer : data::wrong_answers_to(item)) {
    answers.push_back({.plausibility = answer.missed == answer.extra && !item.is_bare() ? 1.0 : of_other_size,
                       .options_off = static_cast<double>(answer.missed + answer.extra)});
  }
  if (item.is_bare() || (item.key.size() > 1 && tally.is_by_option())) {
    return answers;
  }
  for (const data::VoteCount& count : tally.counts) {
    if (const std::optional<std::size_t> number = data::wrong_answer_number(item, count.answer)) {
      answers[*number].votes += static_cast<double>(count.votes);
    }
  }
  return answers;
}

}  // namespace

std::vector<irt::ItemForm> forms_of(const data::Bank& bank, const irt::Responses& log,
                                    std::span<const data::Tally> tallies) {
  static_assert(data::kHighestScore <= irt::kMostSteps && data::kMostOptions + 1 <= irt::kMostWrongAnswers);
  std::vector<bool> named(bank.size());
  for (const irt::Response answer : log.all()) {
    if (answer.outcome() > 1) {
      named[answer.item()] = true;
    }
  }
  std::vector<irt::ItemForm> forms(bank.size());
  for (std::size_t item = 0; item < forms.size(); ++item) {
    forms[item].steps = static_cast<std::size_t>(bank.max_score(item));
    if (forms[item].steps == 1 && (!bank[item].key.empty() || (bank[item].is_bare() && named[item]))) {
      forms[item].wrong_answers = wrong_answers_with_votes(bank[item], tallies.empty() ? data::Tally() : tallies[item]);
    }
  }
  return forms;
}

irt::Response whole_answer(const data::Bank& bank, const data::Response& response, data::Outcome outcome) {
  if (outcome == data::Outcome::wrong && !response.superseded && !response.answer.empty() &&
      bank.max_score(response.item) == 1) {
    if (const std::optional<std::size_t> number = data::wrong_answer_number(bank[response.item], response.answer)) {
      return irt::Response::with_outcome(response.item, 2 + *number);
    }
  }
  return irt::Response::with_outcome(response.item, static_cast<std::size_t>(outcome));
}

}  // namespace ogive::engine
