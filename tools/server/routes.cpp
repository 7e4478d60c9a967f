#include "ogive/tools/server/routes.hpp"

#include <algorithm>

#include "ogive/data/text/strings.hpp"
#include "ogive/engine/access/names.hpp"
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
#include "ogive/tools/operations/sites.hpp"
#include "ogive/tools/operations/study.hpp"
#include "ogive/tools/operations/table.hpp"
#include "ogive/tools/operations/teaching.hpp"
#include "ogive/tools/operations/transfer.hpp"
#include "ogive/tools/operations/uploads.hpp"

namespace ogive::tools {
namespace {

template <typename Request>
const Operation* to() {
  return &operation_of(typeid(Request));
}

std::string in_exam(std::string_view rest = {}) { return std::string("/v1/exams/{exam}").append(rest); }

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
           "Also clears their bytes from the database file. Exams go on meanwhile."},
          {"POST", in_exam("/learners"), to<AddLearner>(), "addLearner", "Learner", 201},
          {"PUT", in_exam("/learners/{learner}"), to<ChangeLearner>(), "changeLearner", "Learner", 200,
           "What is left out stays as it is."},
          {"POST", in_exam("/learners/{learner}/merge"), to<MergeLearner>(), "mergeLearner", "Merged", 200,
           "All or nothing, and safe to repeat. The id that goes then leads to the one that stays."},
          {"GET", in_exam("/twins"), to<ListTwins>(), "listTwins", "TwinsPage", 200,
           "Only a database from an earlier release can hold any."},
          {"POST", in_exam("/learner-matches"), to<MatchLearners>(), "matchLearners", "LearnerMatches", 200,
           "Stores nothing. Gives at most 20 learners for a name."},
          {"PUT", "/v1/tokens/{id}/exams/{exam}", to<ExtendToken>(), "extendToken", "Token", 200,
           "Refused with 409 if `learner` is left out and the exam has somebody of the holder's id."},
          {"DELETE", "/v1/tokens/{id}/exams/{exam}", to<NarrowToken>(), "narrowToken", "Token"},
          {"GET", in_exam("/guests"), to<ShowGuests>(), "getGuests", "Guests"},
          {"PUT", in_exam("/guests"), to<SetGuests>(), "setGuests", "Guests", 200, "What is left out stays as it is."},
          {"POST", in_exam("/guests"), to<AdmitGuest>(), "addGuest", "IssuedToken", 201,
           "Refused with 403 unless the owner has turned guests on, and with 429 while there are too many. Each call "
           "makes another guest, whatever its Idempotency-Key."},
          {"POST", in_exam("/guests/{guest}/merge"), to<MergeGuest>(), "mergeGuest", "Merged", 200,
           "All or nothing, and safe to repeat. The guest's token stops working. Refused with 409 if the guest went "
           "to another account."}};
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
           "Follows the rules of importing a log. It stores no readiness, and so makes no verdict_changed event: POST "
           "to the learner's /readiness afterwards for that."},
          {"GET", in_exam("/items"), to<ListItems>(), "listItems", "ItemPage"},
          {"GET", in_exam("/items/{item}"), to<GetItem>(), "getItem", "ItemWithAnswers"},
          {"GET", in_exam("/calibrations"), to<ListCalibrations>(), "listCalibrations", "ListedCalibrationPage"},
          {"POST", in_exam("/calibrations"), to<Calibrate>(), "calibrate", "NewCalibration", 201,
           "Activates the result, and answers when it is done. Exams go on meanwhile.", new_scale},
          {"PUT", in_exam("/calibrations/active"), to<ActivateCalibration>(), "activateCalibration", "Calibration"},
          {"GET", in_exam("/item-filters"), to<ListItemFilters>(), "listItemFilters", "ItemFilters"},
          {"POST", in_exam("/bulk-changes"), to<ChangeItems>(), "changeItems", "BulkChange", 200,
           "Select the questions by `items`, by a search and filters as in the list of questions, or by `all`. Refused "
           "with 409 if `expected` is given and another number is selected."}};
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

std::vector<Route> editing_routes() {
  return {
      {"POST", in_exam("/items"), to<AddItem>(), "addItem", "Edited", 201, "It is checked by the rules of an import."},
      {"PUT", in_exam("/items/{item}"), to<EditItem>(), "editItem", "Edited", 200,
       "With `based_on`, it is refused with 409 if someone has changed the question since."},
      {"POST", in_exam("/item-previews"), to<PreviewItem>(), "previewItem", "EditPreview"},
      {"GET", in_exam("/items/{item}/source"), to<GetItemSource>(), "getItemSource", "ItemSource"},
      {"GET", in_exam("/items/{item}/versions"), to<ListItemVersions>(), "listItemVersions", "ItemVersionPage"},
      {"GET", in_exam("/items/{item}/comparison"), to<CompareItemVersions>(), "compareItemVersions",
       "VersionComparison"},
      {"GET", in_exam("/changes"), to<ListChanges>(), "listChanges", "ChangePage"},
      {"POST", in_exam("/changes/{change}/undo"), to<UndoChange>(), "undoChange", "Undone", 200,
       "Refused with 409 where a later change has altered the same thing. Sent again, it changes nothing."}};
}

std::vector<Route> exam_routes() {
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

std::vector<Route> upload_routes() {
  return {{"GET", in_exam("/imports"), to<ListImports>(), "listImports", "PastImportPage", 200,
           "Dry runs, imports that changed nothing and rows sent to /responses are not listed."},
          {"GET", in_exam("/imports/{import}"), to<ShowImport>(), "showImport", "PastImportWithNotes"},
          {"POST", in_exam("/imports/{import}/undo"), to<TakeBackImport>(), "takeBackImport", "ImportTakenBack", 200,
           "Refused with 409 where a later change has altered the same thing. Sent again, it changes nothing."},
          {"GET", in_exam("/vote-sources"), to<ListVoteSources>(), "listVoteSources", "VoteSourcePage"},
          {"POST", in_exam("/vote-sources/remove"), to<TakeBackVotes>(), "takeBackVotes", "VotesTakenBack"}};
}

std::vector<Route> class_routes() {
  return {{"GET", in_exam("/class"), to<ShowClass>(), "getClass", "ClassView", 200,
           "It reads every learner's answers. The routes below it give each list whole."},
          {"GET", in_exam("/class/learners"), to<ListClassMembers>(), "listClassMembers", "ClassMembers"},
          {"GET", in_exam("/class/domains"), to<ListClassDomains>(), "listClassDomains", "ClassDomainPage"},
          {"GET", in_exam("/class/missed"), to<ListMostMissed>(), "listMostMissed", "MissedQuestionPage"},
          {"GET", in_exam("/class/groups"), to<ListGroups>(), "listGroups", "ClassGroupPage"},
          {"GET", in_exam("/assignments"), to<ListAssignments>(), "listAssignments", "AssignmentProgressPage"},
          {"POST", in_exam("/assignments"), to<SetAssignment>(), "setAssignment", "Assignment"},
          {"DELETE", in_exam("/assignments/{assignment}"), to<RemoveAssignment>(), "removeAssignment", "Assignment"},
          {"GET", in_exam("/assignments/{assignment}/learners"), to<ShowAssignment>(), "showAssignment",
           "AssignmentResults"},
          {"GET", in_exam("/learners/{learner}/assignments"), to<ListAssignedWork>(), "listAssignedWork",
           "AssignedWorkPage", 200, "To do one, start a session on its `form`."}};
}

void attach_logo(Call& call) {
  std::any_cast<SetLogo&>(call.parsed).file = {.name = engine::checked_name("a file", call.file_name),
                                               .bytes = call.request->body};
}

std::vector<Route> site_routes() {
  return {{"GET", "/v1/origins", to<ListOrigins>(), "listOrigins", "SiteOriginPage", 200,
           "Origins that the server was started with are allowed too, but are not listed."},
          {"POST", "/v1/origins", to<AddOrigin>(), "addOrigin", "SiteOrigin", 201,
           "It holds at once. Adding a site again changes nothing."},
          {"DELETE", "/v1/origins/{id}", to<RemoveOrigin>(), "removeOrigin", "SiteOrigin"},
          {"GET", "/v1/brand", to<ShowBrand>(), "getBrand", "Brand"},
          {"PUT", "/v1/brand", to<SetBrand>(), "setBrand", "Brand", 200, "What is left out stays as it is."},
          {"PUT", "/v1/brand/logo", to<SetLogo>(), "setLogo", "Brand", 200,
           "The body is a PNG, JPEG, GIF, WebP or SVG file of at most 256 KiB and 4,096 pixels a side.", Words(),
           attach_logo},
          {"DELETE", "/v1/brand/logo", to<RemoveLogo>(), "removeLogo", "Brand"},
          {"GET", in_exam("/events"), to<ReadEvents>(), "readEvents", "Events", 200,
           "Oldest first. Keep `next`, and send it as `after` to get only what is new."}};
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
    add("exams", exam_routes());
    add("uploads", upload_routes());
    add("class", class_routes());
    add("sites", site_routes());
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
