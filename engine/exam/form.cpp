#include "ogive/engine/exam/form.hpp"

#include <cmath>

namespace ogive::engine {

namespace {

/// How much more often the population gets it right than a typical question of its domain.
double surplus_right(const ItemPool& pool, data::ItemIndex item) {
  return pool.items[item].share_right - pool.domains[pool.items[item].domain].typical_share_right;
}

Objective typical_constrained_form(const ItemPool& pool, int length) {
  const auto share_right = [&pool](data::ItemIndex item) -> double { return pool.items[item].share_right; };
  return {.merit = [&pool](const Progress& progress) -> Merit {
            return {.of = [&pool, seed = progress.seed](data::ItemIndex item) { return form_lot(pool, seed, item); }};
          },
          .form_balances =
              [&pool, share_right, length] {
                // In questions right. It gives way to the exposure cap and to questions that the learner has not seen.
                return std::vector<Balance>{{.weight = share_right,
                                             .target = length * pool.real_exam().typical(share_right),
                                             .leeway = 0.1,
                                             .cost = 3.0}};
              }};
}

}  // namespace

double form_lot(const ItemPool& pool, std::uint64_t seed, data::ItemIndex item) {
  const std::uint32_t passage = pool.passages.of_item[item];
  return passage == 0 ? lot(seed, item) : 0.9 * lot(~seed, passage) + 0.1 * lot(seed, item);
}

Objective typical_form(const ItemPool& pool, int length) {
  if (pool.has_constraints()) {
    return typical_constrained_form(pool, length);
  }
  constexpr double kFinalLeeway = 0.03;  // In questions right.
  constexpr double kLeewayPerQuestion = 0.08;
  return {.merit = [&pool, length](const Progress& progress) -> Merit {
    double surplus = 0.0;
    for (const data::ItemIndex item : progress.scored) {
      surplus += surplus_right(pool, item);
    }
    const double leeway =
        kFinalLeeway + kLeewayPerQuestion * static_cast<double>(length - std::ssize(progress.scored) - 1);
    return {.of = [&pool, surplus, leeway, seed = progress.seed](data::ItemIndex item) {
      const double gap = std::abs(surplus + surplus_right(pool, item));
      return gap <= leeway ? lot(seed, item) : -gap;
    }};
  }};
}

}  // namespace ogive::engine
