#pragma once

#include <cstddef>
#include <string_view>

#include "ogive/data/banks/checks/question_list.hpp"

namespace ogive::data {

/// Whether marked-up text holds more than a stock phrase such as "Your answer is incorrect.", in any language.
[[nodiscard]] bool says_much(std::string_view markup);

/// Feedback for any wrong answer has no place in an item. Warns unless it adds nothing to the explanation.
void leave_out_wrong_feedback(std::string_view markup, std::size_t line, const Item& item, QuestionList& list);

}  // namespace ogive::data
