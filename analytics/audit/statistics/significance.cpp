#include "ogive/analytics/audit/statistics/significance.hpp"

#include <algorithm>

#include <boost/math/special_functions/gamma.hpp>

namespace ogive::analytics::audit {

double chi_square_tail(double statistic, double degrees_of_freedom) {
  return statistic > 0.0 ? boost::math::gamma_q(degrees_of_freedom / 2.0, std::min(statistic, 1e9) / 2.0) : 1.0;
}

double discovery_threshold(std::vector<double> p_values, double rate) {
  std::ranges::sort(p_values);
  for (std::size_t rank = p_values.size(); rank > 0; --rank) {
    if (p_values[rank - 1] <= rate * static_cast<double>(rank) / static_cast<double>(p_values.size())) {
      return p_values[rank - 1];
    }
  }
  return -1.0;
}

double median(std::vector<double> values) {
  if (values.empty()) {
    return 0.0;
  }
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2.0;
}

}  // namespace ogive::analytics::audit
