#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "ogive/data/records/session_terms.hpp"
#include "ogive/engine/exam/exposure.hpp"
#include "ogive/engine/exam/pool.hpp"
#include "ogive/irt/outcomes/posterior.hpp"

namespace ogive::engine {

/// When a session has asked enough. Lengths count scored questions.
struct Stopping {
  int min_length = 1;
  int max_length = 1;
  std::optional<double> precision;                                          // The standard error to reach.
  std::optional<double> confidence;                                         // How sure pass or fail must be.
  std::function<double(std::span<const irt::Response>)> chance_of_passing;  // From these answers; for `confidence`.

  /// Why a session that has asked `scored` questions ends now, if it does.
  [[nodiscard]] std::optional<data::StopReason> reason(int scored, const ItemPool& pool,
                                                       const irt::Posterior& ability) const;
};

/// How a session follows a blueprint that has constraints.
struct Shadowing {
  std::vector<data::ItemIndex> planned;  // The last shadow test; empty at the start.
  bool all_kinds = true;
  double seconds = 1.0;  // For the solver at each step.
};

/// What a session must keep to. Variants or enemies are never both asked, and a passage's questions follow each other.
struct Constraints {
  Stopping stopping;
  int pilots = 0;
  std::vector<double> shares;  // Of the pool's domains.
  bool shares_bind = false;    // Otherwise they give way to a question that the learner has seen less often.
  std::vector<data::ItemIndex> barred;
  bool allows_held = false;         // Once nothing else is left.
  std::vector<std::uint32_t> wear;  // By item, from earlier meetings; empty for none. The least worn are asked first.
  std::vector<data::ItemIndex> reviews;  // Asked in turn at every other question,
  std::optional<int> opening_reviews;    // or else this many before anything new.
  std::optional<Exposure> exposure;      // Without it no cap applies.
  std::optional<double> max_exposure;    // Empty for the default cap.
  std::optional<Shadowing> shadowing;    // With it, the blueprint's rules take the place of `shares`.
};

}  // namespace ogive::engine
