#include "ogive/tools/operations/exam_upkeep.hpp"
#include "ogive/tools/server/route_groups.hpp"

namespace ogive::tools {

std::vector<Route> exam_upkeep_routes() {
  return {{"GET", in_exam("/versions"), to<ListExamVersions>(), "listExamVersions", "ExamVersionPage"},
          {"POST", in_exam("/versions"), to<AddExamVersion>(), "addExamVersion", "VersionEffect", 200,
           "Refused with 409 while another version waits for its date."},
          {"DELETE", in_exam("/versions/waiting"), to<CancelExamVersion>(), "cancelExamVersion", "ExamVersion"},
          {"PUT", in_exam("/name"), to<RenameExam>(), "renameExam", "RenamedExam", 200,
           "Refused with 409 if another exam has the name."},
          {"POST", in_exam("/copies"), to<CopyExam>(), "copyExam", "Exam", 201,
           "Refused with 409 if an exam has the name. Other writes wait meanwhile."},
          {"POST", in_exam("/delete"), to<DeleteExam>(), "deleteExam", "DeletedExam", 200,
           "Refused with 400 unless `confirm` is the exam's name. Other writes wait meanwhile."}};
}

}  // namespace ogive::tools
