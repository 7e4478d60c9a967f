#include "ogive/analytics/audit/finding.hpp"

#include <algorithm>
#include <tuple>

namespace ogive::analytics::audit {

void sort_worst_first(std::vector<Finding>& findings) {
  std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
    return std::tuple(finding.severity, finding.flag, -finding.rank, finding.item);
  });
}

std::string letters_of(OptionSet options) {
  std::string letters;
  for (char letter = 'A'; options != 0; options >>= 1U, ++letter) {
    if ((options & 1U) != 0) {
      letters += letter;
    }
  }
  return letters;
}

}  // namespace ogive::analytics::audit
