#include "ogive/tools/server/openapi.hpp"

#include <cmath>
#include <cstdint>
#include <utility>

#include <fmt/core.h>

#include "ogive/data/records/session_terms.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/irt/models/named_models.hpp"
#include "ogive/tools/embedded/files.hpp"

namespace ogive::tools {
namespace {

Json reference(std::string_view kind, std::string_view name) {
  return {{"$ref", fmt::format("#/components/{}/{}", kind, name)}};
}

Json bounded(Json schema, Range range, const char* least, const char* most) {
  for (const auto& [name, bound] : {std::pair(least, range.least), std::pair(most, range.most)}) {
    if (std::isfinite(bound)) {
      schema[name] = schema["type"] == "number" ? Json(bound) : Json(static_cast<std::int64_t>(bound));
    }
  }
  return schema;
}

Json object_schema(const Fields& fields);

Json value_schema(const Field& field) {
  using enum Binding::Kind;
  switch (field.binding.kind) {
    case text:
      return {{"type", "string"}};
    case letters:
      return reference("schemas", "Letters");
    case word:
      return {{"type", "string"}, {"enum", field.binding.words}};
    case boolean:
      return {{"type", "boolean"}};
    case integer:
    case number:
      return bounded({{"type", field.binding.kind == integer ? "integer" : "number"}}, field.range, "minimum",
                     "maximum");
    case texts:
    case records:
      break;
  }
  const Json items = field.binding.kind == texts ? Json{{"type", "string"}} : object_schema(field.binding.add_record());
  return bounded({{"type", "array"}, {"items", items}}, field.range, "minItems", "maxItems");
}

Json with_help(Json entry, const Field& field) {
  if (!field.help.empty()) {
    entry["description"] = fmt::format("{}.", field.help);
  }
  return entry;
}

Json object_schema(const Fields& fields) {
  Json schema{{"type", "object"}, {"additionalProperties", false}};
  for (const Field& field : fields) {
    schema["properties"][field.name] = with_help(value_schema(field), field);
    if (field.is_required) {
      schema["required"].push_back(field.name);
    }
  }
  return schema;
}

/// Adds the parameters and the body.
void describe_request(const Route& route, Json& entry) {
  Call call;
  Json parameters = Json::array();
  for (const std::string& segment : data::split(route.pattern, '/')) {
    if (segment.front() == '{') {
      const std::string& name = call.path.try_emplace(segment.substr(1, segment.size() - 2)).first->first;
      parameters.push_back({{"name", name}, {"in", "path"}, {"required", true}, {"schema", {{"type", "string"}}}});
    }
  }
  const Fields fields = route.operation == nullptr ? Fields() : start_request(route, call);
  for (const Field& field : route.takes_query() ? fields : Fields()) {
    parameters.push_back(with_help(
        {{"name", field.name}, {"in", "query"}, {"required", field.is_required}, {"schema", value_schema(field)}},
        field));
  }
  if (route.method != "GET") {
    parameters.push_back(reference("parameters", "idempotencyKey"));
  }
  entry["parameters"] = parameters;
  if (route.attach != nullptr) {
    entry["requestBody"] = {{"required", true}, {"content", {{"application/octet-stream", Json::object()}}}};
  } else if (!route.takes_query() && !fields.empty()) {
    entry["requestBody"] = {{"required", std::ranges::any_of(fields, &Field::is_required)},
                            {"content", {{"application/json", {{"schema", object_schema(fields)}}}}}};
  }
}

Json describe_route(const Route& route) {
  Json entry{{"operationId", route.id}, {"tags", Json::array({route.tag})}};
  if (route.operation == nullptr) {
    entry.update({{"summary", route.notes}, {"x-access", "anyone"}, {"security", Json::array()}});
  } else {
    entry.update({{"summary", route.operation->summary},
                  {"x-access", route.operation->access == Access::learner ? "learner" : "owner"}});
    if (!route.notes.empty()) {
      entry["description"] = route.notes;
    }
  }
  describe_request(route, entry);
  Json content = Json::object();
  for (const std::string_view type :
       route.operation != nullptr && route.operation->gives_html ? Words{"text/html"} : route.media_types) {
    content[type] = route.schema.empty() ? Json::object() : Json{{"schema", reference("schemas", route.schema)}};
  }
  entry["responses"] = {
      {std::to_string(route.status), {{"description", reason_phrase(route.status)}, {"content", content}}},
      {"default", reference("responses", "Problem")}};
  return entry;
}

/// Spells out what openapi_parts.json leaves unsaid. An object requires every property but those in "x-optional", and a
/// text with "x-markup" may come with the two members that add_markup gives it.
void complete_reply_schema(Json& schema) {
  if (schema.contains("allOf")) {
    complete_reply_schema(schema["allOf"].back());
  }
  if (!schema.contains("properties")) {
    return;
  }
  const Json optional = schema.value("x-optional", Json::array());
  const Json given = std::exchange(schema["properties"], Json::object());
  schema.erase("x-optional");
  schema["type"] = "object";
  for (const auto& property : given.items()) {
    const std::string& name = property.key();
    if (std::ranges::count(optional, Json(name)) == 0) {
      schema["required"].push_back(name);
    }
    Json& properties = schema["properties"];
    properties[name] = property.value();
    if (properties[name].erase("x-markup") > 0) {
      properties[name + "_format"] = reference("schemas", "TextFormat");
      properties[name + "_blocks"] = reference("schemas", "Blocks");
    }
  }
}

}  // namespace

Json describe_api(const std::vector<Route>& routes) {
  Json description = Json::parse(embedded_file("server/openapi_parts.json"));
  Json& schemas = description["components"]["schemas"];
  std::ranges::for_each(schemas, complete_reply_schema);
  schemas.at("SessionSummary")["properties"].at("mode")["enum"] = data::session_mode_names();
  schemas.at("Calibration")["properties"].at("model")["enum"] = irt::model_names();
  for (const Route& route : routes) {
    description.at("paths")[route.pattern][data::fold(route.method)] = describe_route(route);
    if (constexpr std::string_view kPage = "Page"; route.schema.ends_with(kPage)) {
      Json page = schemas.at(kPage);
      page["properties"]["results"]["items"] =
          reference("schemas", route.schema.substr(0, route.schema.size() - kPage.size()));
      schemas[route.schema] = page;
    }
  }
  return description;
}

}  // namespace ogive::tools
