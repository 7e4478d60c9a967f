#include <fmt/core.h>

#include "ogive/engine/readiness/readiness.hpp"
#include "ogive/engine/session/session.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/demo_story.hpp"
#include "ogive/tools/cli/invocation.hpp"
#include "ogive/tools/cli/serving.hpp"
#include "ogive/tools/cli/terminal.hpp"
#include "ogive/tools/demo/demo_database.hpp"
#include "ogive/tools/demo/simulated_class.hpp"
#include "ogive/tools/json/readiness.hpp"

namespace ogive::tools {
namespace {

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
  fill_demo_database(path, invocation.seed().value_or(1));
  engine::Workspace workspace(path);
  const engine::Exam exam = workspace.exam(kDemoExam);
  if (invocation.has("serve")) {
    const engine::TokenOptions options{.label = "demo"};
    serve_database(invocation, path,
                   {.owner = engine::issue_owner_token(workspace, options),
                    .learner = engine::issue_learner_token(exam, "me", options),
                    .simulated_learner = engine::issue_learner_token(exam, kDemoLearner, options)});
    return;
  }
  invocation.show(
      [&] {
        const std::vector<engine::SessionSummary> sessions = engine::list_sessions(exam, kDemoLearner);
        return Json{{"database", path},
                    {"exam", exam.name()},
                    {"session", sessions.empty() ? Json() : Json(sessions.back().id)},
                    {"readiness", readiness_json(engine::estimate_readiness(exam, kDemoLearner))},
                    {"query", demo_query()}};
      },
      [&] { return demo_story(exam, shell_quoted(invocation.program())); });
}

}  // namespace

std::vector<Command> demo_commands() {
  const Flag serve{"serve", "", "Serve the demo, and print links to the learners' and the owner's pages"};
  return {{.name = "demo",
           .summary = "Show votes, a learner's weeks and a class, simulated in a database of its own",
           .flags = std::vector{serve} + address_flags(),
           .example = "ogive demo",
           .run = run_demo}};
}

}  // namespace ogive::tools
