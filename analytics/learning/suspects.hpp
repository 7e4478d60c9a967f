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

enum class Proof {
  convincing,  // Of those named, false alarms of each kind are expected to be at most one in ten.
  slight,      // Dishonesty merely explains the answers better.
};

struct Screening {
  const irt::Responses& first_attempts;
  std::span<const std::size_t> too_fast;      // By learner: first attempts that were left out for that reason.
  std::span<const irt::ItemPosterior> items;  // By item, like the next.
  std::span<const double> blind_chances;      // Of a right answer from a random click.
  irt::Normal population;
  Proof proof = Proof::convincing;
};

/// In the order of the learners. Each is weighed as an honest learner against a random clicker and a copier.
[[nodiscard]] std::vector<Suspect> find_suspects(const Screening& log);

}  // namespace ogive::analytics
