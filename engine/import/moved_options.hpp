#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>

#include "ogive/data/input/problems.hpp"
#include "ogive/data/results/response_log.hpp"
#include "ogive/engine/workspace.hpp"

// A file that names options by their letters may have been written before those options moved.

namespace ogive::engine {

/// The warning for letters that may mean an earlier order.
[[nodiscard]] std::string doubt_about_letters(const data::Item& item);

/// Where a file's rows repeat stored answers in an earlier order's letters, leads all its answers to that question to
/// today's options. It warns of that, and of letters whose order it cannot tell. `items` are by the log's own numbers,
/// and a key of `choices` has such a number in its upper half and an answer's in its lower.
void follow_moved_options(const Exam& exam, const data::Bank& bank, const data::ResponseLog& log,
                          std::span<const std::optional<data::ItemIndex>> items,
                          std::unordered_map<std::uint64_t, data::Choice>& choices, data::Problems& problems);

}  // namespace ogive::engine
