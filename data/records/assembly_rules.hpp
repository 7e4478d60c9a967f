#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

// What a blueprint demands of an exam's questions, beyond their number and their domains.

namespace ogive::data {

/// A number equals any spelling of it, such as 3.0 for 3. A text ignores only case, so "1.10" is not "1.1".
using AttributeValue = std::variant<double, std::string>;

/// A question meets it if its attribute has one of the values or, without any, is a number in the range.
struct Condition {
  std::string attribute;
  std::vector<AttributeValue> values;
  std::optional<double> min;
  std::optional<double> max;

  friend bool operator==(const Condition&, const Condition&) = default;
};

/// How many questions of an exam meet all the conditions.
struct CountRule {
  std::string name;  // The owner's, if any.
  std::vector<Condition> where;
  std::optional<int> min;
  std::optional<int> max;

  friend bool operator==(const CountRule&, const CountRule&) = default;
};

struct PassageRule {
  std::optional<int> count;
  std::optional<int> min_questions;
  std::optional<int> max_questions;

  friend bool operator==(const PassageRule&, const PassageRule&) = default;
};

using IdList = std::vector<std::string>;

struct AssemblyRules {
  std::vector<CountRule> constraints;
  std::vector<IdList> enemies;   // At most one of each list.
  std::vector<IdList> together;  // All or none of each list.
  IdList include;
  std::string order_by;
  PassageRule passages;

  [[nodiscard]] bool empty() const { return *this == AssemblyRules{}; }

  friend bool operator==(const AssemblyRules&, const AssemblyRules&) = default;
};

}  // namespace ogive::data
