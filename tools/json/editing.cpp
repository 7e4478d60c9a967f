#include "ogive/tools/json/editing.hpp"

#include "ogive/tools/json/markup.hpp"
#include "ogive/tools/json/session.hpp"

namespace ogive::tools {
namespace {

Json differences_json(const std::vector<engine::Difference>& differences) {
  return json_array(differences, [](const engine::Difference& difference) {
    return Json{{"what", difference.what}, {"before", difference.before}, {"after", difference.after}};
  });
}

Json answer_draft_json(const engine::AnswerDraft& answer) {
  return {{"text", answer.text},
          {"score", or_null(answer.score)},
          {"tolerance", answer.tolerance},
          {"wildcard", answer.wildcard},
          {"by_owner", answer.by_owner}};
}

Json part_draft_json(const engine::PartDraft& part) {
  return {{"kind", data::name_of(part.kind)},
          {"prompt", part.prompt},
          {"answers", json_array(part.answers, answer_draft_json)},
          {"match_case", part.match_case}};
}

Json option_draft_json(const engine::OptionDraft& option) {
  return {{"text", option.text}, {"explanation", option.explanation}};
}

Json explanations_json(const data::Item& item) {
  Json json = Json::array();
  const auto add = [&](const std::string& what, const data::Text& text) {
    if (!text.empty()) {
      json.push_back({{"what", what}, {"text", text.source}});
      add_markup(json.back(), "text", text.format);
    }
  };
  add("Explanation", item.explanation);
  for (std::size_t option = 0; option < item.options.size(); ++option) {
    add(std::string("About ").append(data::option_label(option)), item.options[option].explanation);
  }
  add("Common mistake", item.trap);
  return json;
}

}  // namespace

Json change_json(const data::StoredChange& change) {
  return {{"change", change.row},
          {"kind", change.kind},
          {"summary", change.summary},
          {"made_at", data::format_time(change.made_at)},
          {"undone_at", time_or_null(change.undone_at)},
          {"undoable", change.stands() && !change.copied}};
}

Json edit_json(const engine::EditResult& result) {
  return {{"item", result.question.item.id},
          {"version", result.version},
          {"change", or_null(result.change)},
          {"status", name_of(result.question.item.status)},
          {"afresh", result.afresh},
          {"differences", differences_json(result.differences)},
          {"warnings", result.question.warnings}};
}

Json edit_preview_json(const engine::EditResult& result) {
  Json json = edit_json(result);
  json.update({{"problem", or_null(result.question.problem)},
               {"proposes_afresh", result.proposes_afresh},
               {"learners", result.learners},
               {"votes", result.votes},
               {"others_on_passage", result.others_on_passage},
               {"question", asked_question_json(result.as_asked)},
               {"explanations", explanations_json(result.question.item)}});
  return json;
}

Json question_source_json(const engine::QuestionSource& source) {
  const engine::QuestionDraft& draft = source.draft;
  return {
      {"based_on", source.version},
      {"kind", data::name_of(draft.kind.value_or(data::QuestionKind::choice))},
      {"text", or_null(draft.text)},
      {"options", json_array(draft.options, option_draft_json)},
      {"key", draft.key},
      {"parts", json_array(draft.parts, part_draft_json)},
      {"explanation", or_null(draft.explanation)},
      {"trap", or_null(draft.trap)},
      {"domain", or_null(draft.domain)},
      {"topics", or_null(draft.topics)},
      {"source_url", or_null(draft.source_url)},
      {"difficulty_label",
       draft.difficulty_label.value_or("").empty() ? Json("none") : or_null(draft.difficulty_label)},
      {"keeps_order", or_null(draft.keeps_order)},
      {"part_marks", kPartMarksWords.at(static_cast<std::size_t>(draft.part_marks.value_or(engine::PartMarks::usual)))},
      {"points", or_null(draft.points)},
      {"attributes", or_null(draft.attributes)},
      {"passage", or_null(draft.passage)},
      {"passage_title", or_null(draft.passage_title)},
      {"passage_text", or_null(draft.passage_text)},
      {"passage_stamp", source.passage_stamp}};
}

Json item_version_json(const engine::ListedVersion& version) {
  return {{"version", version.number},
          {"made_at", time_or_null(version.made_at)},
          {"summary", version.summary},
          {"change", version.change ? change_json(*version.change) : Json()},
          {"responses", version.responses},
          {"counts", version.counts},
          {"differences", differences_json(version.differences)}};
}

Json version_comparison_json(const engine::VersionComparison& comparison) {
  return {{"from", comparison.from}, {"to", comparison.to}, {"differences", differences_json(comparison.differences)}};
}

}  // namespace ogive::tools
