#pragma once

#include <string>

#include "ogive/engine/access/names.hpp"
#include "ogive/engine/upkeep/exams.hpp"
#include "ogive/tools/json/status.hpp"
#include "ogive/tools/operations/base/operation.hpp"

namespace ogive::tools {

struct ListExams {
  static constexpr auto kSummary = "List the exams";
  static constexpr auto to_json = status_json;

  static auto run(const Context& context) {
    return listing(context.page, context.workspace.exam_names(),
                   [&](const std::string& name) { return engine::exam_status(context.workspace.exam(name)); });
  }
};

struct CreateExam {
  static constexpr auto kSummary = "Create an exam, unless it exists";
  static constexpr auto to_json = status_json;
  std::string name;
  bool must_be_new = false;

  Fields fields() {
    return {
        required({"exam", into(name), "NAME"}),
        {"must_be_new", into(must_be_new), "", "Refuse a name that an exam has already, instead of giving that exam"}};
  }
  auto run(const Context& context) const {
    return engine::exam_status(must_be_new ? engine::create_exam(context.workspace, name)
                                           : context.workspace.ensure_exam(engine::checked_name("an exam", name)));
  }
};

struct ShowExam {
  static constexpr auto kSummary = "Show what an exam holds";
  static constexpr auto to_json = status_json;

  static auto run(const Context& context) { return engine::exam_status(context.exam()); }
};

/// What an exam needs next, on its way from an empty bank to forecasts.
enum class NextStep { import_questions, calibrate, sit_exam, see_readiness };

[[nodiscard]] inline NextStep next_step(const engine::ExamStatus& status) {
  return status.items == 0                     ? NextStep::import_questions
         : !status.calibration || status.stale ? NextStep::calibrate
         : status.responses == 0               ? NextStep::sit_exam
                                               : NextStep::see_readiness;
}

struct OutlineExam {
  static constexpr auto kSummary = "Get an exam's length, time, domains and topics";
  struct Reply {
    std::string exam;
    engine::ExamOutline outline;
  };

  static Json to_json(const Reply& reply) { return outline_json(reply.exam, reply.outline); }
  static Reply run(const Context& context) {
    const engine::Exam exam = context.exam();
    return {exam.name(), engine::exam_outline(exam)};
  }
};

}  // namespace ogive::tools
