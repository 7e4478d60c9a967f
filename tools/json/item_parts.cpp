#include "ogive/tools/json/item_parts.hpp"

#include <algorithm>

#include "ogive/data/records/marking.hpp"
#include "ogive/data/records/wrong_answers.hpp"
#include "ogive/tools/json/markup.hpp"

namespace ogive::tools {
namespace {

Json owners_accepted_json(const data::Accepted& accepted) {
  return {{"answer", accepted.answer},
          {"tolerance", accepted.tolerance},
          {"wildcard", accepted.wildcard},
          {"score", accepted.score},
          {"by_owner", accepted.by_owner}};
}

Json owners_part_json(const data::Part& part) {
  Json choices = Json::array();
  for (const data::Text& choice : part.choices) {
    choices.push_back({{"label", data::option_label(choices.size())}, {"text", choice.source}});
    add_markup(choices.back(), "text", choice.format);
  }
  Json json{{"kind", name_of(part.kind)},    {"prompt", or_null(part.prompt.source)},
            {"choices", std::move(choices)}, {"accepted", json_array(part.accepted, owners_accepted_json)},
            {"match_case", part.match_case}, {"max_score", data::max_score(part)}};
  add_markup(json, "prompt", part.prompt.format);
  return json;
}

Json wrong_answer_curves_json(const data::Item& item, const data::ItemParameters& parameters) {
  Json curves = Json::array();
  if (parameters.wrong_answers.empty() || parameters.options_fingerprint != data::fingerprint_of_options(item)) {
    return curves;
  }
  const std::vector<data::WrongAnswerClass> answers = data::wrong_answers_to(item);
  for (std::size_t answer = 0; 2 * answers.size() == parameters.wrong_answers.size() && answer < answers.size();
       ++answer) {
    curves.push_back({{"answer", answers[answer].answer.empty() ? Json() : Json(answers[answer].answer.letters())},
                      {"missed", answers[answer].missed},
                      {"extra", answers[answer].extra},
                      {"intercept", parameters.wrong_answers[answer]},
                      {"slope", parameters.wrong_answers[answers.size() + answer]}});
  }
  return curves;
}

}  // namespace

Json owners_parts_json(const data::Item& item) { return json_array(item.parts, owners_part_json); }

Json attributes_json(const data::Item& item) {
  Json json = Json::object();
  for (const auto& [name, value] : item.attributes) {
    json[name] = value;
  }
  return json;
}

Json given_answers_json(const data::Item& item, std::span<const analytics::PartProfile> parts) {
  Json json = Json::array();
  for (std::size_t place = 0; place < parts.size(); ++place) {
    const std::span<const analytics::TypedAnswer> answers = parts[place].answers;
    for (const analytics::TypedAnswer& answer :
         answers.first(std::min(answers.size(), analytics::kTypedAnswersShown))) {
      json.push_back({{"part", place + 1},
                      {"answer", answer.text},
                      {"responses", answer.givers.count},
                      {"score", answer.score},
                      {"acceptable", analytics::is_acceptable(item.parts[place], answer)}});
    }
  }
  return json;
}

Json item_shape_json(const data::Item& item, const std::optional<data::ItemParameters>& parameters) {
  return {{"step_model", parameters ? or_null(parameters->step_model) : Json()},
          {"steps", parameters ? Json(parameters->steps) : Json::array()},
          {"wrong_answers", parameters ? wrong_answer_curves_json(item, *parameters) : Json::array()}};
}

}  // namespace ogive::tools
