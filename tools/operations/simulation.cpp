#include "ogive/tools/operations/simulation.hpp"

#include <fmt/core.h>

#include "ogive/engine/exam/selection/rules.hpp"
#include "ogive/engine/files/marked_log.hpp"
#include "ogive/engine/learners/first_attempts.hpp"
#include "ogive/engine/simulation/files.hpp"
#include "ogive/tools/json/simulation.hpp"

namespace ogive::tools {
namespace {

std::vector<data::SelectionRule> rules_to_simulate(data::SelectionRule chosen, bool with_others) {
  std::vector rules{chosen};
  for (const std::string& name : engine::selection_rule_names()) {
    if (with_others && name != engine::selection_rule(chosen).name) {
      rules.push_back(engine::selection_rule_named(name));
    }
  }
  return rules;
}

}  // namespace

Fields exam_design_fields(SessionDesign& design) {
  const Words names{"mode",       "length", "precision",    "confidence", "min_length",
                    "max_length", "select", "max_exposure", "pilots"};
  Fields fields = design.fields();
  std::erase_if(fields, [&](const Field& field) { return std::ranges::count(names, field.name) == 0; });
  std::erase(std::ranges::find(fields, "mode", &Field::name)->binding.words, name_of(data::SessionMode::practice));
  return fields;
}

Fields Simulate::fields() {
  return Fields{{"learners",
                 into(learners),
                 "N",
                 "How many to simulate (default: 1000)",
                 {1, engine::kMostSimulatedLearners}},
                {"compare", into(compare), "", "Run every selection rule on the same learners"},
                {"replay_stored", into(replay_stored), "",
                 "Draw the learners and their answers from the database's responses"}} +
         exam_design_fields(design) + Fields{{"seed", into(design.options.seed), "N"}};
}

Json Simulate::to_json(const Reply& reply) {
  Json json = simulation_json(reply.results);
  json["warnings"] = reply.warnings;
  return json;
}

Simulate::Reply Simulate::run(const Context& context) const {
  if (int{replay.has_value()} + int{replay_stored} + int{learners || truth} > 1) {
    throw data::Error::invalid("a replay takes its learners from one log, so it takes no number of them and no truth");
  }
  engine::SimulationOptions options{.session = design.options_for(context.caller), .keep_log = keep_log};
  options.session.seed = options.session.seed.value_or(1);
  options.learners = learners.value_or(options.learners);
  const engine::Exam exam = context.exam();
  Reply reply{.warnings = engine::preflight_session(exam, options.session)};
  if (truth) {
    options.truth = engine::truth_in_bank(*exam.bank(), truth->rows, truth->file);
  }
  std::optional<irt::Responses> log;
  if (replay || replay_stored) {
    log = replay ? engine::first_attempts_on(*exam.bank(), *replay) : engine::load_first_attempts(exam).marks;
  }
  for (const data::SelectionRule rule : rules_to_simulate(options.session.select, compare)) {
    context.progress(fmt::format("Simulating {}…", engine::selection_rule(rule).name));
    options.session.select = rule;
    reply.results.push_back(log ? engine::replay_sessions(exam, options.session, *log)
                                : engine::simulate_sessions(exam, options));
  }
  if (keep_log) {
    reply.log_csv = engine::simulated_log_csv(*exam.bank(), reply.results.front().log, *options.session.seed);
  }
  return reply;
}

}  // namespace ogive::tools
