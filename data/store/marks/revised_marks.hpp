#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Where each part went, by its old position; empty if they cannot be followed. A part that is found nowhere was edited
/// where it stands, and the places of an order never move.
[[nodiscard]] std::optional<std::vector<std::size_t>> moves_of_parts(const Item& before, const Item& after);

/// Keeps the meaning of a stored item's responses, before `revised` takes its place. Typed answers follow their parts
/// to new positions. If the parts cannot be followed, each response keeps what it earns now and loses its answer. Part
/// marks without an answer keep their share of the top score.
void carry_marks_over(Database& database, const Bank& bank, ItemIndex item, const Item& revised);

/// A pick is stored as its choice's text. Before `revised` is saved, this gives stored picks the new text of a choice
/// that was only reworded.
void rename_picks(Database& database, const Bank& bank, ItemIndex item, const Item& revised);

}  // namespace ogive::data
