#include "ogive/engine/exam/specification/attribute_index.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "ogive/data/catalogue/attributes.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::engine {

bool AttributeIndex::Value::meets(const data::Condition& condition) const {
  if (condition.values.empty()) {
    return number && *number >= condition.min.value_or(*number) && *number <= condition.max.value_or(*number);
  }
  return std::ranges::any_of(condition.values, [this](const data::AttributeValue& wanted) {
    const std::string* text = std::get_if<std::string>(&wanted);
    if (text == nullptr) {
      return number == std::get<double>(wanted);
    }
    return *text == folded ||
           ((*text == "true" || *text == "false") && data::parse_yes_no(folded) == (*text == "true"));
  });
}

const std::vector<AttributeIndex::Value>& AttributeIndex::values_of(const std::string& attribute) {
  const auto [entry, added] = values_.try_emplace(data::attribute_name(attribute));
  std::vector<Value>& values = entry->second;
  std::unordered_map<std::string_view, std::size_t> positions;
  for (data::ItemIndex item = 0; added && item < bank_.size(); ++item) {
    for (const std::string_view text : data::attribute_values(bank_[item], entry->first)) {
      const auto [position, is_new] = positions.try_emplace(text, values.size());
      if (is_new) {
        values.push_back({.folded = data::fold(text), .number = data::parse_number(text)});
      }
      values[position->second].items.push_back(item);
    }
  }
  return values;
}

std::vector<data::ItemIndex> AttributeIndex::matching(const std::vector<data::Condition>& where) {
  std::vector<std::size_t> met(bank_.size());  // How many of the conditions, counted from the first.
  for (std::size_t done = 0; done < where.size(); ++done) {
    data::Condition condition = where[done];
    for (data::AttributeValue& wanted : condition.values) {
      if (std::string* text = std::get_if<std::string>(&wanted)) {
        *text = data::fold(*text);
      }
    }
    for (const Value& value : values_of(condition.attribute)) {
      if (value.meets(condition)) {
        for (const data::ItemIndex item : value.items) {
          met[item] += met[item] == done ? 1 : 0;
        }
      }
    }
  }
  std::vector<data::ItemIndex> items;
  for (data::ItemIndex item = 0; item < met.size(); ++item) {
    if (met[item] == where.size()) {
      items.push_back(item);
    }
  }
  return items;
}

std::vector<std::uint32_t> AttributeIndex::ranks(const std::string& attribute) {
  const auto key = [](const Value* value) {
    return std::tuple(!value->number, value->number,
                      value->number ? std::string_view() : std::string_view(value->folded));
  };
  std::vector<const Value*> values = data::vector_of(values_of(attribute), [](const Value& value) { return &value; });
  std::ranges::sort(values, {}, key);
  std::vector<std::uint32_t> result(bank_.size(), std::numeric_limits<std::uint32_t>::max());
  std::uint32_t rank = 0;
  for (std::size_t at = 0; at < values.size(); ++at) {
    rank += at > 0 && key(values[at]) != key(values[at - 1]) ? 1 : 0;
    for (const data::ItemIndex item : values[at]->items) {
      result[item] = std::min(result[item], rank);
    }
  }
  return result;
}

}  // namespace ogive::engine
