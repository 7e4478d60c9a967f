#include "ogive/data/store/changes/item_fields.hpp"

#include <algorithm>

#include "ogive/data/store/changes/kept_json.hpp"

namespace ogive::data {
namespace {

void for_each_item_field(const auto& use) {
  use("text", &Item::text);
  use("kind", &Item::kind);
  use("options", &Item::options);
  use("key", &Item::key);
  use("parts", &Item::parts);
  use("explanation", &Item::explanation);
  use("trap", &Item::trap);
  use("domain", &Item::domain);
  use("topics", &Item::topics);
  use("source_url", &Item::source_url);
  use("difficulty_label", &Item::difficulty_label);
  use("variant_group", &Item::variant_group);
  use("status", &Item::status);
  use("keeps_order", &Item::keeps_order);
  use("part_marks", &Item::part_marks);
  use("bare_max_score", &Item::bare_max_score);
  use("points", &Item::points);
  use("passage", &Item::passage);
  use("attributes", &Item::attributes);
}

}  // namespace

FieldNames differing_fields(const Item& first, const Item& second) {
  FieldNames fields;
  for_each_item_field([&](std::string_view name, auto member) {
    if (first.*member != second.*member) {
      fields.push_back(name);
    }
  });
  return fields;
}

void copy_fields(const FieldNames& fields, const Item& from, Item& to) {
  for_each_item_field([&](std::string_view name, auto member) {
    if (std::ranges::count(fields, name) > 0) {
      to.*member = from.*member;
    }
  });
}

std::string write_fields(const FieldNames& fields, const Item& item) {
  nlohmann::json object = nlohmann::json::object();
  for_each_item_field([&](std::string_view name, auto member) {
    if (std::ranges::count(fields, name) > 0) {
      object[std::string(name)] = kept_json(item.*member);
    }
  });
  return kept_text(object);
}

void read_fields(std::string_view json, Item& item) {
  const nlohmann::json object = nlohmann::json::parse(json);
  for_each_item_field([&](std::string_view name, auto member) {
    if (const auto found = object.find(std::string(name)); found != object.end()) {
      read_kept(*found, item.*member);
    }
  });
}

}  // namespace ogive::data
