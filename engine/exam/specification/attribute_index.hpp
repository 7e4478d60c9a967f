#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"

namespace ogive::engine {

/// Finds a bank's questions by their attributes. Each distinct value is read once, however many rules name it.
class AttributeIndex {
 public:
  explicit AttributeIndex(const data::Bank& bank) : bank_(bank) {}

  [[nodiscard]] bool has(const std::string& attribute) { return !values_of(attribute).empty(); }
  /// Those that meet all the conditions, in the bank's order.
  [[nodiscard]] std::vector<data::ItemIndex> matching(const std::vector<data::Condition>& where);
  /// By item, the place of its value among the bank's: numbers, then texts, and last the questions that have none.
  [[nodiscard]] std::vector<std::uint32_t> ranks(const std::string& attribute);

 private:
  struct Value {
    std::string folded;
    std::optional<double> number;
    std::vector<data::ItemIndex> items;

    [[nodiscard]] bool meets(const data::Condition& condition) const;
  };

  [[nodiscard]] const std::vector<Value>& values_of(const std::string& attribute);

  const data::Bank& bank_;
  std::map<std::string, std::vector<Value>> values_;
};

}  // namespace ogive::engine
