#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

// An undo gives questions their earlier domains, which a version of the exam may have ended since.

namespace ogive::engine {

/// Does to the questions that the undo of `change` has moved or restored what the exam's later versions would have done
/// to them. `bank` is `as_it_stood` after that undo. Returns notes for the owner.
std::vector<std::string> follow_later_versions(data::Database& database, data::Bank& bank, data::RowId change,
                                               const data::Bank& as_it_stood);

/// A note if an undo has left questions in domains that the blueprint weighed before it, and no longer does.
[[nodiscard]] std::optional<std::string> note_of_lost_weights(const data::Bank& bank, const data::Bank& as_it_stood);

}  // namespace ogive::engine
