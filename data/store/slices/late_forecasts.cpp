#include "ogive/data/store/slices/late_forecasts.hpp"

#include "ogive/data/store/query.hpp"

namespace ogive::data {

RowId newest_forecast(Database& database) {
  return select_value<RowId>(database, "SELECT max(id) FROM forecasts").value_or(0);
}

bool awaits_forecast(Database& database, const Learner& learner, RowId newest) {
  return select_value<int>(database,
                           "SELECT 1 FROM learners WHERE id = ?1 AND name = ?2 "
                           "AND NOT EXISTS (SELECT 1 FROM forecasts WHERE learner_id = ?1 AND id > ?3)",
                           learner.row, learner.name, newest)
      .has_value();
}

}  // namespace ogive::data
