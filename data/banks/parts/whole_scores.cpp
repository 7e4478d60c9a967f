#include "ogive/data/banks/parts/whole_scores.hpp"

#include <algorithm>
#include <cmath>

#include "ogive/data/records/marking.hpp"

namespace ogive::data {
namespace {

/// Makes each weight its share of the part's best, and the least worth 1. Returns the sum of the worths, which is
/// infinite if a part is worth nothing.
double make_relative(std::vector<DraftPart>& parts) {
  const double least = std::ranges::min_element(parts, {}, &DraftPart::worth)->worth;
  double total = 0.0;
  for (DraftPart& part : parts) {
    double best = 0.0;
    for (const DraftAnswer& answer : part.answers) {
      best = std::max(best, answer.weight);
    }
    for (DraftAnswer& answer : part.answers) {
      answer.weight = answer.weight > 0 ? answer.weight / best : 0.0;
    }
    part.worth = least > 0 && std::isfinite(part.worth) ? part.worth / least : INFINITY;
    total += part.worth;
  }
  return total;
}

bool are_whole_in(double steps, const std::vector<DraftPart>& parts) {
  constexpr double kSlack = 0.007;  // 66% and 67% both mean two thirds.
  return std::ranges::all_of(parts, [&](const DraftPart& part) {
    return std::ranges::all_of(part.answers, [&](const DraftAnswer& answer) {
      const double score = answer.weight * part.worth * steps;
      return std::abs(score - std::round(score)) <= kSlack * steps;
    });
  });
}

/// How many marks a part of worth 1 earns; 0 if no small number will do.
double exact_steps(const std::vector<DraftPart>& parts, double total) {
  for (const double steps : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 20}) {
    if (total * steps <= kHighestScore && are_whole_in(steps, parts)) {
      return steps;
    }
  }
  return 0.0;
}

}  // namespace

void make_scores_whole(PartsDraft& draft) {
  constexpr double kHeaviest = 1e6;
  for (DraftPart& part : draft.parts) {
    for (DraftAnswer& answer : part.answers) {
      answer.weight = answer.weight > 0 ? std::min(answer.weight, kHeaviest) : 0.0;
    }
  }
  if (draft.weights_are_scores || draft.parts.empty()) {
    return;
  }
  const double total = make_relative(draft.parts);
  double steps = exact_steps(draft.parts, total);
  if (steps == 0) {
    constexpr double kRoom = kHighestScore - kMostParts / 2.0;  // Each part may be rounded up by a half.
    const bool evens_out = total > kRoom / 3;
    for (DraftPart& part : draft.parts) {
      part.worth = evens_out ? 1.0 : part.worth;
    }
    const double sum = evens_out ? static_cast<double>(draft.parts.size()) : total;
    steps = exact_steps(draft.parts, sum);
    steps = steps > 0 ? steps : std::min(10.0, std::floor(kRoom / sum));
    draft.warnings.emplace_back(evens_out ? "weighs its parts very unequally; here they count alike."
                                          : "has part marks that fit no small whole numbers, so they were rounded.");
  }
  for (DraftPart& part : draft.parts) {
    const double top = std::round(part.worth * steps);
    for (DraftAnswer& answer : part.answers) {
      const bool is_partial = answer.weight > 0 && answer.weight < 1;
      answer.weight =
          is_partial ? std::max(1.0, std::min(std::round(answer.weight * top), top - 1)) : answer.weight * top;
    }
  }
}

}  // namespace ogive::data
