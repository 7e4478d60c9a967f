#include "ogive/tools/cli/invocation.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>
#include <unistd.h>

#include "ogive/tools/cli/advice.hpp"
#include "ogive/tools/cli/terminal.hpp"
#include "ogive/tools/operations/csv_table.hpp"

namespace ogive::tools {

std::optional<std::string> Invocation::text(const std::string& flag) const {
  return has(flag) ? std::optional(flags_.at(flag)) : std::nullopt;
}

void Invocation::fill(const Fields& fields) const {
  for (const Field& field : fields) {
    const std::size_t position = position_among(command_->arguments, field);
    const bool is_argument = position < std::min(command_->arguments.size(), arguments_.size());
    const std::string flag = flag_name(field.name);
    if (!is_argument && !has(flag)) {
      continue;
    }
    const std::string& typed = is_argument ? arguments_[position] : flags_.at(flag);
    const bool is_switch = field.binding.kind == Binding::Kind::boolean && typed.empty();
    const Json value = is_switch ? Json(true) : value_of_text(field, typed);
    if (!fits(field, value)) {
      throw UsageError(fmt::format("{} is \"{}\", but must be {}", is_argument ? std::string(field.label) : "--" + flag,
                                   typed, expectation(field)));
    }
    store(field, value);
  }
}

Context Invocation::context() {
  return {.workspace = workspace(),
          .exam_name = text("exam"),
          .request_key = text("request-key").value_or(""),
          .adviser = command_line_advice};
}

std::string Invocation::database_path() const {
  const char* from_environment = std::getenv("OGIVE_DB");
  return text("db").value_or(from_environment != nullptr && *from_environment != '\0' ? from_environment : "ogive.db");
}

engine::Workspace& Invocation::workspace(bool create) {
  if (!workspace_) {
    workspace_ = std::make_unique<engine::Workspace>(database_path(), engine::WorkspaceOptions{.create = create});
  }
  return *workspace_;
}

std::string Invocation::command_line(const std::string& words) const {
  std::string line = "ogive ";
  for (const char* flag : {"db", "exam"}) {
    line += has(flag) ? fmt::format("--{} {} ", flag, shell_quoted(flags_.at(flag))) : "";
  }
  return line + words;
}

void Invocation::show(const std::function<Json()>& as_json, const std::function<StyledText()>& as_text) const {
  if (has("csv")) {
    const std::string csv = csv_table(*command_->operation, as_json());
    isatty(STDOUT_FILENO) != 0 ? print(csv) : print_exactly(csv);
  } else {
    has("json") ? print_exactly(to_text(as_json()) + "\n") : print(as_text());
  }
}

}  // namespace ogive::tools
