#pragma once

#include <map>
#include <optional>
#include <vector>

#include "ogive/data/records/bank.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Where each of a question's options went when it was revised.
struct OptionMoves {
  std::vector<std::optional<std::size_t>> positions;  // By old position; empty for one that was removed.
  Choice old_key;

  /// Empty if the choice includes a removed option.
  [[nodiscard]] Choice apply(Choice choice) const;
  [[nodiscard]] bool changes_labels() const;
};

/// Rewrites the letters of responses, sessions, votes and key changes so that they name the same options as before.
/// A response that chose a removed option keeps only its mark, and votes for one count as "other". Reads the log once.
void relabel_options(Database& database, const Bank& bank, const std::map<ItemIndex, OptionMoves>& moves);

}  // namespace ogive::data
