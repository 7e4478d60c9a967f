#include "ogive/data/catalogue/attributes.hpp"

#include <algorithm>
#include <set>

#include "ogive/data/tables/cells.hpp"

namespace ogive::data {

std::string attribute_name(std::string_view heading) {
  std::string name = fold(trim(heading));
  std::ranges::replace_if(
      name, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
  return name == "topics" ? "topic" : name == "case_study" || name == "passage_id" ? "passage" : name;
}

std::string_view imported_attribute(const Item& item, std::string_view name) {
  const auto found = std::ranges::find(item.attributes, name, &decltype(item.attributes)::value_type::first);
  return found == item.attributes.end() ? std::string_view() : std::string_view(found->second);
}

std::vector<std::string_view> attribute_values(const Item& item, std::string_view name) {
  if (name == "topic") {
    return {item.topics.begin(), item.topics.end()};
  }
  const std::string_view imported = imported_attribute(item, name);
  const std::string_view value = !imported.empty()                   ? imported
                                 : name == "id"                      ? std::string_view(item.id)
                                 : name == "domain"                  ? std::string_view(item.domain)
                                 : name == "passage"                 ? std::string_view(item.passage)
                                 : name == "difficulty"              ? std::string_view(item.difficulty_label)
                                 : name == "kind" && !item.is_bare() ? std::string_view(name_of(item.kind))
                                                                     : std::string_view();
  return value.empty() ? std::vector<std::string_view>() : std::vector{value};
}

void set_attribute(Item& item, const std::string& name, const std::string& value) {
  if (name == "passage") {
    item.passage = is_missing(value) ? "" : value;
  } else if (name == "domain") {
    item.domain = value.empty() ? item.domain : value;
  } else if (name == "topic") {
    item.topics = value.empty() ? item.topics : split_list(value);
  } else {
    std::erase_if(item.attributes, [&](const auto& entry) { return entry.first == name; });
    if (!value.empty()) {
      const std::pair entry(name, value);
      item.attributes.insert(std::ranges::lower_bound(item.attributes, entry), entry);
    }
  }
}

std::vector<std::string> attribute_names(const std::vector<Item>& items) {
  std::set<std::string> names;
  for (const char* own : {"id", "domain", "topic", "kind", "difficulty", "passage"}) {
    if (std::ranges::any_of(items, [own](const Item& item) { return !attribute_values(item, own).empty(); })) {
      names.insert(own);
    }
  }
  for (const Item& item : items) {
    for (const auto& [name, value] : item.attributes) {
      names.insert(name);
    }
  }
  return {names.begin(), names.end()};
}

}  // namespace ogive::data
