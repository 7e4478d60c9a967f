#include "ogive/data/store/bank/labels.hpp"

#include "ogive/data/store/query.hpp"

namespace ogive::data {

std::vector<ItemLabels> load_item_labels(Database& database, RowId exam) {
  std::vector<ItemLabels> labels;
  Query query(
      database,
      "SELECT items.id, domain, status, difficulty_label, p_correct FROM items "
      "LEFT JOIN item_parameters ON item_id = items.id AND item_parameters.meaning = items.meaning "
      "AND calibration_id = (SELECT calibrations.id FROM exams "
      "JOIN calibrations ON calibrations.exam_id = exams.id AND number = active_calibration WHERE exams.id = ?1) "
      "WHERE items.exam_id = ?1 ORDER BY items.id",
      exam);
  while (query.next()) {
    ItemLabels& item = labels.emplace_back();
    query.read(item.row, item.domain, item.status, item.difficulty_label, item.share_right);
  }
  return labels;
}

std::map<std::string, std::vector<RowId>> load_items_by_topic(Database& database, RowId exam) {
  std::map<std::string, std::vector<RowId>> items;
  Query query(database,
              "SELECT DISTINCT topic, item_id FROM items JOIN topics ON item_id = id WHERE exam_id = ? ORDER BY id",
              exam);
  while (query.next()) {
    items[query.get<std::string>(0)].push_back(query.get<RowId>(1));
  }
  return items;
}

}  // namespace ogive::data
