#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace ogive::data {

struct LetteredCell {
  std::string_view lead;  // What stands before option A.
  std::vector<std::string_view> options;
};

/// A cell that holds "A. ...", "B. ..." and so on, also as "a)" or "(A)". If the labels open lines, others are text.
[[nodiscard]] std::optional<LetteredCell> split_lettered(std::string_view cell);

}  // namespace ogive::data
