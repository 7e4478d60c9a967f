#pragma once

#include <map>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/option_moves.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Rewrites the letters of responses, sessions, votes and key changes so that they name the same options as before.
/// A response that chose a removed option keeps only its mark, and votes for one count as "other". Reads the log once.
void relabel_options(Database& database, const Bank& bank, const std::map<ItemIndex, OptionMoves>& moves);

}  // namespace ogive::data
