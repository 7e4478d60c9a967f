#pragma once

#include <string>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// The second half of an undo, once what the change overwrote is back: removes what it added, be it questions or an
/// import's responses, learners, results and parameters. `as_it_stood` is the bank before the undo. Returns sentences
/// for the owner, on what went and what had to stay.
[[nodiscard]] std::vector<std::string> take_back_added(const Exam& exam, data::RowId change,
                                                       const data::Bank& as_it_stood);

}  // namespace ogive::engine
