#pragma once

#include "ogive/engine/audit/audit.hpp"
#include "ogive/engine/audit/fixes.hpp"
#include "ogive/tools/json/json.hpp"

// An audit entry and a fix are for the owner alone: they hold keys.

namespace ogive::tools {

[[nodiscard]] Json audit_entry_json(const engine::AuditEntry& entry);
[[nodiscard]] Json fix_json(const engine::FixResult& result);

}  // namespace ogive::tools
