#include "ogive/tools/operations/table.hpp"

#include <algorithm>
#include <stdexcept>

#include "ogive/tools/operations/access.hpp"
#include "ogive/tools/operations/audit.hpp"
#include "ogive/tools/operations/bank.hpp"
#include "ogive/tools/operations/calibration.hpp"
#include "ogive/tools/operations/cohort.hpp"
#include "ogive/tools/operations/forms.hpp"
#include "ogive/tools/operations/items.hpp"
#include "ogive/tools/operations/quizzes.hpp"
#include "ogive/tools/operations/readiness.hpp"
#include "ogive/tools/operations/sessions.hpp"
#include "ogive/tools/operations/study.hpp"
#include "ogive/tools/operations/transfer.hpp"

namespace ogive::tools {
namespace {

std::vector<Operation> with_other_parts(std::vector<Operation> table) {
  for (const auto part : {editing_operations, catalogue_operations, exam_upkeep_operations, uploads_operations,
                          teaching_operations, learners_operations, sites_operations, events_operations}) {
    std::ranges::copy(part(), std::back_inserter(table));
  }
  return table;
}

}  // namespace

// A new line needs nothing more: a front end that has no place of its own for an operation derives one from its name.
const std::vector<Operation>& all_operations() {
  using enum Access;
  using enum Work;
  static const std::vector<Operation> table = with_other_parts({
      operation<StartSession>("session start", guest, write),
      operation<AnswerQuestion>("session answer", guest, write),
      operation<ShowSession>("session show", guest, read),
      operation<GoToQuestion>("session go", guest, write),
      operation<FlagQuestion>("session flag", guest, write),
      operation<ClearAnswer>("session clear", guest, write),
      operation<SubmitSession>("session submit", guest, write),
      operation<DiscardSession>("session discard", guest, write),
      operation<SkipQuestion>("session skip", guest, write),
      operation<ReviewSession>("session review", guest, read),
      operation<ListSessions>("session list", guest, read),
      operation<Preflight>("preflight", owner, analysis),

      operation<CountQuiz>("quiz count", guest, read),
      operation<SuggestQuizzes>("quiz suggest", guest, read),
      operation<ChangeNote>("note set", learner, write),
      operation<ListNotes>("note list", guest, read),
      operation<SearchQuestions>("question search", guest, read),
      operation<OpenQuestion>("question show", guest, read),

      operation<BuildForms>("forms build", owner, job),
      operation<ListForms>("forms list", owner, analysis),
      operation<ShowForm>("forms show", owner, analysis),
      operation<PrintForm>("forms print", owner, analysis),
      operation<DeleteForm>("forms delete", owner, write),

      operation<EstimateReadiness>("readiness estimate", guest, read),
      operation<RecordReadiness>("readiness record", owner, write),
      operation<EstimateCohort>("cohort estimate", owner, analysis),
      operation<RecordCohort>("cohort record", local, job),
      operation<AssessCohort>("cohort", owner, analysis),
      operation<ListSuspects>("suspects", owner, analysis),
      operation<LearnerReport>("report learner", guest, read),
      operation<CohortReport>("report cohort", owner, analysis),
      operation<CheckForecasts>("outcomes", local, analysis),
      operation<ShowStudy>("study", guest, read),
      operation<PlanStudy>("study plan", guest, write),

      operation<ListExams>("exam list", owner, read),
      operation<CreateExam>("exam create", owner, job),
      operation<ShowExam>("status", owner, read),
      operation<OutlineExam>("exam outline", guest, read),
      operation<ListItems>("items", owner, analysis),
      operation<GetItem>("item get", owner, analysis),

      operation<ImportFiles>("import", owner, job),
      operation<AddResponses>("responses add", owner, write),
      operation<ExportData>("export", local, analysis),
      operation<BackUp>("backup", local, job),
      operation<Compact>("compact", local, job),

      operation<Calibrate>("calibrate", owner, job),
      operation<ListCalibrations>("calibration list", owner, read),
      operation<CompareCalibrations>("calibration diff", local, analysis),
      operation<ActivateCalibration>("calibration activate", owner, write),
      operation<Evaluate>("evaluate", local, analysis),
      operation<Predict>("predict", local, analysis),

      operation<AuditBank>("audit", owner, analysis),
      operation<ExamineBank>("statistics", local, analysis),
      operation<ExamineItem>("item show", local, analysis),
      operation<BankReport>("report bank", owner, analysis),
      operation<FixItem>("item fix", owner, write),
      operation<ReportItem>("item report", learner, write),

      operation<DescribeCaller>("token show", guest, read),
      operation<ListTokens>("token list", owner, read),
      operation<IssueOwnerToken>("token create", owner, write),
      operation<IssueLinks>("token links", owner, write),
      operation<RevokeToken>("token revoke", owner, write),
      operation<ListLearners>("learner list", owner, read),
      operation<ForgetLearner>("forget", owner, job),
  });
  return table;
}

const Operation& operation_of(std::type_index request) {
  const auto found = std::ranges::find(all_operations(), request, &Operation::type);
  if (found == all_operations().end()) {
    throw std::logic_error(std::string("the table of operations lacks ") + request.name());
  }
  return *found;
}

}  // namespace ogive::tools
