#include "ogive/tools/server/openapi.hpp"

#include <cmath>
#include <cstdint>
#include <utility>

#include <fmt/core.h>

#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/irt/models/named_models.hpp"
#include "ogive/tools/embedded/files.hpp"
#include "ogive/tools/operations/csv_table.hpp"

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
    Json parameter{{"name", field.name}, {"in", "query"}, {"required", field.is_required}};
    (field.is_list() ? parameter["content"]["application/json"] : parameter)["schema"] = value_schema(field);
    parameters.push_back(with_help(std::move(parameter), field));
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
    const Access access = route.operation->access;
    entry.update({{"summary", route.operation->summary}, {"x-access", access == Access::owner ? "owner" : "learner"}});
    if (access == Access::guest) {
      entry["x-guests"] = true;
    } else if (access == Access::anyone) {
      entry.update({{"x-access", "anyone"}, {"security", Json::array()}});
    }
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
  if (route.operation != nullptr && offers_csv(*route.operation) && route.takes_query()) {
    content["text/csv"] = Json::object();
  }
  entry["responses"] = {
      {std::to_string(route.status), {{"description", reason_phrase(route.status)}, {"content", content}}},
      {"default", reference("responses", "Problem")}};
  return entry;
}

/// A type of JSON, a "time", a "share" from 0 to 1, a text that may have "markup", one of "a|b|c", or a schema's name.
/// "T[]" is a list of T, "T?" may be null, and "T: words" has a description.
Json type_schema(std::string_view type) {
  if (const std::size_t colon = type.find(": "); colon != std::string_view::npos) {
    Json schema = type_schema(type.substr(0, colon));
    schema["description"] = type.substr(colon + 2);
    return schema;
  }
  if (data::scan::take_end(type, {"?"})) {
    Json schema = type_schema(type);
    if (schema.contains("$ref")) {
      return {{"oneOf", {schema, {{"type", "null"}}}}};
    }
    if (schema.contains("enum")) {
      schema["enum"].push_back(nullptr);
    }
    schema["type"] = Json::array({schema["type"], "null"});
    return schema;
  }
  if (data::scan::take_end(type, {"[]"})) {
    return {{"type", "array"}, {"items", type_schema(type)}};
  }
  if (const std::vector<std::string> words = data::split(type, '|'); words.size() > 1) {
    return {{"type", "string"}, {"enum", words}};
  }
  return type == "time"                       ? Json{{"type", "string"}, {"format", "date-time"}}
         : type == "share"                    ? Json{{"type", "number"}, {"minimum", 0}, {"maximum", 1}}
         : data::scan::is_upper(type.front()) ? reference("schemas", type)
                                              : Json{{"type", type == "markup" ? "string" : type}};
}

/// From an object in replies.json, whose members are each a type or else a whole schema.
/// All but the "$optional" ones are required, and markup may come with the two members that add_markup gives it.
Json reply_schema(const Json& members) {
  Json schema{{"type", "object"}, {"properties", Json::object()}};
  if (members.contains("$description")) {
    schema["description"] = members["$description"];
  }
  for (const auto& [name, member] : members.items()) {
    if (name.starts_with('$')) {
      continue;
    }
    const std::string text = member.is_string() ? member.get<std::string>() : "";
    schema["properties"][name] = text.empty() ? member : type_schema(text);
    if (text.starts_with("markup")) {
      schema["properties"][name + "_format"] = reference("schemas", "TextFormat");
      schema["properties"][name + "_blocks"] = reference("schemas", "Blocks");
    }
    if (std::ranges::count(members.value("$optional", Json::array()), Json(name)) == 0) {
      schema["required"].push_back(name);
    }
  }
  const std::string base = members.value("$extends", "");
  return base.empty() ? schema : Json{{"allOf", {reference("schemas", base), schema}}};
}

}  // namespace

Json describe_api(const std::vector<Route>& routes) {
  Json description = Json::parse(embedded_file("server/openapi_parts.json"));
  const Json replies = Json::parse(embedded_file("server/replies.json"));
  Json& schemas = description["components"]["schemas"];
  for (const auto& [name, reply] : replies.items()) {
    schemas[name] = reply.is_string() ? type_schema(reply.get<std::string>()) : reply_schema(reply);
  }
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
