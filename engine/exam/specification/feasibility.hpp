#pragma once

#include <string>
#include <vector>

#include "ogive/engine/exam/specification/specification.hpp"

// Whether the active questions can make the real exam at all. Without `all_kinds`, only choice questions are used.

namespace ogive::engine {

/// Whether an exam may ask it.
[[nodiscard]] inline bool is_usable(const data::Item& item, bool all_kinds) {
  return item.status == data::ItemStatus::active && (all_kinds || item.parts.empty());
}

/// Some exam that meets every rule. Otherwise throws Error::conflict, naming a smallest set of rules that cannot.
[[nodiscard]] ItemList require_feasible_test(const Specification& specification, bool all_kinds);

/// The questions, beside those of `include`, that no such exam can do without. `test` is one such exam.
[[nodiscard]] ItemList forced_items(const Specification& specification, bool all_kinds, const ItemList& test);

}  // namespace ogive::engine
