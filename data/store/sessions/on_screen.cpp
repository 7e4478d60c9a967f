#include "ogive/data/store/sessions/on_screen.hpp"

#include <algorithm>

#include "ogive/data/store/changes/versions.hpp"
#include "ogive/data/store/marks/revised_marks.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

/// A session's order of the options makes up for their moves, but not for one that comes or goes.
bool keeps_every_option(const Item& before, const Item& after, const OptionMoves& moves) {
  return before.options.size() == after.options.size() &&
         std::ranges::all_of(moves.positions, [](const auto& position) { return position.has_value(); });
}

/// No order is stored for a part's choices: it follows from their texts.
bool shows_parts_alike(const Item& before, const Item& after) {
  const bool is_always_shuffled = before.kind == QuestionKind::ordering || before.kind == QuestionKind::matching;
  const auto shows_choices_alike = [&](const Part& was, const Part& is) {
    if (is_always_shuffled) {
      return std::ranges::is_permutation(was.choices, is.choices);
    }
    return was.choices == is.choices && (was.choices.empty() || (before.keeps_order == after.keeps_order &&
                                                                 was.prompt.empty() == is.prompt.empty()));
  };
  const auto moves = moves_of_parts(before, after);
  return before.kind == after.kind && moves && std::ranges::is_sorted(*moves) &&
         std::ranges::equal(before.parts, after.parts, shows_choices_alike);
}

}  // namespace

void keep_on_screens(Database& database, const Bank& bank, ItemIndex item, const Item& revised,
                     const OptionMoves& moves) {
  const Item& stored = bank[item];
  if (stored.is_bare() || (keeps_every_option(stored, revised, moves) && shows_parts_alike(stored, revised))) {
    return;
  }
  execute(database,
          "UPDATE session_items SET superseded = 1, version = ?, earlier = NULL WHERE item_id = ? AND shown "
          "AND NOT superseded AND session_id IN (SELECT id FROM sessions WHERE finished_at IS NULL) "
          "AND (correct IS NULL OR (SELECT mode FROM sessions WHERE id = session_id) = 'mock')",
          present_version(database, bank.row_of(item)), bank.row_of(item));
}

}  // namespace ogive::data
