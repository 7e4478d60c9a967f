#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

struct Forgotten {
  std::map<std::string, std::int64_t> rows;  // Deleted, by table.
  /// Why the deleted bytes may still be in the file; empty if they are gone. data::compact finishes the job.
  std::string compaction_fault;
  std::vector<std::string> other_exams;  // Where a learner of the same id, name or link was left alone.
};

/// Removes all that one exam holds on a learner, and then its bytes from the file. Calibrations, which name nobody,
/// stay and become stale. Call it outside any transaction.
Forgotten forget_learner(const Exam& exam, std::string_view learner);

}  // namespace ogive::engine
