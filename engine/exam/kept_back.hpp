#pragma once

#include <cstdint>
#include <vector>

#include "ogive/engine/exam/pool.hpp"
#include "ogive/engine/exam/standing.hpp"

namespace ogive::engine {

/// The blueprint's share, or by default what two mocks need, but at most a quarter, and nothing from a bank that holds
/// fewer than two exams.
[[nodiscard]] double kept_back_share(const ItemPool& pool);

/// The questions that practice leaves for this learner's mocks: that share of each of the exam's domains, drawn by lot
/// among those that they have not met, so that they are like the rest and used ones are replaced. Variants stay
/// together, as do the questions of a passage, and each learner has a draw of their own.
[[nodiscard]] std::vector<data::ItemIndex> kept_back_from(const ItemPool& pool, std::uint64_t learner,
                                                          const Standing& standing = {});

}  // namespace ogive::engine
