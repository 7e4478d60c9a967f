#include "ogive/data/store/marks/answer_counts.hpp"

#include "ogive/data/store/query.hpp"

namespace ogive::data {

std::vector<std::pair<std::string, std::int64_t>> count_answers(Database& database, const Bank& bank, ItemIndex item) {
  std::vector<std::pair<std::string, std::int64_t>> counts;
  Query query(
      database,
      "SELECT answer, count(*) FROM shown_responses WHERE learner_id IN (SELECT id FROM learners WHERE exam_id = ? "
      "AND NOT guest) "
      "AND item_id = ? AND answer IS NOT NULL AND superseded_outcome IS NULL GROUP BY answer",
      bank.exam(), bank.row_of(item));
  while (query.next()) {
    auto& [answer, count] = counts.emplace_back();
    query.read(answer, count);
  }
  return counts;
}

}  // namespace ogive::data
