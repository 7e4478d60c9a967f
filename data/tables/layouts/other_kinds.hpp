#pragma once

#include <optional>

#include "ogive/data/tables/table.hpp"

// Some tables would pass for another kind: options that are numbers for votes, and almost anything for attributes.

namespace ogive::data {

enum class TableKind { questions, votes, responses, outcomes, attributes };

/// What a table plainly holds, whatever it was given as. Call it before taking any column.
[[nodiscard]] std::optional<TableKind> evident_kind(const Table& table);

/// Throws Error::invalid, saying what the table holds, if that is `found` and not `wanted`.
void refuse_other_kind(const Table& table, std::optional<TableKind> found, TableKind wanted);

}  // namespace ogive::data
