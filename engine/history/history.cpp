#include "ogive/engine/history/history.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "ogive/engine/bank/outcomes.hpp"
#include "ogive/engine/history/first_attempt_rule.hpp"

namespace ogive::engine {

namespace {

/// `questions` are in the order of their items.
bool came_after_key(const data::Response& response, std::span<const data::MockQuestion> questions) {
  const auto came_after = [&](const data::MockQuestion& question) {
    // Within one second, the order of the sessions decides.
    return question.key_shown_at &&
           std::pair(response.time, response.session) > std::pair(question.key_shown_at, question.session);
  };
  return std::ranges::any_of(std::ranges::equal_range(questions, response.item, {}, &data::MockQuestion::item),
                             came_after);
}

/// Reading takes at least 2 to 5 seconds, by the length of the question.
bool is_too_fast(const data::Item& item, float seconds) {
  constexpr float kSkimmedPerSecond = 100.0F;  // Characters: about four times the pace of reading.
  std::size_t length = item.text.source.size();
  for (const data::Option& option : item.options) {
    length += option.text.source.size();
  }
  for (const data::Part& part : item.parts) {
    length += part.prompt.source.size();
  }
  return seconds < std::clamp(static_cast<float>(length) / kSkimmedPerSecond, 2.0F, 5.0F);
}

}  // namespace

bool speaks_of_learner(const data::Item& item, const data::Response& response) {
  return item.status != data::ItemStatus::held && !(response.seconds && is_too_fast(item, *response.seconds));
}

History label_history(const data::Bank& bank, std::vector<data::Response> responses,
                      std::vector<data::MockQuestion> mock_questions) {
  if (std::ranges::all_of(responses, [](const data::Response& response) { return response.time.has_value(); }) &&
      !std::ranges::is_sorted(responses, {}, &data::Response::time)) {
    std::ranges::stable_sort(responses, {}, &data::Response::time);
  }
  std::ranges::sort(mock_questions, {}, &data::MockQuestion::item);
  History history{.mock_questions = std::move(mock_questions)};
  history.attempts.reserve(responses.size());

  thread_local FirstAttemptRule rule;  // Kept, so that the cost follows the history's length and not the bank's size.
  rule.start_learner(bank.size());
  for (const data::Response& response : responses) {
    const data::Item& item = bank[response.item];
    Attempt& attempt = history.attempts.emplace_back(Attempt{response});
    attempt.outcome = bank.outcome_today(response);
    attempt.whole = whole_answer(bank, response, attempt.outcome);
    attempt.speaks_of_learner = speaks_of_learner(item, response);
    if (!rule.counts(response.item) ||
        (!history.mock_questions.empty() && came_after_key(response, history.mock_questions))) {
      attempt.label = Label::repeat;
    } else if (!attempt.speaks_of_learner && response.seconds && is_too_fast(item, *response.seconds)) {
      attempt.label = Label::too_fast;
    } else if (item.status == data::ItemStatus::held) {
      attempt.label = Label::disputed;
    }
  }
  return history;
}

}  // namespace ogive::engine
