#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/data/store/bank/origins.hpp"
#include "ogive/data/store/bank/relabel.hpp"

namespace ogive::engine {

/// A stored question brought up to date with a file's version of it.
struct Revision {
  data::Item item;
  data::ItemOrigin origin;
  data::OptionMoves moves;
  std::vector<std::string> warnings;
};

[[nodiscard]] data::ItemOrigin origin_of(const data::Item& given);

/// What the file leaves empty stays as it is. So do the key, variant group and status where the file says what it said
/// at the last import, since any difference is then the owner's doing. Answers that the owner accepted stay too.
[[nodiscard]] Revision revise(const data::Item& stored, const std::optional<data::ItemOrigin>& origin,
                              const data::Item& given);

/// The same votes under the letters that the options have moved to. Those for an option that is gone count as "other".
[[nodiscard]] data::Tally moved_tally(const data::Tally& tally, const data::OptionMoves& moves);

}  // namespace ogive::engine
