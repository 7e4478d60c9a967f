#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/store/changes/versions.hpp"
#include "ogive/engine/editor/differences.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

struct ListedVersion {
  int number = 1;
  std::optional<data::Time> made_at;
  std::optional<data::StoredChange> change;
  std::string summary;
  std::int64_t responses = 0;           // Those that answered this version.
  bool counts = true;                   // It has the question's present meaning, so those are in its statistics.
  std::vector<Difference> differences;  // From the version before it.
};

/// Newest first. Reads the exam's whole log.
[[nodiscard]] std::vector<ListedVersion> list_versions(const Exam& exam, std::string_view item);

struct VersionComparison {
  int from = 1;
  int to = 1;
  std::vector<Difference> differences;
};

/// By default `to` is the present version, and `from` the one before `to`.
[[nodiscard]] VersionComparison compare_versions(const Exam& exam, std::string_view item, std::optional<int> from,
                                                 std::optional<int> to);

/// Throws Error::not_found, saying which there are.
[[nodiscard]] const data::ItemVersion& require_version(const std::vector<data::ItemVersion>& versions, int number);

}  // namespace ogive::engine
