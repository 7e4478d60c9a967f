#include "ogive/tools/server/routes.hpp"

#include <algorithm>

#include "ogive/data/text/strings.hpp"
#include "ogive/engine/access/names.hpp"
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
#include "ogive/tools/operations/table.hpp"
#include "ogive/tools/operations/transfer.hpp"
#include "ogive/tools/server/route_groups.hpp"

namespace ogive::tools {
namespace {

HttpResponse show_session_instead(const Route& /*route*/, Call& call, Context& context) {
  return json_response(session_json(perform(context, ShowSession{{call.path.at("session")}})));
}

std::vector<Route> session_routes() {
  const auto session = [](const char* rest) { return in_exam("/sessions/{session}") + rest; };
  std::vector<Route> routes{
      {"POST", session("/answers"), to<AnswerQuestion>(), "answer", "Session", 200,
       "The same answer sent again is stored once. A different one is refused with 409, except in an open mock."},
      {"GET", in_exam("/learners/{learner}/sessions"), to<ListSessions>(), "listSessions", "SessionSummaryPage"},
      {"POST", in_exam("/learners/{learner}/sessions"), to<StartSession>(), "startSession", "Session", 201,
       "Each call opens a new session, unless it repeats an Idempotency-Key. With a learner's token, lengths are at "
       "most 200, and select, max_exposure, pilots and seed are refused."},
      {"GET", session(""), to<ShowSession>(), "getSession", "Session"},
      {"DELETE", session("/answers/{item}"), to<ClearAnswer>(), "clearAnswer", "Session"},
      {"PUT", session("/flags/{item}"), to<FlagQuestion>(), "flag", "Session"},
      {"PUT", session("/position"), to<GoToQuestion>(), "goTo", "Session"},
      {"POST", session("/submit"), to<SubmitSession>(), "submit", "Session"},
      {"POST", session("/discard"), to<DiscardSession>(), "discard", "Session", 200,
       "A mock's answers are dropped. Refused with 409 for a session that was finished."},
      {"POST", session("/skip"), to<SkipQuestion>(), "skip", "Session", 200,
       "Refused with 409 for a question that is answerable."},
      {"GET", session("/review"), to<ReviewSession>(), "review", "Review", 200,
       "Refused with 409 until the session is done. In practice it holds the questions answered so far."}};
  // A repeated write gets the session as it now stands, which is of more use than the first reply and costs no space.
  for (Route& route : routes) {
    route.repeat = route.operation == to<StartSession>() ? answer_call : show_session_instead;
  }
  return routes;
}

std::vector<Route> quiz_routes() {
  const auto learner = [](const char* rest) { return in_exam("/learners/{learner}") + rest; };
  constexpr auto kPrivate = "Only the learner's own token reaches it. The owner's is refused with 403.";
  constexpr auto kWithoutNotes = "With the owner's token, notes are neither searched nor given.";
  return {
      {"GET", learner("/quiz-counts"), to<CountQuiz>(), "countQuiz", "QuizCounts"},
      {"GET", learner("/suggestions"), to<SuggestQuizzes>(), "listSuggestions", "SuggestionPage"},
      {"GET", learner("/notes"), to<ListNotes>(), "listNotes", "NotePage", 200, kPrivate},
      {"PUT", learner("/notes/{item}"), to<ChangeNote>(), "changeNote", "Note", 200, kPrivate},
      {"GET", learner("/questions"), to<SearchQuestions>(), "searchQuestions", "MetQuestionPage", 200, kWithoutNotes},
      {"GET", learner("/questions/{item}"), to<OpenQuestion>(), "openQuestion", "OpenedQuestion", 200, kWithoutNotes}};
}

std::vector<Route> access_routes() {
  return {{"GET", "/v1/me", to<DescribeCaller>(), "me", "Token"},
          {"GET", "/v1/tokens", to<ListTokens>(), "listTokens", "TokenPage"},
          {"POST", "/v1/tokens", to<IssueOwnerToken>(), "createOwnerToken", "IssuedToken", 201},
          {"DELETE", "/v1/tokens/{id}", to<RevokeToken>(), "revokeToken", "Token"},
          {"POST", in_exam("/links"), to<IssueLinks>(), "createLinks", "Links", 201},
          {"GET", in_exam("/learners"), to<ListLearners>(), "listLearners", "LearnerPage"},
          {"DELETE", in_exam("/learners/{learner}"), to<ForgetLearner>(), "forgetLearner", "Forgotten", 200,
           "Also clears their bytes from the database file. Exams go on meanwhile."}};
}

void attach_upload(Call& call) {
  auto& request = std::any_cast<ImportFiles&>(call.parsed);
  request.options.exam = engine::checked_name("an exam", call.path.at("exam"));
  request.files.push_back(data::make_input_file(engine::checked_name("a file", call.file_name), call.request->body));
}

std::vector<Route> bank_routes() {
  const Words but_mode_and_length{"precision", "confidence", "min_length",      "max_length", "select", "max_exposure",
                                  "pilots",    "minutes",    "shuffle_options", "domain",     "topic",  "seed",
                                  "form",      "only",       "domains",         "topics",     "items",  "today"};
  const Words new_scale{"new_scale"};
  return {{"GET", "/v1/exams", to<ListExams>(), "listExams", "ExamPage"},
          {"POST", "/v1/exams", to<CreateExam>(), "createExam", "Exam"},
          {"GET", in_exam(), to<ShowExam>(), "getExam", "Exam"},
          {"GET", in_exam("/outline"), to<OutlineExam>(), "getOutline", "Outline"},
          {"GET", in_exam("/preflight"), to<Preflight>(), "getPreflight", "Preflight", 200, "", but_mode_and_length},
          {"POST", in_exam("/imports"), to<ImportFiles>(), "importFile", "Import", 200,
           "The body is the file. It creates the exam if need be. All of the file is stored or none, and importing it "
           "again changes nothing.",
           Words(), attach_upload},
          {"POST", in_exam("/responses"), to<AddResponses>(), "addResponses", "Import", 200,
           "Follows the rules of importing a log."},
          {"GET", in_exam("/items"), to<ListItems>(), "listItems", "ItemPage"},
          {"GET", in_exam("/items/{item}"), to<GetItem>(), "getItem", "ItemWithAnswers"},
          {"GET", in_exam("/calibrations"), to<ListCalibrations>(), "listCalibrations", "ListedCalibrationPage"},
          {"POST", in_exam("/calibrations"), to<Calibrate>(), "calibrate", "NewCalibration", 201,
           "Activates the result, and answers when it is done. Exams go on meanwhile.", new_scale},
          {"PUT", in_exam("/calibrations/active"), to<ActivateCalibration>(), "activateCalibration", "Calibration"}};
}

std::vector<Route> form_routes() {
  return {{"GET", in_exam("/forms"), to<ListForms>(), "listForms", "Forms", 200,
           "A learner finds the forms' names and lengths in the outline."},
          {"POST", in_exam("/forms"), to<BuildForms>(), "buildForms", "Forms", 201,
           "Each call adds forms that avoid the earlier ones' questions. Exams go on meanwhile."},
          {"GET", in_exam("/forms/{form}"), to<ShowForm>(), "getForm", "FormWithQuestions"},
          {"GET", in_exam("/forms/{form}/paper"), to<PrintForm>(), "printForm"},
          {"DELETE", in_exam("/forms/{form}"), to<DeleteForm>(), "deleteForm", "DeletedForm"}};
}

std::vector<Route> readiness_routes() {
  return {{"GET", in_exam("/learners/{learner}/readiness"), to<EstimateReadiness>(), "getReadiness", "GuidedReadiness"},
          {"POST", in_exam("/learners/{learner}/readiness"), to<RecordReadiness>(), "recordReadiness",
           "GuidedReadiness", 201},
          {"GET", in_exam("/learners/{learner}/report"), to<LearnerReport>(), "learnerReport"},
          {"GET", in_exam("/readiness"), to<EstimateCohort>(), "listReadiness", "ReadinessPage"},
          {"GET", in_exam("/cohort"), to<AssessCohort>(), "getCohort", "Cohort"},
          {"GET", in_exam("/suspects"), to<ListSuspects>(), "listSuspects", "SuspectPage"},
          {"GET", in_exam("/reports/cohort"), to<CohortReport>(), "cohortReport"}};
}

std::vector<Route> study_routes() {
  return {{"GET", in_exam("/learners/{learner}/study"), to<ShowStudy>(), "getStudy", "Study", 200,
           "To do the day's work, start a session with `today`."},
          {"PUT", in_exam("/learners/{learner}/study"), to<PlanStudy>(), "planStudy", "StudyPlan", 200,
           "What is left out stays as it is. An outcome is for the date that was stored before."}};
}

std::vector<Route> audit_routes() {
  return {{"POST", in_exam("/learners/{learner}/item-reports"), to<ReportItem>(), "reportItem", "Reported"},
          {"GET", in_exam("/audit"), to<AuditBank>(), "audit", "Audit", 200,
           "It also holds questions that the logs clearly show to be miskeyed."},
          {"POST", in_exam("/items/{item}/fixes"), to<FixItem>(), "fixItem", "Fix"},
          {"GET", in_exam("/reports/bank"), to<BankReport>(), "bankReport"}};
}

}  // namespace

Route derived_route(const Operation& operation) {
  const std::vector<std::string> words = data::split(operation.name, ' ');
  return {.method = operation.work == Work::read || operation.work == Work::analysis ? "GET" : "POST",
          .pattern = in_exam("/" + data::join(words, "/")),
          .operation = &operation,
          .id = data::join(words, "_"),
          .tag = "other"};
}

const std::vector<Route>& all_routes() {
  static const std::vector<Route> routes = [] {
    std::vector<Route> all;
    const auto add = [&all](std::string_view tag, std::vector<Route> group) {
      for (Route& route : group) {
        all.emplace_back(std::move(route)).tag = tag;
      }
    };
    add("sessions", session_routes());  // First, since the router tries them in order.
    add("quizzes", quiz_routes());
    add("access", access_routes());
    add("bank", bank_routes());
    add("forms", form_routes());
    add("readiness", readiness_routes());
    add("study", study_routes());
    add("audit", audit_routes());
    add("editing", editing_routes());
    add("bank", catalogue_routes());
    add("exams", exam_upkeep_routes());
    add("uploads", uploads_routes());
    add("class", teaching_routes());
    add("access", learners_routes());
    add("sites", sites_routes());
    add("sites", events_routes());
    add("pages", page_routes());
    for (const Operation& operation : all_operations()) {
      if (operation.access != Access::local && std::ranges::count(all, &operation, &Route::operation) == 0) {
        all.push_back(derived_route(operation));
      }
    }
    for (Route& route : all) {
      route.segments = data::split(route.pattern, '/');
    }
    return all;
  }();
  return routes;
}

}  // namespace ogive::tools
