#pragma once

#include <string>
#include <string_view>

#include "ogive/data/records/assembly_rules.hpp"

// A blueprint's constraints, enemies, together, include, order_by and [passages], as TOML.

namespace ogive::data {

/// It may end in a section, so other keys go before it.
[[nodiscard]] std::string write_assembly(const AssemblyRules& rules);
[[nodiscard]] AssemblyRules read_written_assembly(std::string_view text);

/// As in the file: `kind = "DRAG", dok = { min = 2 }`.
[[nodiscard]] std::string write_conditions(const std::vector<Condition>& where);
[[nodiscard]] std::string write_ids(const IdList& ids);

}  // namespace ogive::data
