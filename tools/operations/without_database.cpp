#include "ogive/tools/operations/without_database.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ogive/engine/calibration/fit_messages.hpp"
#include "ogive/engine/exam/selection/rules.hpp"
#include "ogive/irt/models/named_models.hpp"
#include "ogive/tools/json/fit.hpp"
#include "ogive/tools/json/simulation.hpp"
#include "ogive/tools/operations/base/common_fields.hpp"

namespace ogive::tools {

data::WideNumbers wide_numbers_for(std::optional<irt::Model> model) {
  const bool has_steps = model && irt::named_model(*model).step_model != nullptr;
  return has_steps ? data::WideNumbers::scores : data::WideNumbers::unknown;
}

data::WideNumbers wide_numbers_for(std::span<const data::ParameterRow> parameters) {
  const bool has_steps = std::ranges::any_of(parameters, [](const auto& row) { return !row.steps.empty(); });
  return has_steps ? data::WideNumbers::scores : data::WideNumbers::unknown;
}

Fields FitLog::fields() {
  return {model_field(options.model),
          {"prior", enum_into<irt::Prior>(options.prior, {"hierarchical", "none", "mirt"}), "",
           "With none, maximum likelihood, but for Beta(5, 17) on the 3PL's c; mirt applies that as mirt does"},
          {"max_iterations",
           into(options.max_iterations),
           "N",
           "Give up after this many cycles (default: 500)",
           {1, 1'000'000}},
          {"tolerance",
           into(options.tolerance),
           "X",
           "Stop once no parameter moves this far (default: 0.0001)",
           {1e-6, 1.0}},
          {"approximate_errors", into(approximate_errors), "",
           "Use the standard errors meant for large banks on a small one"}};
}

Json FitLog::to_json(const Reply& reply) { return log_fit_json(reply.fitted, reply.responses, reply.rows); }

FitLog::Reply FitLog::run(data::ResponseLog log) const {
  engine::MarkedLog marked = engine::mark_log(log, options.model);
  if (marked.first_attempts.size() == 0) {
    throw data::Error::invalid({log.file}, "there are no responses to fit");
  }
  log.rows = {};
  engine::FitLogOptions fitting = options;
  fitting.exact_errors = !approximate_errors;
  fitting.forms = std::move(marked.forms);
  Reply reply{engine::fit_log(marked.first_attempts, fitting), std::move(marked.first_attempts)};
  const irt::FitResult& fit = reply.fitted.fit;
  reply.rows = engine::fitted_rows(log.items, marked.categories, fit);
  for (const irt::FitWarning& warning : fit.warnings) {
    reply.warnings.push_back(
        engine::describe_warning(warning, fit.groups, [&](std::size_t item) { return log.items[item]; }));
  }
  if (irt::named_model(reply.fitted.model).wrong_answers &&
      std::ranges::all_of(reply.rows, [](const data::ParameterRow& row) { return row.wrong_answers.empty(); })) {
    reply.warnings.emplace_back(
        "The log does not say which wrong answers were given, so this is a fit of right and wrong alone. That needs an "
        "\"answer\" column.");
  }
  return reply;
}

Fields ScoreLog::fields() {
  return {{"method", enum_into<irt::ScoringMethod>(method, {"eap", "map", "wle", "ml"}), "",
           "The estimator (default: eap); ml has no value for all right or all wrong"},
          {"ability_variance",
           into(ability_variance),
           "V",
           "The population's, for eap and map (default: 1); a Rasch fit prints its own",
           {0.001, 1000.0}}};
}

Json ScoreLog::to_json(const std::vector<engine::LearnerScore>& scores) {
  return json_array(scores, learner_score_json);
}

std::vector<engine::LearnerScore> ScoreLog::run(std::span<const data::ParameterRow> parameters,
                                                const data::ResponseLog& log) const {
  return engine::score_log(parameters, log, method, {.sd = std::sqrt(ability_variance)});
}

Fields PickNextItems::fields() {
  return {{"select", word_into(select, engine::selection_rule_names(), std::identity()), "",
           "How questions are chosen (default: auto)"},
          {"seed", into(seed), "N"}};
}

Json PickNextItems::to_json(const std::vector<engine::NextItem>& picks) { return json_array(picks, next_item_json); }

std::vector<engine::NextItem> PickNextItems::run(std::span<const data::ParameterRow> parameters,
                                                 const data::ResponseLog& log) const {
  return engine::next_items(parameters, log, engine::selection_rule_named(select), seed);
}

}  // namespace ogive::tools
