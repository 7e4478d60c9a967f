#include "ogive/tools/json/forms.hpp"

namespace ogive::tools {

Json form_json(const engine::FormReport& form) {
  const auto expected_json = [](const engine::ExpectedScore& score) {
    return Json{{"level", score.level}, {"expected_score", score.share}};
  };
  return {{"form", form.name},
          {"items", json_array(form.questions, [](const engine::FormQuestion& question) { return question.id; })},
          {"created_at", data::format_time(form.created_at)},
          {"expected_scores", json_array(form.expected, expected_json)},
          {"shared", form.shared},
          {"broken_rules", form.broken_rules},
          {"problems", form.problems},
          {"learners", form.learners},
          {"mean_share", or_null(form.mean_share)},
          {"mean_equated_share", or_null(form.mean_equated_share)}};
}

Json form_with_questions_json(const engine::FormReport& form) {
  Json json = form_json(form);
  json["questions"] = json_array(form.questions, [](const engine::FormQuestion& question) {
    return Json{{"item", question.id},
                {"domain", or_null(question.domain)},
                {"status", data::name_of(question.status)},
                {"shared_with", question.shared_with}};
  });
  return json;
}

}  // namespace ogive::tools
