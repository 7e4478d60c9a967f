#include "ogive/data/banks/parts/plain_shapes.hpp"

#include <algorithm>

namespace ogive::data {

std::optional<PlainPicks> plain_picks(const Item& item) {
  PlainPicks picks;
  for (const Part& part : item.parts) {
    if (part.kind != PartKind::pick || part.choices != item.parts[0].choices || part.match_case ||
        part.accepted.size() != 1 || part.accepted[0] != Accepted{.answer = part.accepted[0].answer}) {
      return std::nullopt;
    }
    picks.right.push_back(part.choices.at(static_cast<std::size_t>(part.accepted[0].answer.front() - 'A')));
  }
  std::ranges::copy_if(item.parts.at(0).choices, std::back_inserter(picks.others),
                       [&](const Text& choice) { return std::ranges::count(picks.right, choice) == 0; });
  return picks;
}

}  // namespace ogive::data
