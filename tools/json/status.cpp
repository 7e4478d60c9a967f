#include "ogive/tools/json/status.hpp"

#include "ogive/engine/bank/difficulty.hpp"
#include "ogive/tools/json/blueprint.hpp"
#include "ogive/tools/json/item_parts.hpp"
#include "ogive/tools/json/markup.hpp"
#include "ogive/tools/json/passage.hpp"

namespace ogive::tools {

Json status_json(const engine::ExamStatus& status) {
  return {{"exam", status.exam},
          {"items", status.items},
          {"items_with_votes", status.items_with_votes},
          {"votes", status.votes},
          {"learners", status.learners},
          {"responses", status.responses},
          {"blueprint", owners_blueprint_json(status.blueprint)},
          {"calibration", status.calibration ? Json(status.calibration->number) : Json()},
          {"basis", status.calibration ? Json(status.calibration->basis) : Json()},
          {"stale", status.stale}};
}

Json item_json(const engine::ItemOverview& overview) {
  const data::Item& item = overview.item;
  Json options = Json::array();
  for (std::size_t option = 0; option < item.options.size(); ++option) {
    options.push_back({{"label", data::option_label(option)},
                       {"text", item.options[option].text.source},
                       {"votes", overview.tally.votes_including(option)},
                       {"explanation", or_null(item.options[option].explanation.source)}});
    add_markup(options.back(), "text", item.options[option].text.format);
    add_markup(options.back(), "explanation", item.options[option].explanation.format);
  }
  const auto parameter = [&](double data::ItemParameters::*field) {
    return overview.parameters ? Json(*overview.parameters.*field) : Json();
  };
  const auto share_right = overview.parameters ? std::optional(overview.parameters->p_correct) : std::nullopt;
  Json json{{"id", item.id},
            {"text", or_null(item.text.source)},
            {"domain", or_null(item.domain)},
            {"topics", item.topics},
            {"key", item.key.labels()},
            {"options", options},
            {"explanation", or_null(item.explanation.source)},
            {"trap", or_null(item.trap.source)},
            {"source_url", or_null(item.source_url)},
            {"difficulty_label", or_null(item.difficulty_label)},
            {"difficulty", or_null(std::string(engine::difficulty_of(share_right, item.difficulty_label)))},
            {"variant_group", or_null(item.variant_group)},
            {"status", data::name_of(item.status)},
            {"votes", overview.tally.total()},
            {"responses", overview.responses},
            {"a", parameter(&data::ItemParameters::a)},
            {"b", parameter(&data::ItemParameters::b)},
            {"c", parameter(&data::ItemParameters::c)},
            {"a_se", parameter(&data::ItemParameters::a_se)},
            {"b_se", parameter(&data::ItemParameters::b_se)},
            {"p_correct", parameter(&data::ItemParameters::p_correct)},
            {"p_low", parameter(&data::ItemParameters::p_low)},
            {"p_high", parameter(&data::ItemParameters::p_high)},
            {"keeps_order", item.keeps_order},
            {"kind", data::name_of(item.kind)},
            {"max_score", overview.max_score},
            {"parts", owners_parts_json(item)},
            {"passage", passage_json(overview.passage)},
            {"attributes", attributes_json(item)}};
  json.update(item_shape_json(item, overview.parameters));
  add_markup(json, "text", item.text.format);
  add_markup(json, "explanation", item.explanation.format);
  add_markup(json, "trap", item.trap.format);
  return json;
}

Json outline_json(const std::string& exam, const engine::ExamOutline& outline) {
  const Json domains = json_array(outline.domains, [](const auto& entry) {
    return Json{{"domain", entry.first}, {"items", entry.second.items}, {"topics", entry.second.topics}};
  });
  return {{"exam", exam},
          {"calibrated", outline.calibrated},
          {"items", outline.items},
          {"blueprint", blueprint_json(outline.blueprint)},
          {"domains", domains},
          {"forms", json_array(outline.forms, [](const auto& form) {
             return Json{{"form", form.first}, {"length", form.second}};
           })}};
}

}  // namespace ogive::tools
