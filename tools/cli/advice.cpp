#include "ogive/tools/cli/advice.hpp"

namespace ogive::tools {

std::string_view command_line_advice(data::Remedy remedy) {
  using enum data::Remedy;
  switch (remedy) {
    case start_database:
      return "Start one with `ogive import questions FILE`, or try `ogive demo`.";
    case open_as_database:
      return "To open an ogive database, name it with --db.";
    case choose_exam:
      return "Choose one with --exam.";
    case import_questions:
      return "Start with `ogive import questions FILE`.";
    case skip_bad_rows:
      return "Add --skip-bad-rows for that.";
    case name_encoding:
      return "Use --encoding NAME.";
    case name_date_order:
      return "Add --dates day-first or --dates month-first.";
    case prefix_item_ids:
      return "Use --item-prefix TEXT.";
    case rehearse_import:
      return "--dry-run shows this before anything is stored.";
    case calibrate:
      return "Run `ogive calibrate` first.";
    case recalibrate_in_old_unit:
      return "Run `ogive calibration activate NUMBER`, then `ogive calibrate --model 1pl`.";
    case list_calibrations:
      return "`ogive calibration list` shows them.";
    case list_items:
      return "See `ogive items`.";
    case list_tokens:
      return "`ogive token list` shows their ids.";
    case compact:
      return "Run `ogive compact` to erase them.";
    case audit:
      return "Run `ogive audit` to decide.";
    case list_suspects:
      return "`ogive suspects` lists them.";
    case none:
      break;
  }
  return {};
}

}  // namespace ogive::tools
