#include "ogive/tools/python/core/advice.hpp"

namespace ogive::python {

std::string_view advice(data::Remedy remedy) {
  using enum data::Remedy;
  switch (remedy) {
    case start_database:
      return "To start one, pass create=True.";
    case open_as_database:
      return "To open an ogive database, give it to ogive.Workspace().";
    case choose_exam:
      return "Choose one with Workspace(..., exam=NAME).";
    case import_questions:
      return "Start with import_questions().";
    case skip_bad_rows:
      return "Pass skip_bad_rows=True for that.";
    case name_encoding:
      return "Pass encoding=NAME.";
    case name_date_order:
      return R"(Pass dates="day-first" or dates="month-first".)";
    case prefix_item_ids:
      return "Pass item_prefix=TEXT.";
    case rehearse_import:
      return "dry_run=True shows this before anything is stored.";
    case calibrate:
      return "Call calibrate() first.";
    case recalibrate_in_old_unit:
      return R"(Call calibration_activate(NUMBER), then calibrate(model="1pl").)";
    case list_calibrations:
      return "calibration_list() shows them.";
    case list_items:
      return "See items().";
    case list_tokens:
      return "token_list() shows their ids.";
    case compact:
      return "Call compact() to erase them.";
    case audit:
      return "Call audit() to decide.";
    case list_suspects:
      return "suspects() lists them.";
    case none:
      break;
  }
  return {};
}

}  // namespace ogive::python
