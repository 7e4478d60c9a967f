#pragma once

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/session.hpp"
#include "ogive/engine/exam/options.hpp"

namespace ogive::engine {

inline constexpr int kLongestSession = 5'000;
inline constexpr auto kFormIsMock = "a form is sat as a mock, so it takes no other mode";

[[nodiscard]] bool limits_practice(const SessionOptions& options);

/// Throws Error::invalid for a value out of range, or options that contradict each other.
void check_options(const SessionOptions& options);

/// Checks the options and fills in the defaults.
[[nodiscard]] data::SessionRules resolve_rules(const SessionOptions& options, const data::Bank& bank);

}  // namespace ogive::engine
