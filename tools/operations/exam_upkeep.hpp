#pragma once

#include <string>

#include "ogive/engine/status.hpp"
#include "ogive/engine/upkeep/exams.hpp"
#include "ogive/engine/upkeep/versions.hpp"
#include "ogive/tools/json/exam_versions.hpp"
#include "ogive/tools/json/status.hpp"
#include "ogive/tools/operations/base/operation.hpp"

namespace ogive::tools {

struct AddExamVersion {
  static constexpr auto kSummary = "Move to a new version of the exam, now or from a date";
  static constexpr auto to_json = version_effect_json;
  engine::VersionOrder order;

  Fields fields();
  auto run(const Context& context) const { return engine::add_exam_version(context.exam(), order); }
};

struct ListExamVersions {
  static constexpr auto kSummary = "List the exam's versions, and the one that waits for its date";
  static constexpr auto to_json = exam_version_json;

  static auto run(const Context& context) { return listing(context.page, engine::list_exam_versions(context.exam())); }
};

struct CancelExamVersion {
  static constexpr auto kSummary = "Cancel the version that waits for its date";
  static constexpr auto to_json = exam_version_json;

  static auto run(const Context& context) { return engine::cancel_exam_version(context.exam()); }
};

/// What the requests that give an exam, or its copy, a new name share.
struct ExamAndName {
  std::string exam;
  std::string name;

  Fields fields() { return {required({"exam", into(exam), "NAME"}), required({"name", into(name), "NEW_NAME"})}; }
};

struct RenameExam : ExamAndName {
  static constexpr auto kSummary = "Rename an exam; its learners' links keep working";

  static Json to_json(const ExamAndName& reply) { return {{"exam", reply.name}, {"former_name", reply.exam}}; }
  ExamAndName run(const Context& context) const {
    engine::rename_exam(context.workspace.exam(exam), name);
    return {exam, name};
  }
};

struct CopyExam : ExamAndName {
  static constexpr auto kSummary = "Copy an exam's bank and calibration, without its learners";
  static constexpr auto to_json = status_json;

  auto run(const Context& context) const {
    return engine::exam_status(engine::copy_exam(context.workspace, context.workspace.exam(exam), name));
  }
};

struct DeleteExam {
  static constexpr auto kSummary = "Delete an exam with its questions, learners and answers, for good";
  std::string exam;
  std::string confirm;

  Fields fields() {
    return {required({"exam", into(exam), "NAME"}),
            {"confirm", into(confirm), "SAME_NAME", "The exam's name once more. Without it, nothing is deleted"}};
  }
  static Json to_json(const engine::DeletedExam& deleted) {
    return {{"exam", deleted.name}, {"rows", deleted.rows}, {"compacted", deleted.compaction_fault.empty()}};
  }
  auto run(const Context& context) const { return engine::delete_exam(context.workspace.exam(exam), confirm); }
};

}  // namespace ogive::tools
