#include "ogive/tools/json/session.hpp"

#include "ogive/tools/json/markup.hpp"
#include "ogive/tools/json/members.hpp"
#include "ogive/tools/json/passage.hpp"
#include "ogive/tools/json/quizzes.hpp"
#include "ogive/tools/json/vendor_scale.hpp"

namespace ogive::tools {
namespace {

Json asked_option_json(std::size_t option, const std::string& text, data::TextFormat format) {
  Json json = json_object({{"label", data::option_label(option)}, {"text", text}});
  add_markup(json, "text", format);
  return json;
}

Json asked_part_json(const engine::QuestionPart& part) {
  Json choices = Json::array();
  for (const data::Text& choice : part.choices) {
    choices.push_back(asked_option_json(choices.size(), choice.source, choice.format));
  }
  Json json{
      {"kind", data::name_of(part.kind)}, {"prompt", or_null(part.prompt.source)}, {"choices", std::move(choices)}};
  add_markup(json, "prompt", part.prompt.format);
  return json;
}

Json reviewed_question_json(const engine::ReviewedQuestion& reviewed) {
  Json json = asked_question_json(reviewed.question);
  for (std::size_t option = 0; option < reviewed.option_explanations.size(); ++option) {
    json["options"][option]["explanation"] = or_null(reviewed.option_explanations[option]);
    add_markup(json["options"][option], "explanation", reviewed.option_explanation_formats[option]);
  }
  for (std::size_t place = 0; place < reviewed.parts.size(); ++place) {
    const engine::ReviewedPart& part = reviewed.parts[place];
    json["parts"][place].update(
        {{"answer", part.answer}, {"score", part.score}, {"max_score", part.max_score}, {"accepted", part.accepted}});
  }
  json = with_members(std::move(json), {{"answered", reviewed.answered},
                                        {"answer", reviewed.answer.labels()},
                                        {"correct", reviewed.correct},
                                        {"score", reviewed.score},
                                        {"key", reviewed.key.labels()},
                                        {"explanation", or_null(reviewed.explanation)},
                                        {"trap", or_null(reviewed.trap)},
                                        {"source_url", or_null(reviewed.source_url)},
                                        {"topics", reviewed.topics},
                                        {"pilot", reviewed.pilot},
                                        {"withheld", or_null(reviewed.withheld)},
                                        {"flagged", reviewed.flagged},
                                        {"key_disputed", reviewed.key_disputed}});
  add_markup(json, "explanation", reviewed.explanation_format);
  add_markup(json, "trap", reviewed.trap_format);
  json.update(crowds_json(reviewed.crowds));
  return json;
}

Json sheet_entry_json(const engine::SheetEntry& entry) {
  return json_object({{"position", entry.position},
                      {"item", entry.item},
                      {"answered", entry.answered},
                      {"answer", entry.answer.labels()},
                      {"parts", entry.parts},
                      {"flagged", entry.flagged},
                      {"passage", or_null(entry.passage)}});
}

Json session_score_json(const engine::SessionScore& score) {
  Json json = json_object({{"right", score.right},
                           {"questions", score.questions},
                           {"passed", or_null(score.passed)},
                           {"pass_mark", or_null(score.pass_mark)},
                           {"withheld", score.withheld},
                           {"scaled_score", or_null(score.scaled_score)},
                           {"scale", vendor_scale_json(score.scale)},
                           {"points", score.points},
                           {"max_points", score.max_points}});
  if (score.equated_share) {
    json["equated_share"] = *score.equated_share;
  }
  return json;
}

}  // namespace

Json asked_question_json(const engine::Question& question) {
  Json options = Json::array();
  for (std::size_t option = 0; option < question.options.size(); ++option) {
    options.push_back(asked_option_json(option, question.options[option], question.option_formats[option]));
  }
  Json json = json_object({{"id", question.id},
                           {"position", question.position},
                           {"text", or_null(question.text)},
                           {"domain", or_null(question.domain)},
                           {"options", std::move(options)},
                           {"choose", question.choose},
                           {"kind", data::name_of(question.kind)},
                           {"parts", json_array(question.parts, asked_part_json)},
                           {"max_score", question.max_score},
                           {"answerable", question.answerable},
                           {"passage", passage_json(question.passage)}});
  add_markup(json, "text", question.text_format);
  return json;
}

Json session_summary_json(const engine::SessionSummary& summary) {
  return json_object({{"session", summary.id},
                      {"exam", summary.exam},
                      {"learner", summary.learner},
                      {"mode", data::name_of(summary.mode)},
                      {"form", or_null(summary.form)},
                      {"limits", limits_json(summary.limits)},
                      {"calibration", summary.calibration},
                      {"started_at", data::format_time(summary.started_at)},
                      {"finished_at", time_or_null(summary.finished_at)},
                      {"done", summary.done()},
                      {"discarded", summary.discarded},
                      {"stop_reason", summary.stop_reason ? Json(data::name_of(*summary.stop_reason)) : Json()},
                      {"at_guest_limit", summary.at_guest_limit},
                      {"answered", summary.answered},
                      {"min_length", summary.min_length},
                      {"max_length", summary.max_length},
                      {"seconds_left", or_null(summary.seconds_left)},
                      {"score", summary.score ? session_score_json(*summary.score) : Json()}});
}

Json session_json(const engine::SessionView& view) {
  return with_members(
      session_summary_json(view),
      {{"ability", view.ability ? Json(view.ability->ability) : Json()},
       {"ability_se", view.ability ? Json(view.ability->se) : Json()},
       {"question", view.question ? asked_question_json(*view.question) : Json()},
       {"question_outdated", view.question_outdated},
       {"sheet", view.mode == data::SessionMode::mock ? json_array(view.sheet, sheet_entry_json) : Json()},
       {"feedback", view.feedback ? reviewed_question_json(*view.feedback) : Json()},
       {"too_late", view.too_late},
       {"warnings", view.warnings}});
}

Json session_review_json(const engine::SessionReview& review) {
  Json json = session_summary_json(review);
  json["questions"] = json_array(review.questions, reviewed_question_json);
  json["chance"] = review.chance ? Json{{"before", or_null(review.chance->before)},
                                        {"after", or_null(review.chance->after)},
                                        {"note", or_null(review.chance->note)}}
                                 : Json();
  return json;
}

Json opened_question_json(const engine::OpenedQuestion& opened) {
  Json json = met_question_json(opened);
  json["question"] = reviewed_question_json(opened.reviewed);
  return json;
}

}  // namespace ogive::tools
