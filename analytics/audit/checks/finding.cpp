#include "ogive/analytics/audit/checks/finding.hpp"

#include <algorithm>
#include <tuple>

namespace ogive::analytics::audit {

void sort_worst_first(std::vector<Finding>& findings) {
  std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
    return std::tuple(finding.severity, finding.flag, -finding.rank, finding.index);
  });
}

}  // namespace ogive::analytics::audit
