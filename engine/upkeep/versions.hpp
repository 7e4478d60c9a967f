#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/data/store/upkeep/exam_versions.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

struct VersionOrder {
  std::string name;
  std::string from;                      // A date; empty for today.
  std::string time_zone;                 // In which that day begins; empty for the machine's.
  std::optional<std::string> blueprint;  // As TOML. Without it, today's is carried over.
  std::string blueprint_file = "the blueprint";
  bool keep_rules = false;  // Today's rules for choosing questions are carried over into `blueprint`.
  std::vector<data::DomainMove> renames;
  std::vector<std::string> drops;
  bool dry_run = false;
};

struct VersionDomain {
  std::string name;
  std::vector<std::string> was;  // The domains that its questions come from.
  std::size_t questions = 0;     // That are not retired; of a dropped domain, those that it retires.
  double share = 0.0;            // Of the exam.
};

/// A version, and what it does to the bank as that is now.
struct VersionEffect {
  data::ExamVersion version;  // Its row is 0 in a dry run.
  bool waits = false;         // Its date has not come.
  std::vector<VersionDomain> domains;
  std::vector<VersionDomain> dropped;
  std::size_t moved = 0;
  std::size_t retired = 0;
  std::vector<std::string> warnings;
};

/// Applies it at once unless its date lies ahead, in which case it applies itself then. Throws Error::invalid for
/// moves that do not fit the bank or the blueprint, and Error::conflict while another version is waiting.
VersionEffect add_exam_version(const Exam& exam, const VersionOrder& order);

/// Oldest first.
[[nodiscard]] std::vector<data::ExamVersion> list_exam_versions(const Exam& exam);

/// Removes the version that waits for its date. Throws Error::not_found if none does.
data::ExamVersion cancel_exam_version(const Exam& exam);

}  // namespace ogive::engine
