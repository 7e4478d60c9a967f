#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/store/changes/change_list.hpp"

// The rows of `change_records`.

namespace ogive::data {

struct ChangeRecord {
  std::optional<RowId> item;
  std::string name;
  std::string earlier;
};

/// Adds it to the open change, if there is one. Only the first record of a thing counts, and a new item needs none.
void add_change_record(Database& database, std::string_view subject, const ChangeRecord& record);

[[nodiscard]] std::vector<ChangeRecord> load_change_records(Database& database, RowId change, std::string_view subject);

/// The newest change after this one that still stands and has altered that subject, under any name if none is given.
[[nodiscard]] std::optional<StoredChange> later_change_to(Database& database, RowId change, std::string_view subject,
                                                          std::optional<RowId> item,
                                                          const std::optional<std::string>& name = {});

}  // namespace ogive::data
