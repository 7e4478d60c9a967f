#include "ogive/engine/files/next_items.hpp"

#include "ogive/engine/exam/selection/rules.hpp"
#include "ogive/engine/files/marked_log.hpp"
#include "ogive/engine/files/parameter_rows.hpp"
#include "ogive/irt/parallel.hpp"
#include "ogive/irt/random.hpp"

namespace ogive::engine {

std::vector<NextItem> next_items(std::span<const data::ParameterRow> parameters, const data::ResponseLog& log,
                                 data::SelectionRule rule, std::uint64_t seed) {
  const irt::Responses responses = first_attempts_on(parameters, log);
  const irt::OutcomeTable curves(known_items(parameters), {}, kSelectionParts);
  std::vector<NextItem> picks(log.learners.size());
  irt::parallel_for(picks.size(), [&](std::size_t learner) {
    picks[learner].learner = log.learners[learner];
    if (const auto item = next_item(curves, responses.of(learner), rule, irt::Random(seed, learner)())) {
      picks[learner].item = parameters[*item].item;
    }
  });
  return picks;
}

}  // namespace ogive::engine
