#pragma once

#include <span>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/results/response_log.hpp"
#include "ogive/data/tables/layouts/plain_tables.hpp"
#include "ogive/irt/model.hpp"
#include "ogive/irt/responses.hpp"

namespace ogive::engine {

/// Each learner's first attempt at each item, numbered as in log.learners and log.items. Throws data::Error if a row
/// has an answer but no mark, since no key is at hand.
[[nodiscard]] irt::Responses first_attempts_of(const data::ResponseLog& log);

[[nodiscard]] std::vector<irt::ItemPosterior> known_items(std::span<const data::ParameterRow> parameters);

// A log file's first attempts, with its items numbered as in a parameter file or a bank. Each throws data::Error,
// naming the line, for an item that is not there.
[[nodiscard]] irt::Responses first_attempts_on(std::span<const data::ParameterRow> parameters,
                                               const data::ResponseLog& log);
[[nodiscard]] irt::Responses first_attempts_on(const data::Bank& bank, const data::ResponseLog& log);

}  // namespace ogive::engine
