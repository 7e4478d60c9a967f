#include "ogive/irt/outcomes/outcome_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "ogive/irt/item_model.hpp"
#include "ogive/irt/parallel.hpp"
#include "ogive/irt/quadrature.hpp"

namespace ogive::irt {
namespace {

constexpr float kLeastChance = 1e-7F;            // A float cannot come nearer to 1.
constexpr double kLeastLoggedChance = 9.36e-14;  // exp(-30).
constexpr double kLeastInformation = 1e-15;      // Keeps products out of the slow subnormal range.

Curve at_least(double floor, const double* values) {
  Curve curve;
  for (std::size_t node = 0; node < Curve::kNodes; ++node) {
    curve[node] = static_cast<float>(std::max(values[node], floor));
  }
  return curve;
}

bool has_same_curves(const ItemPosterior& one, const ItemPosterior& other) {
  const auto members = [](const ItemPosterior& item) {
    const auto& [slope, intercept, guessing, slope_variance, intercept_variance, covariance, model, shape] = item;
    return std::tie(slope, intercept, guessing, slope_variance, intercept_variance, covariance, model, shape);
  };
  return members(one) == members(other);
}

/// Fills `count` rows from `first` with the `count` before them, unless the table lacks this part.
void repeat_rows(std::vector<Curve>& part, std::size_t first, std::size_t count) {
  if (!part.empty()) {
    std::copy_n(&part[first - count], count, &part[first]);
  }
}

}  // namespace

OutcomeTable::OutcomeTable(std::span<const ItemPosterior> items, const Normal& population, const TableParts& parts)
    : items_(items.begin(), items.end()), population_(population), grid_(normal_grid(population, Curve::kNodes)) {
  for (const ItemPosterior& item : items) {
    first_rows_.push_back(first_rows_.back() + static_cast<std::uint32_t>(model_of(item).outcome_count(item)));
  }
  log_probabilities_.resize(parts.log_probabilities ? first_rows_.back() : 0);
  probabilities_.resize(parts.probabilities ? first_rows_.back() - items.size() : 0);
  information_.resize(parts.information ? items.size() : 0);
  doubt_.resize(parts.doubt ? items.size() : 0);
  constexpr std::size_t kItemsPerTask = 4096;
  // Items that are not calibrated yet are all alike, and come in long runs.
  const auto repeats = [&](std::size_t item) { return item > 0 && has_same_curves(items[item - 1], items[item]); };
  parallel_for(items.size(), kItemsPerTask, [&](std::size_t item) {
    if (!repeats(item)) {
      tabulate(item, parts);
    }
  });
  for (std::size_t item = 0; item < items.size(); ++item) {
    if (repeats(item)) {
      repeat_rows(log_probabilities_, first_row(item), outcome_count(item));
      repeat_rows(probabilities_, first_row(item) - item, outcome_count(item) - 1);
      repeat_rows(information_, item, 1);
      repeat_rows(doubt_, item, 1);
    }
  }
}

void OutcomeTable::tabulate(std::size_t item, const TableParts& parts) {
  std::vector<double> chances(outcome_count(item) * Curve::kNodes);
  std::array<double, Curve::kNodes> information{};
  std::array<double, Curve::kNodes> doubt{};
  model_of(items_[item])
      .curves(items_[item], grid_.nodes,
              {.probabilities = chances,
               .information = parts.information ? information : std::span<double>(),
               .doubt = parts.doubt ? doubt : std::span<double>()});
  for (std::size_t outcome = 0; outcome < outcome_count(item); ++outcome) {
    const std::size_t row = first_row(item) + outcome;
    const double* const chance = &chances[outcome * Curve::kNodes];
    if (parts.log_probabilities) {
      std::ranges::transform(at_least(kLeastLoggedChance, chance).values, log_probabilities_[row].values.begin(),
                             [](float value) { return std::log(value); });
    }
    if (parts.probabilities && outcome > 0) {
      std::ranges::transform(at_least(kLeastChance, chance).values, probabilities_[row - item - 1].values.begin(),
                             [](float value) { return std::min(value, 1.0F - kLeastChance); });
    }
  }
  if (parts.information) {
    information_[item] = at_least(kLeastInformation, information.data());
  }
  if (parts.doubt) {
    doubt_[item] = at_least(0.0, doubt.data());
  }
}

Curve OutcomeTable::probability(std::size_t item, std::size_t outcome) const {
  if (outcome > 0) {
    return probabilities(item)[outcome - 1];
  }
  Curve rest;
  rest.values.fill(1.0F);
  for (const Curve& other : probabilities(item).first(model_of(items_[item]).top_score(items_[item]))) {
    rest.add(other, -1.0F);
  }
  for (float& chance : rest.values) {
    chance = std::max(chance, kLeastChance);
  }
  return rest;
}

Curve OutcomeTable::expected_share(std::size_t item) const {
  const std::size_t top = model_of(items_[item]).top_score(items_[item]);
  Curve share = probabilities(item).front();
  for (std::size_t score = 1; score < top; ++score) {
    share.add(probabilities(item)[score], static_cast<float>(score) / static_cast<float>(top));
  }
  return share;
}

}  // namespace ogive::irt
