#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ogive::data {

/// The texts in a list as JSON, Python or NumPy print one into a cell: ["a", "b"], ['a', 'b'], ['a' 'b'] or [1, 2].
/// Empty if the cell is no such list.
[[nodiscard]] std::optional<std::vector<std::string>> parse_bracketed_list(std::string_view cell);

}  // namespace ogive::data
