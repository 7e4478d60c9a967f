#pragma once

#include <optional>
#include <string>

#include "ogive/data/results/response_log.hpp"
#include "ogive/engine/calibration/fit_messages.hpp"
#include "ogive/tools/cli/invocation.hpp"

// What the commands that fit a model or read a log share.

namespace ogive::tools {

/// --model, with its alternatives.
[[nodiscard]] Flag model_flag(const std::string& help = {});
/// Empty for auto.
[[nodiscard]] std::optional<irt::Model> model_of(const Invocation& invocation);

[[nodiscard]] std::string describe_model(irt::Model model, const std::optional<irt::ModelChoice>& choice);

/// Reads the log that an argument names, and reports its warnings and skipped rows.
[[nodiscard]] data::ResponseLog read_log_argument(const Invocation& invocation, std::size_t position,
                                                  data::WideNumbers numbers = data::WideNumbers::unknown);

}  // namespace ogive::tools
