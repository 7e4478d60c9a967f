#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/tables/layouts/plain_tables.hpp"
#include "ogive/irt/model.hpp"
#include "ogive/irt/responses.hpp"

// The files that a simulation reads and writes.

namespace ogive::engine {

/// By ItemIndex. Throws data::Error, naming the line, for an item that the bank lacks.
[[nodiscard]] std::vector<std::optional<irt::ItemPosterior>> truth_in_bank(
    const data::Bank& bank, std::span<const data::ParameterRow> parameters, const std::string& file);

/// learner,item,correct, with learners named "simulated-SEED-NUMBER".
[[nodiscard]] std::string simulated_log_csv(const data::Bank& bank, const irt::Responses& log, std::uint64_t seed);

}  // namespace ogive::engine
