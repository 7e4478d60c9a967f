#include "ogive/engine/exam/form.hpp"

#include <cmath>

namespace ogive::engine {

namespace {

/// How much more often the population gets it right than a typical question of its domain.
double surplus_right(const ItemPool& pool, data::ItemIndex item) {
  return pool.items[item].share_right - pool.domains[pool.items[item].domain].typical_share_right;
}

}  // namespace

Objective typical_form(const ItemPool& pool, int length) {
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
