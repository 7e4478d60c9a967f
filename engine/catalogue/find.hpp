#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ogive/data/records/item.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

inline constexpr const char* kAnyFlag = "any";
inline constexpr const char* kUnknownDifficulty = "unknown";

/// A question must meet all that is given.
struct ItemFilter {
  std::string search;
  std::optional<std::string> domain;  // "" for the questions that have none. Case does not count, here or in a topic.
  std::optional<std::string> topic;
  std::optional<std::string> status;
  std::optional<std::string> flag;        // One of the fix list's, or kAnyFlag.
  std::optional<std::string> difficulty;  // See difficulty_of(), or kUnknownDifficulty.

  [[nodiscard]] bool is_empty() const;
};

struct FoundItems {
  std::vector<data::RowId> rows;  // Those asked for, in the bank's order.
  std::size_t total = 0;
};

/// It loads no question. A filter by flag runs the audit, unless nothing has been written since the last, and so must
/// not stand within a transaction.
[[nodiscard]] FoundItems find_items(const Exam& exam, const ItemFilter& filter, std::size_t offset, std::size_t limit);

/// The values that a filter can take in this bank, each with its number of questions, in alphabetical order.
struct FilterChoices {
  using Counts = std::vector<std::pair<std::string, std::size_t>>;

  Counts domains;
  Counts topics;
};

[[nodiscard]] FilterChoices filter_choices(const Exam& exam);

}  // namespace ogive::engine
