#include "ogive/tools/json/blueprint.hpp"

#include <variant>

#include "ogive/data/blueprint/assembly_keys.hpp"

namespace ogive::tools {
namespace {

/// In the shape that it has in the file.
Json condition_json(const data::Condition& condition) {
  if (condition.values.empty()) {
    return {{"min", or_null(condition.min)}, {"max", or_null(condition.max)}};
  }
  const Json values = json_array(condition.values, [](const data::AttributeValue& value) {
    return std::visit([](const auto& held) { return Json(held); }, value);
  });
  return values.size() == 1 ? values.front() : values;
}

Json constraint_json(const data::CountRule& rule) {
  Json where = Json::object();
  for (const data::Condition& condition : rule.where) {
    where[condition.attribute] = condition_json(condition);
  }
  return {{"name", or_null(rule.name)}, {"where", where}, {"min", or_null(rule.min)}, {"max", or_null(rule.max)}};
}

}  // namespace

Json blueprint_json(const data::Blueprint& blueprint) {
  const std::optional<data::PassMark>& mark = blueprint.pass_mark;
  const std::optional<data::VendorScale>& scale = blueprint.scale;
  return {{"questions", or_null(blueprint.questions)},
          {"minutes", or_null(blueprint.minutes)},
          {"kept_back", or_null(blueprint.kept_back)},
          {"part_marks", blueprint.part_marks},
          {"pass_mark_low", mark ? Json(mark->low) : Json()},
          {"pass_mark_high", mark ? Json(mark->high) : Json()},
          {"scale", scale ? Json{{"min", scale->min}, {"max", scale->max}, {"pass", scale->pass}} : Json()},
          {"domains", json_array(blueprint.domains, [](const data::DomainWeight& entry) {
             return Json{{"domain", entry.domain}, {"weight", entry.weight}};
           })}};
}

Json owners_blueprint_json(const data::Blueprint& blueprint) {
  const data::AssemblyRules& rules = blueprint.assembly;
  Json json = blueprint_json(blueprint);
  json["constraints"] = json_array(rules.constraints, constraint_json);
  json["enemies"] = rules.enemies;
  json["together"] = rules.together;
  json["include"] = rules.include;
  json["order_by"] = or_null(rules.order_by);
  json["passages"] = {{"count", or_null(rules.passages.count)},
                      {"min_questions", or_null(rules.passages.min_questions)},
                      {"max_questions", or_null(rules.passages.max_questions)}};
  json["rules_toml"] = data::write_assembly(rules);
  return json;
}

}  // namespace ogive::tools
