#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ogive/data/records/session.hpp"
#include "ogive/data/results/response_log.hpp"
#include "ogive/data/tables/plain_tables.hpp"
#include "ogive/irt/model.hpp"
#include "ogive/irt/responses.hpp"

// Where files meet the exam rules. An item that one side has and the other lacks is a data::Error that names the line.

namespace ogive::engine {

struct NextItem {
  std::string learner;
  std::optional<std::string> item;  // Empty once they have answered all.
};

/// The best next item for each learner of the log, with no exposure or content control.
[[nodiscard]] std::vector<NextItem> next_items(std::span<const data::ParameterRow> parameters,
                                               const data::ResponseLog& log, data::SelectionRule rule,
                                               std::uint64_t seed);

/// By ItemIndex.
[[nodiscard]] std::vector<std::optional<irt::Item>> truth_in_bank(const data::Bank& bank,
                                                                  std::span<const data::ParameterRow> parameters,
                                                                  const std::string& file);

/// learner,item,correct, with learners named "simulated-SEED-NUMBER".
[[nodiscard]] std::string simulated_log_csv(const data::Bank& bank, const irt::Responses& log, std::uint64_t seed);

}  // namespace ogive::engine
