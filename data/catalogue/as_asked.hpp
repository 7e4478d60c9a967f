#pragma once

#include <optional>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/session.hpp"

// A session goes on showing and marking a question as it asked it, if the question has changed its meaning since.

namespace ogive::data {

[[nodiscard]] inline const Item& item_asked(const Bank& bank, const SessionItem& asked) {
  return asked.superseded ? *asked.superseded : bank[asked.item];
}

[[nodiscard]] inline int max_score_as_asked(const Bank& bank, const SessionItem& asked) {
  return max_score(item_asked(bank, asked), static_cast<MultiSelect>(bank.blueprint.part_marks));
}

[[nodiscard]] inline std::optional<Outcome> mark_as_asked(const Bank& bank, const SessionItem& asked) {
  return mark(item_asked(bank, asked), asked.answer, asked.typed, static_cast<MultiSelect>(bank.blueprint.part_marks));
}

}  // namespace ogive::data
