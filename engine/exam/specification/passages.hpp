#pragma once

#include <cstdint>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"

namespace ogive::engine {

/// A bank's passages by number. The number 0 stands for none, and has no items.
struct Passages {
  explicit Passages(const data::Bank& bank) : of_item(bank.size()) {
    data::StringMap<std::uint32_t> numbers;
    for (data::ItemIndex item = 0; item < bank.size(); ++item) {
      if (!bank[item].passage.empty()) {
        of_item[item] = numbers.try_emplace(bank[item].passage, static_cast<std::uint32_t>(items.size())).first->second;
        items.resize(numbers.size() + 1);
        items[of_item[item]].push_back(item);
      }
    }
  }

  [[nodiscard]] bool empty() const { return items.size() == 1; }

  std::vector<std::uint32_t> of_item;
  std::vector<std::vector<data::ItemIndex>> items =
      std::vector<std::vector<data::ItemIndex>>(1);  // In the bank's order.
};

}  // namespace ogive::engine
