#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/option_moves.hpp"
#include "ogive/data/store/changes/change_list.hpp"

// Stored answers are rewritten when a question's options or parts move. Each row then keeps what it held before.

namespace ogive::data {

/// The items' rows, as a query takes a list of them.
[[nodiscard]] std::vector<double> row_list(const Bank& bank, std::span<const ItemIndex> items);

/// Comes before any rewriting of these items' answers or marks. Reads the exam's whole log.
void keep_answers(Database& database, const Bank& bank, std::span<const ItemIndex> items);
/// The same before their options move, which it notes too.
void keep_answers(Database& database, const Bank& bank, const std::map<ItemIndex, OptionMoves>& moves);

/// The same for one response, which is named by its place among the learner's. Outside a change it does nothing.
void keep_answer(Database& database, RowId learner, std::size_t place);

/// Notes only that the open change bears on how the item's answers are read.
void note_answers_changed(Database& database, RowId item);

/// The items whose answers the change bore on, with the moves of their options. These have no positions if none moved.
[[nodiscard]] std::map<ItemIndex, OptionMoves> load_answer_changes(Database& database, const Bank& bank, RowId change);
/// The newest such change after this one that still stands.
[[nodiscard]] std::optional<StoredChange> later_change_to_answers(Database& database, RowId change, RowId item);

/// Gives those items' rows what they held before the change. rebuild_marks must follow.
void restore_answers(Database& database, const Bank& bank, RowId change, std::span<const ItemIndex> items);

}  // namespace ogive::data
