#pragma once

#include <vector>

namespace ogive::analytics::audit {

[[nodiscard]] double chi_square_tail(double statistic, double degrees_of_freedom);

/// The largest p-value that counts as a discovery at this false discovery rate, or -1 if none does (Benjamini &
/// Hochberg 1995).
[[nodiscard]] double discovery_threshold(std::vector<double> p_values, double rate);

/// Zero for no values.
[[nodiscard]] double median(std::vector<double> values);

}  // namespace ogive::analytics::audit
