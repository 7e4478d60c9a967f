#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "ogive/engine/workspace.hpp"

// Exams as wholes. A new name that another exam has, in any case or spacing, throws Error::conflict.

namespace ogive::engine {

[[nodiscard]] Exam create_exam(Workspace& workspace, const std::string& name);

/// Everything in it stays, and so do the learners' links.
void rename_exam(const Exam& exam, const std::string& name);

/// What the exam that had this name is called now; the name itself, if an exam has it or none had it.
[[nodiscard]] std::string present_exam_name(Workspace& workspace, const std::string& name);

/// A new exam with the same bank and the active calibration, but no learners and no record of changes.
[[nodiscard]] Exam copy_exam(Workspace& workspace, const Exam& exam, const std::string& name);

struct DeletedExam {
  std::string name;
  std::map<std::string, std::int64_t> rows;  // By table.
  std::string compaction_fault;              // Why its bytes may remain in the file; empty if they are gone.
};

/// Unless `confirmation` is the exam's name, throws Error::invalid, which says what would be lost.
DeletedExam delete_exam(const Exam& exam, const std::string& confirmation);

}  // namespace ogive::engine
