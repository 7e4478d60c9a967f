#include "ogive/tools/json/audit.hpp"

#include "ogive/tools/json/item_parts.hpp"
#include "ogive/tools/json/markup.hpp"

namespace ogive::tools {
namespace {

Json item_report_json(const data::ItemReport& report) {
  return {{"learner", report.learner},
          {"comment", or_null(report.comment)},
          {"reported_at", data::format_time(report.reported_at)}};
}

Json key_change_json(const data::KeyChange& change) {
  return {{"old_key", change.old_key.labels()},
          {"new_key", change.new_key.labels()},
          {"changed_at", data::format_time(change.changed_at)},
          {"undone_at", time_or_null(change.undone_at)}};
}

}  // namespace

Json audit_entry_json(const engine::AuditEntry& entry) {
  Json json{{"item", entry.item.id},
            {"flag", name_of(entry.flag)},
            {"severity", name_of(entry.severity)},
            {"title", title_of(entry.flag)},
            {"message", entry.message},
            {"advice", entry.advice},
            {"text", or_null(entry.item.text.source)},
            {"status", name_of(entry.item.status)},
            {"key", entry.item.key.labels()},
            {"suggested_key", entry.suggested_key.empty() ? Json() : Json(entry.suggested_key.labels())},
            {"flagged_options", entry.options.labels()},
            {"other_item", or_null(entry.other_item)},
            {"probability", or_null(entry.probability)},
            {"effect", or_null(entry.effect)},
            {"reports", json_array(entry.reports, item_report_json)},
            {"dismissed", entry.dismissed},
            {"part", entry.part ? Json(*entry.part + 1) : Json()},
            {"suggested_answer", or_null(entry.suggested_answer)}};
  add_markup(json, "text", entry.item.text.format);
  return json;
}

Json fix_json(const engine::FixResult& result) {
  return {{"item", result.item.id},
          {"changed", result.changed},
          {"change", or_null(result.change)},
          {"key", result.item.key.labels()},
          {"status", name_of(result.item.status)},
          {"variant_group", or_null(result.item.variant_group)},
          {"key_changes", json_array(result.key_changes, key_change_json)},
          {"parts", owners_parts_json(result.item)}};
}

}  // namespace ogive::tools
