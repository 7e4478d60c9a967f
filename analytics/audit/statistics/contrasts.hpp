#pragma once

#include <optional>
#include <vector>

#include "ogive/analytics/answers/abilities.hpp"

namespace ogive::analytics::audit {

/// How much easier an item is for one side (a group, or later learners) than for equally able learners on the other.
struct Contrast {
  double log_odds = 0.0;  // The Mantel-Haenszel log odds ratio, less the bank's median; negative means harder.
  double se = 0.0;
  double p = 1.0;  // Two-sided, and corrected for the groups or dates that were tried.
  std::size_t responses = 0;
  std::size_t other_responses = 0;
  double share_right = 0.0;
  double matched_share_right = 0.0;  // Of equally able learners on the other side, moved by the bank's median.
  std::uint32_t group = 0;           // For DIF: the side, as in Log::groups.
  std::int64_t since = 0;            // For drift: when the later side begins.

  /// On the scale of ETS, where negative also means harder.
  [[nodiscard]] double delta() const { return 2.35 * log_odds; }
  /// 'A' (negligible), 'B' (moderate) or 'C' (large); Zwick 2012, ETS RR-12-08.
  [[nodiscard]] char ets_class() const;
};

/// Two-by-two tables of side and outcome, one per quarter of a standard deviation of ability (Holland & Thayer 1988).
/// The matching ability includes the item itself, without which groups of unequal ability would seem to differ.
/// A part mark counts as that share of a right answer, which makes the test Mantel's (1963) for scores.
class MatchedTables {
 public:
  /// A negative `count` takes responses out.
  void add(const Observation& observation, bool first_side, int count = 1);

  /// Measured from `baseline` log-odds. Empty unless each side has 25 responses and the two can be compared.
  [[nodiscard]] std::optional<Contrast> contrast(double baseline = 0.0) const;

 private:
  static constexpr std::size_t kStrata = 32;
  struct Stratum {
    std::array<int, 4> cells{};           // First side right, not right; other side right, not right.
    std::array<double, 2> part_credit{};  // By side.
    double partial = 0.0;                 // The sum of credit * (1 - credit).
  };
  std::array<Stratum, kStrata> strata_{};
};

/// By item: the group that differs most surely from all the other groups together.
[[nodiscard]] std::vector<std::optional<Contrast>> contrast_groups(const Log& log, const ObservedLog& observed);

/// By item: its later responses against its earlier ones, at the most telling of five dates.
[[nodiscard]] std::vector<std::optional<Contrast>> contrast_periods(const Log& log, const ObservedLog& observed);

}  // namespace ogive::analytics::audit
