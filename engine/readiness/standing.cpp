#include "ogive/engine/readiness/standing.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "ogive/analytics/readiness/topics.hpp"

namespace ogive::engine {

Standing standing_of(const analytics::Belief& belief, const analytics::CountedAnswers& counted) {
  const analytics::ExamDesign& design = belief.model().design();
  const double overall = belief.overall_level().mean;
  std::vector<double> leads(design.domains.size());
  for (std::size_t domain = 0; domain < leads.size(); ++domain) {
    leads[domain] = belief.level(domain).mean - overall;
  }
  const auto lead = [&design, leads = std::move(leads),
                     topics = analytics::estimate_topics(belief.model(), counted)](data::ItemIndex index) {
    const analytics::ExamItem& item = design.items[index];
    const auto offset = [&](std::uint32_t topic) { return topics[topic].offset.mean; };
    return leads[item.domain] + (item.topics.empty() ? 0.0 : offset(std::ranges::min(item.topics, {}, offset)));
  };
  return {.ability = belief.ability(), .lead = lead};
}

}  // namespace ogive::engine
