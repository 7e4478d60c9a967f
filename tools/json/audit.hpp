#pragma once

#include "ogive/engine/audit/audit.hpp"
#include "ogive/engine/audit/fixes.hpp"
#include "ogive/tools/json/json.hpp"

// All of these are for the owner alone: they hold keys.

namespace ogive::tools {

[[nodiscard]] Json audit_entry_json(const engine::AuditEntry& entry);
[[nodiscard]] Json fix_json(const engine::FixResult& result);

}  // namespace ogive::tools
