#include "ogive/tools/json/statistics.hpp"

#include "ogive/tools/json/item_parts.hpp"
#include "ogive/tools/json/markup.hpp"
#include "ogive/tools/json/passage.hpp"

namespace ogive::tools {
namespace {

using analytics::audit::Contrast;
using analytics::audit::ItemStatistics;

Json contrast_json(const Contrast& contrast, const char* side, Json name) {
  return {{side, std::move(name)},
          {"log_odds", contrast.log_odds},
          {"se", contrast.se},
          {"p", contrast.p},
          {"ets_delta", contrast.delta()},
          {"ets_class", std::string(1, contrast.ets_class())},
          {"responses", contrast.responses},
          {"other_responses", contrast.other_responses},
          {"share_right", contrast.share_right},
          {"matched_share_right", contrast.matched_share_right}};
}

Json option_statistics_json(const data::Item& item, const ItemStatistics& statistics) {
  Json options = Json::array();
  const std::size_t choices = statistics.choices.count;
  for (std::size_t option = 0; option < item.options.size(); ++option) {
    const std::size_t picks = statistics.choices.picks(option);
    options.push_back(
        {{"label", data::option_label(option)},
         {"text", item.options[option].text.source},
         {"picks", picks},
         {"share", choices > 0 ? Json(static_cast<double>(picks) / static_cast<double>(choices)) : Json(nullptr)}});
    add_markup(options.back(), "text", item.options[option].text.format);
  }
  return options;
}

Json curve_point_json(const analytics::CurvePoint& point) {
  return {{"ability", point.ability},
          {"responses", point.responses},
          {"share_right", point.share_right},
          {"option_shares", point.option_shares},
          {"share_of_marks", point.share_of_marks},
          {"score_shares", point.score_shares}};
}

Json coverage_json(const analytics::audit::Coverage& coverage) {
  const auto domain_json = [](const analytics::audit::DomainCoverage& domain) {
    return Json{{"domain", or_null(domain.domain)},
                {"items", domain.items},
                {"needed", domain.needed},
                {"information", domain.information}};
  };
  const auto gap_json = [](const analytics::audit::Gap& gap) {
    return Json{{"domain", or_null(gap.domain)}, {"missing", gap.missing}, {"kind", gap.kind}, {"advice", gap.advice}};
  };
  return {{"abilities", coverage.abilities},
          {"pass_ability", coverage.pass_ability},
          {"domains", json_array(coverage.domains, domain_json)},
          {"gaps", json_array(coverage.gaps, gap_json)}};
}

}  // namespace

Json item_statistics_json(const engine::Examination& examination, data::ItemIndex index) {
  const data::Item& item = (*examination.bank)[index];
  const analytics::audit::BankStatistics& bank = examination.health.statistics;
  const ItemStatistics& of = bank.items[index];
  const Json none;
  const std::optional<data::ItemParameters> parameters = examination.parameters(index);
  const auto parameter = [&](double data::ItemParameters::*field) {
    return parameters ? Json(*parameters.*field) : none;
  };
  Json json{
      {"item", item.id},
      {"text", or_null(item.text.source)},
      {"passage", passage_json(examination.bank->passage_of(index))},
      {"attributes", attributes_json(item)},
      {"status", name_of(item.status)},
      {"key", item.key.labels()},
      {"responses", of.responses},
      {"share_right", or_null(of.share_right)},
      {"rest_correlation", or_null(of.rest_correlation)},
      {"slope", of.slope ? Json(of.slope->value) : none},
      {"slope_se", of.slope ? Json(of.slope->se) : none},
      {"s_x2", of.s_x2
                   ? Json{{"chi_square", of.s_x2->chi_square}, {"df", of.s_x2->degrees_of_freedom}, {"p", of.s_x2->p}}
                   : none},
      {"fit", of.shape
                  ? Json{{"chi_square", of.shape->chi_square}, {"df", 2}, {"p", of.shape->p}, {"rmsd", of.shape->rmsd}}
                  : none},
      {"dif", of.dif ? contrast_json(*of.dif, "group", bank.group_names[of.dif->group - 1]) : none},
      {"drift", of.drift ? contrast_json(*of.drift, "since", data::format_time(of.drift->since)) : none},
      {"options", option_statistics_json(item, of)},
      {"curve", json_array(of.curve, curve_point_json)},
      {"kind", name_of(item.kind)},
      {"max_score", examination.bank->max_score(index)},
      {"mean_score", or_null(of.mean_score)},
      {"infit", of.mean_squares ? Json(of.mean_squares->infit) : none},
      {"outfit", of.mean_squares ? Json(of.mean_squares->outfit) : none},
      {"parts", owners_parts_json(item)},
      {"given_answers", given_answers_json(item, of.parts)},
      {"a", parameter(&data::ItemParameters::a)},
      {"b", parameter(&data::ItemParameters::b)},
      {"c", parameter(&data::ItemParameters::c)},
      {"a_se", parameter(&data::ItemParameters::a_se)},
      {"b_se", parameter(&data::ItemParameters::b_se)}};
  json.update(item_shape_json(item, parameters));
  add_markup(json, "text", item.text.format);
  return json;
}

Json statistics_json(const engine::Examination& examination) {
  const analytics::audit::BankHealth& health = examination.health;
  Json items = Json::array();
  for (data::ItemIndex index = 0; index < health.items.size(); ++index) {
    items.push_back(item_statistics_json(examination, index));
  }
  return {{"calibration", or_null(examination.calibration)},
          {"model", or_null(examination.model)},
          {"learners", health.statistics.abilities.size()},
          {"responses", health.statistics.responses},
          {"complete_items", health.statistics.complete_items},
          {"complete_learners", health.statistics.complete_learners},
          {"alpha", or_null(health.statistics.alpha)},
          {"marginal_reliability", or_null(health.marginal_reliability)},
          {"notes", health.notes},
          {"coverage", health.coverage ? coverage_json(*health.coverage) : Json(nullptr)},
          {"items", std::move(items)}};
}

}  // namespace ogive::tools
