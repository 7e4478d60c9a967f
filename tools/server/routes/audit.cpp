#include "ogive/tools/json/audit.hpp"

#include "ogive/tools/server/routes/call.hpp"
#include "ogive/tools/server/routes/routes.hpp"

namespace ogive::tools {
namespace {

HttpResponse post_item_report(const Call& call) {
  const Fields body = call.body({"item", "comment"});
  const std::string item = body.required_text("item");
  const bool changed =
      engine::report_item(call.exam(), item, call.path.at("learner"), body.text("comment").value_or(""));
  return json_response(item_reported_json(item, changed));
}

HttpResponse get_audit(const Call& call) {
  const Fields query = call.query({"limit", "offset", "dismissed"});
  const Page page(query);
  const engine::Audit audit =
      engine::audit_bank(call.exam(), {.include_dismissed = query.boolean("dismissed").value_or(false)});
  Json json = page.of(audit.entries, audit_entry_json);
  json.update({{"items", audit.items}, {"gaps", audit.gaps}, {"notes", audit.notes}});
  return json_response(json);
}

engine::FixResult apply_fix(const engine::Exam& exam, const std::string& item, const Fields& body) {
  const std::string action = body.required_word(
      "action", {"set_key", "undo_key", "retire", "restore", "variants", "separate", "dismiss", "reopen"});
  if (action == "set_key") {
    return engine::set_key(exam, item, *body.with("key").letters("key"));
  }
  if (action == "undo_key") {
    return engine::undo_key_change(exam, item);
  }
  if (action == "retire") {
    return engine::retire_item(exam, item);
  }
  if (action == "restore") {
    return engine::restore_item(exam, item);
  }
  if (action == "variants") {
    return engine::mark_variants(exam, item, body.required_text("other_item"));
  }
  if (action == "separate") {
    return engine::unmark_variant(exam, item);
  }
  if (action == "dismiss") {
    return engine::dismiss_flag(exam, item, body.required_text("flag"));
  }
  return engine::reopen_flag(exam, item, body.required_text("flag"));
}

HttpResponse post_fix(const Call& call) {
  return json_response(
      fix_json(apply_fix(call.exam(), call.path.at("item"), call.body({"action", "key", "other_item", "flag"}))));
}

HttpResponse get_bank_report(const Call& call) { return report_response(engine::bank_report(call.exam())); }

}  // namespace

std::vector<Route> audit_routes() {
  return {
      {"POST", "/v1/exams/{exam}/learners/{learner}/item-reports", Access::learner, Lane::write, post_item_report},
      {"GET", "/v1/exams/{exam}/audit", Access::owner, Lane::analysis, get_audit},
      {"POST", "/v1/exams/{exam}/items/{item}/fixes", Access::owner, Lane::write, post_fix},
      {"GET", "/v1/exams/{exam}/reports/bank", Access::owner, Lane::analysis, get_bank_report},
  };
}

}  // namespace ogive::tools
