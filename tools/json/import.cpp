#include "ogive/tools/json/import.hpp"

namespace ogive::tools {
namespace {

Json problem_json(const data::Problem& problem) {
  return {{"file", problem.place.file},
          {"line", problem.place.line == 0 ? Json(nullptr) : Json(problem.place.line)},
          {"reason", problem.reason}};
}

Json layout_json(const data::FileLayout& layout) {
  return {{"file", layout.file},
          {"format", layout.format},
          {"columns", json_array(layout.columns, [](const data::ColumnUse& column) {
             return Json{{"header", column.header}, {"meaning", or_null(column.meaning)}};
           })}};
}

}  // namespace

Json import_json(const engine::ImportResult& result) {
  return {{"added", result.added},
          {"updated", result.updated},
          {"unchanged", result.unchanged},
          {"skipped", json_array(result.skipped, problem_json)},
          {"skipped_count", result.skipped_count},
          {"warnings", json_array(result.warnings, problem_json)},
          {"files", json_array(result.files, layout_json)}};
}

}  // namespace ogive::tools
