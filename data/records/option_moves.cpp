#include "ogive/data/records/option_moves.hpp"

namespace ogive::data {

Choice OptionMoves::apply(Choice choice) const {
  Choice moved;
  for (std::size_t option = 0; option < positions.size(); ++option) {
    if (const std::optional<std::size_t>& position = positions[option]; position && choice.contains(option)) {
      moved = moved.with(*position);
    }
  }
  return moved.size() == choice.size() ? moved : Choice();
}

bool OptionMoves::changes_labels() const {
  for (std::size_t option = 0; option < positions.size(); ++option) {
    if (positions[option] != option) {
      return true;
    }
  }
  return false;
}

}  // namespace ogive::data
