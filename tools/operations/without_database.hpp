#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ogive/data/results/response_log.hpp"
#include "ogive/engine/files/fit_log.hpp"
#include "ogive/engine/files/next_items.hpp"
#include "ogive/engine/files/score_log.hpp"
#include "ogive/tools/operations/base/fields.hpp"

// Requests that need no database, and so are not in the table of operations. The front end reads their files.

namespace ogive::tools {

// How to read the log: a wide table's numbers are scores if the model, or any of the parameters, has steps.
[[nodiscard]] data::WideNumbers wide_numbers_for(std::optional<irt::Model> model);
[[nodiscard]] data::WideNumbers wide_numbers_for(std::span<const data::ParameterRow> parameters);

struct FitLog {
  struct Reply {
    engine::LogFit fitted;
    irt::Responses responses;
    std::vector<data::ParameterRow> rows;
    std::vector<std::string> warnings;
  };
  engine::FitLogOptions options;
  bool approximate_errors = false;

  [[nodiscard]] Fields fields();
  [[nodiscard]] static Json to_json(const Reply& reply);
  [[nodiscard]] Reply run(data::ResponseLog log) const;
};

struct ScoreLog {
  irt::ScoringMethod method = irt::ScoringMethod::eap;
  double ability_variance = 1.0;

  [[nodiscard]] Fields fields();
  [[nodiscard]] static Json to_json(const std::vector<engine::LearnerScore>& scores);
  [[nodiscard]] std::vector<engine::LearnerScore> run(std::span<const data::ParameterRow> parameters,
                                                      const data::ResponseLog& log) const;
};

struct PickNextItems {
  std::string select = "auto";
  std::uint64_t seed = 1;

  [[nodiscard]] Fields fields();
  [[nodiscard]] static Json to_json(const std::vector<engine::NextItem>& picks);
  [[nodiscard]] std::vector<engine::NextItem> run(std::span<const data::ParameterRow> parameters,
                                                  const data::ResponseLog& log) const;
};

}  // namespace ogive::tools
