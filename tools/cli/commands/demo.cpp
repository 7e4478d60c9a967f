#include <fmt/core.h>

#include "ogive/data/store/database.hpp"
#include "ogive/engine/readiness/readiness.hpp"
#include "ogive/engine/session/session.hpp"
#include "ogive/engine/session/simulated_learner.hpp"
#include "ogive/engine/status.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/invocation.hpp"
#include "ogive/tools/cli/readiness_summary.hpp"
#include "ogive/tools/cli/serving.hpp"
#include "ogive/tools/cli/terminal.hpp"
#include "ogive/tools/demo/demo_database.hpp"
#include "ogive/tools/json/readiness.hpp"

namespace ogive::tools {
namespace {

constexpr const char* kDemoLearner = "simulated-learner";
constexpr const char* kDemoQuery =
    "SELECT learner, created_at, round(pass_probability, 2) AS pass, round(expected_score, 2) AS score FROM readiness";

/// On a later run the same request key finds the session already sat.
engine::SessionView sit_demo_session(const engine::Exam& exam, std::uint64_t seed) {
  constexpr double kAbility = 0.5;
  const engine::SessionView opened = engine::start_session(exam, kDemoLearner, {.length = 25, .seed = seed}, "demo");
  return opened.done() ? opened : engine::sit_simulated_session(exam, opened.id, kAbility, seed);
}

StyledText tell_demo(const engine::Exam& exam, const engine::SessionView& session, const std::string& program) {
  const engine::ExamStatus status = engine::exam_status(exam);
  const std::string database = shell_quoted(exam.database().path());
  const std::string run = fmt::format("{} --db {}", program, database);
  return wrap(fmt::format("1. {} holds {} on machine-learning engineering and {}. The questions are model-written and "
                          "the votes are simulated.",
                          database, data::count_of(status.items, "question"), data::count_of(status.votes, "vote"))) +
         "2. The votes were turned into a difficulty, with a range, for each question.\n" +
         wrap(fmt::format("3. A simulated learner sat an adaptive exam and got {} of {} right.", session.score->right,
                          session.score->questions)) +
         "\n" + readiness_summary(exam, kDemoLearner, run + " ") +
         fmt::format(
             "\nThat estimate is a row in SQLite:\n  sqlite3 -header -column {0} \"{1}\"\n"
             "\nSit the exam yourself, then open your report:\n  {2} exam --learner me\n"
             "  {2} report learner --learner me -o report.html\n"
             "\nOr do both in a browser:\n  {2} demo --serve\n",
             database, kDemoQuery, run);
}

void run_demo(Invocation& invocation) {
  if (!invocation.has("serve") && (invocation.has("host") || invocation.has("port"))) {
    throw UsageError("--host and --port go with --serve");
  }
  // $OGIVE_DB and ogive.db are where people keep their own data.
  const std::string wanted = invocation.text("db").value_or("ogive-demo.db");
  const std::string path = demo_database_path(wanted);
  if (path != wanted) {
    print_warning(fmt::format("{} is not a demo database and was left alone; the demo is in {}", wanted, path));
  }
  const std::uint64_t seed = invocation.seed().value_or(1);
  engine::Workspace workspace(path, {.create = true});
  const engine::Exam exam = load_demo(workspace, seed);
  const engine::SessionView session = sit_demo_session(exam, seed);
  if (invocation.has("serve")) {
    const engine::TokenOptions options{.label = "demo"};
    serve_database(invocation, path,
                   {.owner = engine::issue_owner_token(workspace, options),
                    .learner = engine::issue_learner_token(exam, "me", options)});
    return;
  }
  invocation.show(
      [&] {
        return Json{{"database", path},
                    {"exam", exam.name()},
                    {"session", session.id},
                    {"readiness", readiness_json(engine::estimate_readiness(exam, kDemoLearner))},
                    {"query", kDemoQuery}};
      },
      [&] { return tell_demo(exam, session, shell_quoted(invocation.program())); });
}

}  // namespace

std::vector<Command> demo_commands() {
  const Flag serve{"serve", "", "Serve the demo, and print links to the learner's and the owner's page"};
  return {{.name = "demo",
           .summary = "Run the whole chain on a built-in bank, in a database of its own",
           .flags = std::vector{serve} + address_flags(),
           .example = "ogive demo",
           .run = run_demo}};
}

}  // namespace ogive::tools
