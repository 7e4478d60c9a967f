#pragma once

#include <memory>
#include <string>

#include "ogive/engine/exam/pool.hpp"

namespace ogive::tests {

/// Two-option questions whose key is A, from easy to hard, dealt in turn to the domains "even" and "odd".
inline data::Bank simulated_bank(int size) {
  data::Bank bank;
  for (int number = 0; number < size; ++number) {
    bank.put(number + 1, {.id = "q" + std::to_string(number),
                          .options = {{.text = {"yes"}}, {.text = {"no"}}},
                          .key = data::Choice::of(0),
                          .domain = number % 2 == 0 ? "even" : "odd"});
  }
  return bank;
}

/// With a = 1, and b evenly from -3 to 3.
inline std::shared_ptr<const engine::CalibratedBank> evenly_calibrated(const data::Bank& bank) {
  data::Calibration calibration;
  for (std::size_t item = 0; item < bank.size(); ++item) {
    calibration.items.emplace_back(
        data::ItemParameters{.b = 6.0 * static_cast<double>(item) / static_cast<double>(bank.size() - 1) - 3.0});
  }
  return std::make_shared<const engine::CalibratedBank>(std::make_shared<const data::Bank>(bank), calibration);
}

inline void edit(data::Bank& bank, data::ItemIndex index, const auto& change) {
  data::Item item = bank[index];
  change(item);
  bank.put(bank.row_of(index), item);
}

}  // namespace ogive::tests
