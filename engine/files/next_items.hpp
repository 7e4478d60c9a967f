#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ogive/data/records/session_terms.hpp"
#include "ogive/data/results/response_log.hpp"
#include "ogive/data/tables/layouts/plain_tables.hpp"

namespace ogive::engine {

struct NextItem {
  std::string learner;
  std::optional<std::string> item;  // Empty once they have answered all.
};

/// The best next item for each learner of the log, with no exposure or content control.
[[nodiscard]] std::vector<NextItem> next_items(std::span<const data::ParameterRow> parameters,
                                               const data::ResponseLog& log, data::SelectionRule rule,
                                               std::uint64_t seed);

}  // namespace ogive::engine
