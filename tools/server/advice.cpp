#include "ogive/tools/server/advice.hpp"

namespace ogive::tools {

std::string_view http_advice(data::Remedy remedy) {
  using enum data::Remedy;
  switch (remedy) {
    case import_questions:
      return "Upload questions first.";
    case name_date_order:
      return "Say which comes first, and upload the file again.";
    case calibrate:
      return "The exam's owner must calibrate it first.";
    case audit:
      return "The fix list gives the evidence.";
    case compact:
      return "Compacting the database erases them.";
    default:
      return {};
  }
}

std::string_view http_hint(data::Remedy remedy) {
  using enum data::Remedy;
  switch (remedy) {
    case import_questions:
      return "Start with POST /v1/exams/{exam}/imports?kind=questions.";
    case skip_bad_rows:
      return "Add skip_bad_rows=true to the query for that.";
    case name_encoding:
      return "Add encoding=NAME to the query for that.";
    case name_date_order:
      return "Add dates=day-first or dates=month-first to the query.";
    case prefix_item_ids:
      return "Add item_prefix=TEXT to the query for that.";
    case rehearse_import:
      return "An upload with dry_run=true shows this before anything is stored.";
    case calibrate:
      return "The owner can do that with POST /v1/exams/{exam}/calibrations.";
    case list_calibrations:
      return "GET /v1/exams/{exam}/calibrations lists them.";
    case list_items:
      return "The owner can list them with GET /v1/exams/{exam}/items.";
    case list_tokens:
      return "GET /v1/tokens lists their ids.";
    case list_suspects:
      return "GET /v1/exams/{exam}/suspects lists them.";
    case audit:
      return "GET /v1/exams/{exam}/audit gives the evidence.";
    case start_database:
    case open_as_database:
    case choose_exam:
    case recalibrate_in_old_unit:
    case compact:
    case none:
      break;
  }
  return {};
}

}  // namespace ogive::tools
