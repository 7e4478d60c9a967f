#pragma once

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/option_moves.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Comes before `revised` is saved and any answer is rewritten. If a letter or a place would then stand for something
/// else than a learner was shown, those who can still answer the item finish with it as it is now. As after a fresh
/// start, their answers are marked by its key and are in no statistic.
void keep_on_screens(Database& database, const Bank& bank, ItemIndex item, const Item& revised,
                     const OptionMoves& moves);

}  // namespace ogive::data
