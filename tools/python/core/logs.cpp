#include "ogive/tools/python/core/logs.hpp"

#include <fmt/core.h>

#include "ogive/engine/files/parameter_rows.hpp"
#include "ogive/irt/item_model.hpp"
#include "ogive/tools/operations/without_database.hpp"

namespace ogive::python {
namespace {

template <typename Request>
Request log_request_of(Call& call) {
  call.take_reading_options();
  Request request;
  call.fill(request.fields(), Request().fields());
  return request;
}

template <typename Request>
Json run_with_parameters(Call& call) {
  const auto request = log_request_of<Request>(call);
  const std::vector<data::ParameterRow> parameters = call.read_with(data::read_parameters, "parameters");
  data::ResponseLog log;
  if (call.has("data")) {
    log = call.read_log("data", tools::wide_numbers_for(parameters));
  } else {
    log.learners.emplace_back();  // One who has answered nothing.
  }
  return Request::to_json(request.run(parameters, log));
}

/// The outcomes that are worth a curve, each with its name and its number in the item's model.
std::vector<std::pair<std::string, std::size_t>> named_outcomes(const data::ParameterRow& row) {
  std::vector<std::pair<std::string, std::size_t>> outcomes;
  for (std::size_t score = 0; !row.steps.empty() && score <= row.steps.size(); ++score) {
    outcomes.emplace_back(fmt::format("score {}", row.scores.empty() ? static_cast<int>(score) : row.scores[score]),
                          irt::outcome_of_score(score, row.steps.size()));
  }
  if (row.steps.empty()) {
    outcomes.emplace_back("right", 1);
  }
  for (std::size_t answer = 0; answer < row.wrong_answers.size(); ++answer) {
    outcomes.emplace_back("answer " + row.wrong_answers[answer], 2 + answer);
  }
  return outcomes;
}

}  // namespace

Json fit(Call& call) {
  auto request = log_request_of<tools::FitLog>(call);
  request.options.progress = call.progress();
  const tools::FitLog::Reply reply = request.run(call.read_log("data", tools::wide_numbers_for(request.options.model)));
  Json json = tools::FitLog::to_json(reply);
  json["messages"] = reply.warnings;
  for (std::size_t item = 0; item < reply.rows.size(); ++item) {
    if (Json& entry = json["items"][item]; entry.contains("steps")) {
      entry["model"] = tools::or_null(reply.rows[item].step_model);  // So that the items are a table of parameters.
    }
  }
  return json;
}

Json score(Call& call) { return run_with_parameters<tools::ScoreLog>(call); }

Json next_item(Call& call) { return run_with_parameters<tools::PickNextItems>(call); }

Json curves(Call& call, const std::vector<double>& abilities) {
  return tools::json_array(call.read_with(data::read_parameters, "parameters"), [&](const data::ParameterRow& row) {
    const irt::ItemPosterior item = engine::known_item(row);
    const irt::ItemModel& model = irt::model_of(item);
    std::vector<double> chances(model.outcome_count(item) * abilities.size());
    std::vector<double> information(abilities.size());
    model.curves(item, abilities, {.probabilities = chances, .information = information});
    Json outcomes = Json::object();
    for (const auto& [name, outcome] : named_outcomes(row)) {
      const std::span curve = std::span(chances).subspan(outcome * abilities.size(), abilities.size());
      outcomes[name] = std::vector(curve.begin(), curve.end());
    }
    return Json{{"item", row.item}, {"information", information}, {"outcomes", std::move(outcomes)}};
  });
}

}  // namespace ogive::python
