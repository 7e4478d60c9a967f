#include "ogive/tools/cli/fitting.hpp"

#include <fmt/core.h>

#include "ogive/tools/cli/importing.hpp"
#include "ogive/tools/cli/terminal.hpp"
#include "ogive/tools/operations/base/common_fields.hpp"

namespace ogive::tools {

Flag model_flag(const std::string& help) {
  std::optional<irt::Model> unused;
  Flag flag = flag_of(model_field(unused));
  flag.help = help.empty() ? flag.help : help;
  return flag;
}

data::ResponseLog read_log_argument(const Invocation& invocation, std::size_t position) {
  return read_file_with(data::read_response_log, invocation, invocation.arguments()[position]);
}

std::optional<irt::Model> model_of(const Invocation& invocation) {
  return irt::parse_model(invocation.text("model").value_or("auto"));
}

std::string describe_model(irt::Model model, const std::optional<irt::ModelChoice>& choice) {
  return wrap(fmt::format("Model: {}. {}", irt::name_of(model), choice ? engine::describe_choice(*choice) : ""));
}

}  // namespace ogive::tools
