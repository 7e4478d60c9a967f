#include "ogive/data/blueprint/assembly_reader.hpp"

#include <set>

#include <fmt/format.h>

#include "ogive/data/input/problems.hpp"
#include "ogive/data/tables/header.hpp"

namespace ogive::data {

bool AssemblyReader::read(std::string_view key, const toml::node& value) {
  const std::string name = keyword_of(key);
  if (name == "constraints") {
    read_constraints(value);
  } else if (name == "enemies") {
    rules_.enemies = read_id_lists(name, value);
  } else if (name == "together") {
    rules_.together = read_id_lists(name, value);
  } else if (name == "include") {
    rules_.include = read_ids(name, value);
  } else if (name == "orderby") {
    if (!value.is_string()) {
      refuse(value, "order_by must be the name of one attribute in quotes, such as \"level\".");
    }
    rules_.order_by = trim(value.value_or(std::string_view()));
  } else if (name == "passages") {
    read_passages(value);
  } else {
    return false;
  }
  return true;
}

void AssemblyReader::refuse(const toml::node& value, std::string_view cause) const {
  throw Error::invalid({file_, value.source().begin.line}, cause);
}

void AssemblyReader::refuse_key(const std::string& key, const toml::node& value, std::string_view of,
                                const std::vector<std::string>& known) const {
  refuse(value,
         fmt::format("{} is none of the keys of {}: {}{}", in_quotes(key), of, join(known, ", "), suggest(key, known)));
}

int AssemblyReader::read_count(std::string_view key, const toml::node& value, int least) const {
  const double count = value.value_or(std::string_view()).ends_with('%') ? NAN : number_of(value);
  if (!(count >= least && count <= kMostExamQuestions) || count != std::floor(count)) {
    refuse(value, fmt::format("{} must be a whole number from {} to {}.", key, least, kMostExamQuestions));
  }
  return static_cast<int>(count);
}

AttributeValue AssemblyReader::read_value(const toml::node& value) const {
  if (value.is_number() && std::isfinite(number_of(value))) {
    return number_of(value);
  }
  if (value.is_boolean()) {
    return value.value_or(false) ? "true" : "false";
  }
  if (!value.is_string()) {
    refuse(value, "an attribute's value must be a number, or a text in quotes.");
  }
  return std::string(trim(value.value_or(std::string_view())));
}

Condition AssemblyReader::read_condition(const std::string& attribute, const toml::node& value) const {
  Condition condition{.attribute = attribute};
  if (const toml::table* range = value.as_table()) {
    for (const auto& [key, bound] : entries_of(*range)) {
      if (!spells(key, "min max")) {
        refuse_key(key, *bound, "a range", {"min", "max"});
      }
      if (!std::isfinite(number_of(*bound))) {
        refuse(*bound, fmt::format("the {} of {} must be a number.", key, in_quotes(attribute)));
      }
      (spells(key, "min") ? condition.min : condition.max) = number_of(*bound);
    }
  } else if (const toml::array* list = value.as_array()) {
    for (const toml::node& entry : *list) {
      condition.values.push_back(read_value(entry));
    }
  } else {
    condition.values.push_back(read_value(value));
  }
  if (attribute.empty() || (condition.values.empty() && !condition.min && !condition.max)) {
    refuse(value, "each entry of where needs a name, and a value, a list of values or a range such as { min = 2 }.");
  }
  if (condition.max && condition.min > condition.max) {
    refuse(value, fmt::format("the range of {} has its min above its max.", in_quotes(attribute)));
  }
  return condition;
}

CountRule AssemblyReader::read_constraint(const toml::node& value) const {
  constexpr std::string_view kExample = "{ where = { kind = \"DRAG\" }, min = 2, max = 4 }";
  if (!value.is_table()) {
    refuse(value, fmt::format("a constraint must look like {}.", kExample));
  }
  CountRule rule;
  for (const auto& [key, entry] : entries_of(*value.as_table())) {
    if (spells(key, "min max")) {
      (spells(key, "min") ? rule.min : rule.max) = read_count(key, *entry, 0);
    } else if (spells(key, "name") && entry->is_string()) {
      rule.name = entry->value_or(std::string());
    } else if (spells(key, "where") && entry->is_table()) {
      for (const auto& [attribute, wanted] : entries_of(*entry->as_table())) {
        rule.where.push_back(read_condition(attribute, *wanted));
      }
    } else if (spells(key, "name where")) {
      refuse(*entry, fmt::format("a constraint must look like {}, with any name in quotes.", kExample));
    } else {
      refuse_key(key, *entry, "a constraint", {"where", "min", "max", "name"});
    }
  }
  if (rule.where.empty() || (!rule.min && !rule.max)) {
    refuse(value, fmt::format("a constraint needs where, and min or max, as in {}.", kExample));
  }
  if (rule.max && rule.min > rule.max) {
    refuse(value, "this constraint has its min above its max.");
  }
  return rule;
}

void AssemblyReader::read_constraints(const toml::node& value) {
  constexpr std::size_t kMostConstraints = 1'000;
  if (!value.is_array() || value.as_array()->size() > kMostConstraints) {
    refuse(value, fmt::format("constraints must be a list, in square brackets, of at most {}.", kMostConstraints));
  }
  for (const toml::node& entry : *value.as_array()) {
    rules_.constraints.push_back(read_constraint(entry));
  }
}

IdList AssemblyReader::read_ids(std::string_view key, const toml::node& value) const {
  const auto is_id = [](const toml::node& id) { return id.is_string() || id.is_integer(); };
  const toml::array* list = value.as_array();
  if (list == nullptr || !std::all_of(list->begin(), list->end(), is_id)) {
    refuse(value, fmt::format(R"({} needs a list of ids here, such as ["q1", "q2"].)", key));
  }
  IdList ids;
  std::set<std::string> seen;
  for (const toml::node& entry : *list) {
    ids.push_back(entry.is_integer() ? std::to_string(entry.as_integer()->get())
                                     : composed(trim(entry.as_string()->get())));
    if (!seen.insert(ids.back()).second) {
      refuse(entry, fmt::format("{} stands twice in one list of {}.", in_quotes(ids.back()), key));
    }
  }
  return ids;
}

std::vector<IdList> AssemblyReader::read_id_lists(std::string_view key, const toml::node& value) const {
  const toml::array* outer = value.as_array();
  std::vector<IdList> lists;
  const auto add = [&](const toml::node& list) {
    if (lists.emplace_back(read_ids(key, list)).size() < 2) {
      refuse(list, fmt::format("each list of {} needs at least two ids.", key));
    }
  };
  if (outer != nullptr && (outer->empty() || outer->front().is_array())) {
    std::for_each(outer->begin(), outer->end(), add);
  } else {
    add(value);
  }
  return lists;
}

void AssemblyReader::read_passages(const toml::node& value) {
  if (!value.is_table()) {
    refuse(value, "passages must be a section, [passages], with lines such as count = 6.");
  }
  PassageRule& rule = rules_.passages;
  for (const auto& [key, entry] : entries_of(*value.as_table())) {
    if (spells(key, "count")) {
      rule.count = read_count(key, *entry, 0);
    } else if (spells(key, "minquestions maxquestions")) {
      (spells(key, "minquestions") ? rule.min_questions : rule.max_questions) = read_count(key, *entry, 1);
    } else {
      refuse_key(key, *entry, "[passages], to which every line below it belongs",
                 {"count", "min_questions", "max_questions"});
    }
  }
  if (rule.max_questions && rule.min_questions > rule.max_questions) {
    refuse(value, "min_questions is above max_questions.");
  }
}

}  // namespace ogive::data
