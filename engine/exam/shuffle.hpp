#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/item.hpp"
#include "ogive/data/records/session.hpp"

namespace ogive::engine {

/// Whether the text names an option by its letter, as in "both A and C" or "option B".
[[nodiscard]] bool cites_option_letters(std::string_view text, std::size_t option_count);

/// Whether every option may stand anywhere.
[[nodiscard]] bool takes_any_order(const data::Item& item);

/// The bank's labels in a random order to show them in, such as "CABD". "All of the above" and the like keep their
/// place and the options above them. Empty, for no shuffling, if the question or an option cites a letter.
[[nodiscard]] std::string shuffled_order(const data::Item& item, std::uint64_t seed);

/// The part's choices in the order that a session shows them. Those of an ordering or a matching are always shuffled,
/// all alike, and from their alphabetical order, so that not even the seed tells the key.
[[nodiscard]] std::vector<std::size_t> shown_choices(const data::Item& item, std::size_t part,
                                                     const data::SessionRules& rules);

/// Translates between the labels that a learner sees and the bank's.
class OptionOrder {
 public:
  /// An order that no longer fits the item, because its options were edited, is taken as no shuffling.
  OptionOrder(const data::Item& item, std::string_view order);

  [[nodiscard]] std::size_t in_bank(std::size_t shown) const;
  [[nodiscard]] data::Choice in_bank(data::Choice shown) const;
  [[nodiscard]] data::Choice as_shown(data::Choice stored) const;
  [[nodiscard]] bool is_shuffled() const;

 private:
  std::string order_;
};

}  // namespace ogive::engine
