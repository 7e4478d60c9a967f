#include "ogive/engine/exam/kept_back.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ogive/engine/exam/selection/merit.hpp"

namespace ogive::engine {

double kept_back_share(const ItemPool& pool) {
  constexpr double kMocks = 2.0;
  constexpr double kMostByDefault = 0.25;
  const data::Blueprint& blueprint = pool.bank().blueprint;
  double capacity = 0.0;
  for (const PoolDomain& domain : pool.domains) {
    capacity += domain.share > 0.0 ? domain.capacity : 0;
  }
  const double needed = kMocks * blueprint.questions.value_or(data::Blueprint::kAssumedQuestions);
  return blueprint.kept_back.value_or(capacity < needed ? 0.0 : std::min(kMostByDefault, needed / capacity));
}

std::vector<data::ItemIndex> kept_back_from(const ItemPool& pool, std::uint64_t learner, const Standing& standing) {
  constexpr double kPastEveryLot = 2.0;
  const double share = kept_back_share(pool);
  std::vector<data::ItemIndex> kept;
  for (const PoolDomain& domain : pool.domains) {
    std::vector<std::pair<double, data::ItemIndex>> by_lot;
    for (const data::ItemIndex item : domain.items) {
      if (domain.share > 0.0 && !pool.items[item].held) {
        const std::vector<data::ItemIndex>& passage = pool.passages.items[pool.passages.of_item[item]];
        const data::ItemIndex drawn_as = passage.empty() ? pool.items[item].group : passage.front();
        by_lot.emplace_back(standing.has_met(item) ? kPastEveryLot : lot(~learner, drawn_as), item);
      }
    }
    const auto count = std::min(std::lround(share * static_cast<double>(by_lot.size())), std::ssize(by_lot) - 1);
    if (count > 0) {
      std::ranges::nth_element(by_lot, by_lot.begin() + count);
      for (const auto& [drawn, item] : by_lot) {
        if (drawn < by_lot[static_cast<std::size_t>(count)].first) {
          kept.push_back(item);
        }
      }
    }
  }
  return kept;
}

}  // namespace ogive::engine
