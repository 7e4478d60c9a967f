#include "ogive/tools/operations/catalogue.hpp"

#include "ogive/analytics/audit/checks/flag.hpp"
#include "ogive/tools/operations/items.hpp"

namespace ogive::tools {

Json ListItemFilters::to_json(const engine::FilterChoices& choices) {
  const auto count_json = [](const auto& entry) { return Json{{"name", entry.first}, {"items", entry.second}}; };
  const auto flag_json = [](const auto& words) { return Json{{"flag", words.name}, {"title", words.title}}; };
  return {{"domains", json_array(choices.domains, count_json)},
          {"topics", json_array(choices.topics, count_json)},
          {"flags", json_array(analytics::kAuditFlags, flag_json)}};
}

Fields ChangeItems::fields() {
  engine::ItemSelection& selection = change.selection;
  return Fields{required({"action", enum_into<engine::BulkAction>(change.action, kActions)}),
                {"name", into(change.name), "NAME", "The topic for tag and untag, or the domain for move"},
                {"items", into(selection.ids), "IDS", "The questions' ids"}} +
         item_filter_fields(selection.filter) +
         Fields{{"all", into(selection.all), "", "Every question in the bank"},
                {"expected", into(selection.expected), "N", "Change nothing unless exactly N questions are selected"},
                {"dry_run", into(change.dry_run), "", "Only say how many questions would change"}};
}

Json ChangeItems::to_json(const engine::BulkResult& result) {
  return {{"selected", result.selected},
          {"changed", result.changed},
          {"change", or_null(result.change)},
          {"summary", result.summary},
          {"warnings", result.warnings}};
}

}  // namespace ogive::tools
