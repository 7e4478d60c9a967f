#pragma once

#include <cstdint>
#include <optional>

#include "ogive/data/records/item.hpp"

namespace ogive::data {

/// What an answer earned. Its number is that of its row among the item's in an irt::OutcomeTable, and is stored.
enum class Outcome : std::uint8_t { wrong, right };

[[nodiscard]] constexpr Outcome right_if(bool right) { return right ? Outcome::right : Outcome::wrong; }

/// The one marking rule: an answer is right if it names all the options of the key and no other. Empty where there is
/// nothing to mark, because the item has no key or the options chosen are not known.
[[nodiscard]] inline std::optional<Outcome> mark(const Item& item, Choice answer) {
  return answer.empty() || item.key.empty() ? std::nullopt : std::optional(right_if(answer == item.key));
}

}  // namespace ogive::data
