#include "ogive/tools/operations/table.hpp"

#include <algorithm>
#include <stdexcept>

#include "ogive/tools/operations/access.hpp"
#include "ogive/tools/operations/audit.hpp"
#include "ogive/tools/operations/bank.hpp"
#include "ogive/tools/operations/calibration.hpp"
#include "ogive/tools/operations/catalogue.hpp"
#include "ogive/tools/operations/changes.hpp"
#include "ogive/tools/operations/cohort.hpp"
#include "ogive/tools/operations/editing.hpp"
#include "ogive/tools/operations/events.hpp"
#include "ogive/tools/operations/exam_upkeep.hpp"
#include "ogive/tools/operations/forms.hpp"
#include "ogive/tools/operations/items.hpp"
#include "ogive/tools/operations/learners.hpp"
#include "ogive/tools/operations/quizzes.hpp"
#include "ogive/tools/operations/readiness.hpp"
#include "ogive/tools/operations/sessions.hpp"
#include "ogive/tools/operations/simulation.hpp"
#include "ogive/tools/operations/sites.hpp"
#include "ogive/tools/operations/study.hpp"
#include "ogive/tools/operations/teaching.hpp"
#include "ogive/tools/operations/transfer.hpp"
#include "ogive/tools/operations/uploads.hpp"

namespace ogive::tools {

// A new line needs nothing more: a front end that has no place of its own for an operation derives one from its name.
const std::vector<Operation>& all_operations() {
  using enum Access;
  using enum Work;
  static const std::vector<Operation> table{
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
      operation<Simulate>("simulate", local, analysis),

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
      operation<AddResponses>("responses add", owner, append),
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

      operation<AddItem>("item add", owner, job),
      operation<EditItem>("item edit", owner, job),
      operation<PreviewItem>("item preview", owner, analysis),
      operation<GetItemSource>("item source", owner, read),
      operation<ListItemVersions>("item versions", owner, analysis),
      operation<CompareItemVersions>("item compare", owner, read),
      operation<ListChanges>("change list", owner, read),
      operation<UndoChange>("change undo", owner, job),
      operation<ListItemFilters>("item filters", owner, read),
      operation<ChangeItems>("bulk change", owner, job),

      operation<AddExamVersion>("versions add", owner, job),
      operation<ListExamVersions>("versions list", owner, read),
      operation<CancelExamVersion>("versions cancel", owner, write),
      operation<RenameExam>("exams rename", owner, write),
      operation<CopyExam>("exams copy", owner, job),
      operation<DeleteExam>("exams delete", owner, job),

      operation<ListImports>("import list", owner, read),
      operation<ShowImport>("import show", owner, analysis),
      operation<TakeBackImport>("import undo", owner, job),
      operation<ListVoteSources>("votes list", owner, analysis),
      operation<TakeBackVotes>("votes remove", owner, job),

      operation<ShowClass>("class show", owner, analysis),
      operation<ListClassMembers>("class learners", owner, analysis),
      operation<ListClassDomains>("class domains", owner, analysis),
      operation<ListMostMissed>("class missed", owner, analysis),
      operation<ListGroups>("class groups", owner, read),
      operation<SetAssignment>("assignment set", owner, write),
      operation<ListAssignments>("assignment list", owner, analysis),
      operation<ShowAssignment>("assignment show", owner, analysis),
      operation<RemoveAssignment>("assignment remove", owner, write),
      operation<ListAssignedWork>("assignment due", learner, read),

      operation<AddLearner>("learner add", owner, write),
      operation<ChangeLearner>("learner set", owner, write),
      operation<MergeLearner>("learner merge", owner, write),
      operation<ListTwins>("learner twins", owner, read),
      operation<MatchLearners>("learner match", owner, job),
      operation<ExtendToken>("token extend", owner, write),
      operation<NarrowToken>("token narrow", owner, write),
      operation<ShowGuests>("guests show", owner, analysis),
      operation<SetGuests>("guests set", owner, write),
      operation<AdmitGuest>("guests add", anyone, write),
      operation<MergeGuest>("guests merge", owner, write),

      operation<ListOrigins>("origin list", owner, read),
      operation<AddOrigin>("origin add", owner, write),
      operation<RemoveOrigin>("origin remove", owner, write),
      operation<ShowBrand>("brand show", owner, read),
      operation<SetBrand>("brand set", owner, write),
      operation<SetLogo>("logo set", owner, write),
      operation<RemoveLogo>("logo remove", owner, write),
      operation<ReadEvents>("events", owner, read),
  };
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
