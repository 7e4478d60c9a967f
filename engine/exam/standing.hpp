#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ogive/data/records/item.hpp"
#include "ogive/irt/distributions.hpp"

namespace ogive::engine {

/// What is known and believed of a learner, as far as a session needs it. Its size does not grow with their history.
/// A list by item may be empty, for a learner of whom nothing is known.
struct Standing {
  std::optional<irt::Normal> ability;
  std::vector<std::uint32_t> meetings;  // By item, like the next two.
  std::vector<bool> last_right;
  // Only practice needs the rest.
  std::vector<float> leads;  // How far their level on the item lies above their overall level, in population SDs.
  std::vector<std::uint32_t> topics;     // The number of the item's first topic, from 1; 0 for none.
  std::vector<data::ItemIndex> reviews;  // Those that are due, the most urgent first.

  [[nodiscard]] bool has_met(data::ItemIndex item) const { return !meetings.empty() && meetings[item] > 0; }
  [[nodiscard]] std::uint32_t topic(data::ItemIndex item) const { return topics.empty() ? 0 : topics[item]; }
  [[nodiscard]] double lead(data::ItemIndex item) const { return leads.empty() ? 0.0 : leads[item]; }
};

}  // namespace ogive::engine
