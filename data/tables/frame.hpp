#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "ogive/data/input/input_file.hpp"

// A table that another program holds in memory, such as a data frame. It is read as the CSV file that it stands for.

namespace ogive::data {

struct FrameColumn {
  using FewCodes = std::vector<std::uint8_t>;
  using ManyCodes = std::vector<std::uint32_t>;

  std::string title;
  std::vector<std::string> texts{""};       // UTF-8 and all different; the first is empty. Some may be in no row.
  std::variant<FewCodes, ManyCodes> codes;  // By row: a position among the texts.

  [[nodiscard]] std::uint32_t code(std::size_t row) const {
    return std::visit([row](const auto& all) -> std::uint32_t { return all[row]; }, codes);
  }
};

struct Frame {
  std::string name;  // As messages show it.
  std::size_t rows = 0;
  std::vector<FrameColumn> columns;
};

/// Its header is on line 1.
[[nodiscard]] InputFile as_csv(const Frame& frame);

/// The row, from 0, that this line of the file belongs to. Empty for the header.
[[nodiscard]] std::optional<std::size_t> row_on_line(const Frame& frame, std::size_t line);

}  // namespace ogive::data
