#include "ogive/tools/operations/base/advice.hpp"

namespace ogive::tools {

std::string advised(std::string message, data::Remedy remedy, Adviser adviser) {
  if (const std::string_view advice = adviser(remedy); !advice.empty()) {
    message.append(message.ends_with('.') ? " " : ". ").append(advice);
  }
  return message;
}

std::vector<data::Problem> advised(std::vector<data::Problem> warnings, Adviser adviser) {
  for (data::Problem& warning : warnings) {
    warning.reason = advised(std::move(warning.reason), warning.remedy, adviser);
  }
  return warnings;
}

engine::CalibrateResult advised(engine::CalibrateResult result, Adviser adviser) {
  for (const auto& [position, remedy] : result.remedies) {
    result.warnings.at(position) = advised(result.warnings.at(position), remedy, adviser);
  }
  return result;
}

}  // namespace ogive::tools
