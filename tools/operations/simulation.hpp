#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/data/results/response_log.hpp"
#include "ogive/data/tables/layouts/plain_tables.hpp"
#include "ogive/engine/simulation/simulation.hpp"
#include "ogive/tools/operations/sessions.hpp"

namespace ogive::tools {

/// Those of a design's fields that bear on an adaptive exam or a mock as a whole.
[[nodiscard]] Fields exam_design_fields(SessionDesign& design);

/// The front end brings the true parameters or the log to replay, if any.
struct Simulate {
  static constexpr auto kSummary = "Measure an exam design on simulated learners, or replay a real log";
  struct Truth {
    std::string file;
    std::vector<data::ParameterRow> rows;
  };
  struct Reply {
    std::vector<engine::SimulationResult> results;  // The rule that was asked for comes first.
    std::vector<std::string> warnings;
    std::string log_csv;
  };
  SessionDesign design;
  std::optional<int> learners;
  bool compare = false;
  bool replay_stored = false;
  bool keep_log = false;
  std::optional<Truth> truth;
  std::optional<data::ResponseLog> replay;

  [[nodiscard]] Fields fields();
  [[nodiscard]] static Json to_json(const Reply& reply);
  [[nodiscard]] Reply run(const Context& context) const;
};

}  // namespace ogive::tools
