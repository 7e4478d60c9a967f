#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "ogive/irt/distributions.hpp"
#include "ogive/irt/model.hpp"
#include "ogive/irt/responses.hpp"

namespace ogive::analytics {

enum class Suspicion { random_clicking, copied_keys, impossible_speed };

/// The enumerator's name.
[[nodiscard]] std::string_view name_of(Suspicion suspicion);

/// A learner whose answers are unlikely to be honest attempts.
struct Suspect {
  std::size_t learner = 0;
  Suspicion reason = Suspicion::random_clicking;
  std::size_t answers = 0;  // First attempts that took long enough,
  std::size_t right = 0;
  std::size_t too_fast = 0;  // and those that did not.
};

inline constexpr double kSureOfSuspect = 0.8;

struct Screening {
  const irt::Responses& first_attempts;
  std::span<const std::size_t> too_fast;      // By learner: first attempts that were left out for that reason.
  std::span<const irt::ItemPosterior> items;  // By item, like the next.
  std::span<const double> blind_chances;      // Of a right answer from a random click.
  irt::Normal population;
  double least_chance = kSureOfSuspect;  // Of being a clicker or a copier.
};

/// In the order of the learners. Each is weighed as an honest learner, a random clicker and a copier, and how common
/// the last two are is learned from the log.
[[nodiscard]] std::vector<Suspect> find_suspects(const Screening& log);

}  // namespace ogive::analytics
