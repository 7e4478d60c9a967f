#include "ogive/data/store/learners/delete_learner.hpp"

#include "ogive/data/store/access/access.hpp"
#include "ogive/data/store/foreign_keys.hpp"
#include "ogive/data/store/marks/first_answers.hpp"

namespace ogive::data {

std::map<std::string, std::int64_t> delete_learner(Database& database, RowId learner) {
  count_first_answers_of(database, learner, -1);
  hand_over_learner_tokens(database, learner);
  return delete_with_dependents(database, "learners", learner);
}

}  // namespace ogive::data
