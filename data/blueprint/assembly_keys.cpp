#include "ogive/data/blueprint/assembly_keys.hpp"

#include <fmt/format.h>

#include "ogive/data/blueprint/assembly_reader.hpp"
#include "ogive/data/blueprint/toml_values.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

template <typename Number>
void add_if_stated(std::vector<std::string>& entries, std::string_view key, std::optional<Number> value) {
  if (value) {
    entries.push_back(fmt::format("{} = {}", key, *value));
  }
}

std::string write_value(const AttributeValue& value) {
  const double* number = std::get_if<double>(&value);
  return number != nullptr ? fmt::format("{}", *number) : toml_string(std::get<std::string>(value));
}

std::string write_condition(const Condition& condition) {
  const bool bare = condition.attribute.find_first_not_of(
                        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-") == std::string::npos;
  std::vector<std::string> entries = vector_of(condition.values, write_value);
  add_if_stated(entries, "min", condition.min);
  add_if_stated(entries, "max", condition.max);
  const std::string list = join(entries, ", ");
  return fmt::format("{} = {}", bare ? condition.attribute : toml_string(condition.attribute),
                     condition.values.empty() ? "{ " + list + " }"
                     : entries.size() > 1     ? "[" + list + "]"
                                              : list);
}

std::string write_count_rule(const CountRule& rule) {
  std::vector<std::string> entries;
  if (!rule.name.empty()) {
    entries.push_back("name = " + toml_string(rule.name));
  }
  entries.push_back("where = { " + write_conditions(rule.where) + " }");
  add_if_stated(entries, "min", rule.min);
  add_if_stated(entries, "max", rule.max);
  return "{ " + join(entries, ", ") + " }";
}

std::string write_lines(std::string_view key, const std::vector<std::string>& lines) {
  return lines.empty() ? "" : fmt::format("{} = [\n  {},\n]\n", key, join(lines, ",\n  "));
}

}  // namespace

std::string write_conditions(const std::vector<Condition>& where) {
  return join(vector_of(where, write_condition), ", ");
}

std::string write_ids(const IdList& ids) { return "[" + join(vector_of(ids, toml_string), ", ") + "]"; }

std::string write_assembly(const AssemblyRules& rules) {
  std::string text = rules.order_by.empty() ? "" : fmt::format("order_by = {}\n", toml_string(rules.order_by));
  text += rules.include.empty() ? "" : fmt::format("include = {}\n", write_ids(rules.include));
  text += write_lines("enemies", vector_of(rules.enemies, write_ids));
  text += write_lines("together", vector_of(rules.together, write_ids));
  text += write_lines("constraints", vector_of(rules.constraints, write_count_rule));
  std::vector<std::string> passages;
  add_if_stated(passages, "count", rules.passages.count);
  add_if_stated(passages, "min_questions", rules.passages.min_questions);
  add_if_stated(passages, "max_questions", rules.passages.max_questions);
  return passages.empty() ? text : fmt::format("{}\n[passages]\n{}\n", text, join(passages, "\n"));
}

AssemblyRules read_written_assembly(std::string_view text) {
  AssemblyReader reader("the stored blueprint");
  if (!text.empty()) {
    for (const toml::table document = toml::parse(text); const auto& [key, value] : document) {
      reader.read(key.str(), value);
    }
  }
  return reader.rules();
}

}  // namespace ogive::data
