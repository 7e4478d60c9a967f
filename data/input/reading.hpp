#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/data/input/problems.hpp"

namespace ogive::data {

/// A wide table's numbers above 1 may be scores or the options chosen. Unless the caller knows, it has to show which.
enum class WideNumbers { unknown, scores };

/// What the caller knows about the files, and what their readers have to say. A reader that is handed one throws
/// Error::invalid, listing the bad rows, unless `problems` skips them.
struct Reading {
  std::string format;                   // Empty to detect it from the content.
  std::optional<DateOrder> date_order;  // Needed only where no date in the file settles it.
  std::string encoding;                 // Empty to detect it.
  bool keeps_blank_words = false;  // A log's "NA" or "null" stays an answer, since the bank may have such an option.
  WideNumbers wide_numbers = WideNumbers::unknown;
  Problems problems;
  std::vector<FileLayout> layouts;
};

}  // namespace ogive::data
