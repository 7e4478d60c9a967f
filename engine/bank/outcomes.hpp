#pragma once

#include <span>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/irt/item_form.hpp"
#include "ogive/irt/responses.hpp"

// A bank's questions and answers in the terms of the item models.

namespace ogive::engine {

/// The outcomes that each question can have. `tallies` is empty, or has each one's votes. A bare item has
/// wrong answers only if `log` names some.
[[nodiscard]] std::vector<irt::ItemForm> forms_of(const data::Bank& bank, const irt::Responses& log,
                                                  std::span<const data::Tally> tallies = {});

/// A response as the models take it: what it earns today or, where it is simply wrong, which wrong answer it is.
/// `outcome` is Bank::outcome_today, for a caller that has it already.
[[nodiscard]] irt::Response whole_answer(const data::Bank& bank, const data::Response& response, data::Outcome outcome);
[[nodiscard]] inline irt::Response whole_answer(const data::Bank& bank, const data::Response& response) {
  return whole_answer(bank, response, bank.outcome_today(response));
}

}  // namespace ogive::engine
