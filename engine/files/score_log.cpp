#include "ogive/engine/files/score_log.hpp"

#include "ogive/data/tables/csv_writer.hpp"
#include "ogive/engine/files/marked_log.hpp"
#include "ogive/engine/files/parameter_rows.hpp"
#include "ogive/irt/parallel.hpp"

namespace ogive::engine {

std::vector<LearnerScore> score_log(std::span<const data::ParameterRow> parameters, const data::ResponseLog& log,
                                    irt::ScoringMethod method, const irt::Normal& prior) {
  const std::vector<irt::ItemPosterior> items = known_items(parameters);
  const irt::Responses responses = first_attempts_on(parameters, log);
  std::vector<LearnerScore> scores(log.learners.size());
  irt::parallel_for(scores.size(), [&](std::size_t learner) {
    scores[learner] = {.learner = log.learners[learner],
                       .answers = responses.of(learner).size(),
                       .estimate = irt::estimate_ability(items, responses.of(learner), method, prior)};
  });
  return scores;
}

std::string scores_csv(std::span<const LearnerScore> scores) {
  std::string csv = "learner,answers,ability,ability_se\n";
  for (const auto& [learner, answers, estimate] : scores) {
    data::append_csv_row(csv, {learner, std::to_string(answers), estimate ? data::csv_number(estimate->ability) : "",
                               estimate ? data::csv_number(estimate->se) : ""});
  }
  return csv;
}

}  // namespace ogive::engine
