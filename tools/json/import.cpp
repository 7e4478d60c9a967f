#include "ogive/tools/json/import.hpp"

#include "ogive/engine/import/question_preview.hpp"
#include "ogive/tools/json/session.hpp"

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

Json shown_question_json(const engine::ShownQuestion& shown) {
  Json json = asked_question_json(shown.question);
  json["answers"] = shown.answers;
  return json;
}

Json reworded_json(const engine::RewordedQuestion& reworded) {
  return {{"file", reworded.place.file},
          {"line", reworded.place.line == 0 ? Json(nullptr) : Json(reworded.place.line)},
          {"item", reworded.stored.question.id},
          {"stored", shown_question_json(reworded.stored)},
          {"given", shown_question_json(reworded.given)},
          {"choice", kRewordings.at(static_cast<std::size_t>(reworded.choice))},
          {"suggested", kRewordings.at(static_cast<std::size_t>(reworded.suggested))}};
}

}  // namespace

Json import_json(const engine::ImportResult& result) {
  Json json{{"added", result.added},
            {"updated", result.updated},
            {"unchanged", result.unchanged},
            {"skipped", json_array(result.skipped, problem_json)},
            {"skipped_count", result.skipped_count},
            {"warnings", json_array(result.warnings, problem_json)},
            {"files", json_array(result.files, layout_json)},
            {"change", or_null(result.change)}};
  if (result.preview) {
    json.update({{"first_questions", json_array(result.preview->first, shown_question_json)},
                 {"reworded", json_array(result.preview->reworded, reworded_json)},
                 {"reworded_count", result.preview->reworded_count}});
  }
  return json;
}

Json past_import_json(const data::PastImport& import) {
  return {{"import", import.change},
          {"kind", import.kind},
          {"files", import.files},
          {"made_at", data::format_time(import.made_at)},
          {"undone_at", time_or_null(import.undone_at)},
          {"added", import.added},
          {"updated", import.updated},
          {"unchanged", import.unchanged},
          {"skipped_count", import.skipped},
          {"warning_count", import.warnings}};
}

Json import_with_notes_json(const engine::ImportWithNotes& shown) {
  Json json = past_import_json(shown.import);
  json["warnings"] = json_array(shown.notes.warnings, problem_json);
  json["skipped"] = json_array(shown.notes.skipped, problem_json);
  return json;
}

Json vote_source_json(const data::VoteSource& source) {
  return {{"source", source.name}, {"questions", source.items}, {"votes", source.votes}};
}

}  // namespace ogive::tools
