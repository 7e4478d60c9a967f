#pragma once

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/engine/session/views.hpp"

namespace ogive::engine {

/// For a preview: the item as a session that does not shuffle would put it. It takes its case study and its marking
/// from the bank, which need not hold it.
[[nodiscard]] Question present_item(const data::Bank& bank, const data::Item& item);

}  // namespace ogive::engine
