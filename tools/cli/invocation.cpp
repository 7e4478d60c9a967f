#include "ogive/tools/cli/invocation.hpp"

#include <charconv>
#include <cstdlib>
#include <limits>

#include <fmt/core.h>

#include "ogive/tools/cli/terminal.hpp"

namespace ogive::tools {
namespace {

template <typename Number>
Number parse_in_range(const std::string& what, const std::string& text, Number least, Number most) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size() && value >= least && value <= most) {
    return value;
  }
  throw UsageError(fmt::format("{} is \"{}\", but must be a {}number from {} to {}", what, text,
                               std::is_integral_v<Number> ? "whole " : "", least, most));
}

}  // namespace

int parse_integer_argument(const std::string& what, const std::string& text, int least, int most) {
  return parse_in_range(what, text, least, most);
}

std::optional<std::string> Invocation::text(const std::string& flag) const {
  return has(flag) ? std::optional(flags_.at(flag)) : std::nullopt;
}

std::optional<int> Invocation::integer(const std::string& flag, int least, int most) const {
  return has(flag) ? std::optional(parse_in_range("--" + flag, flags_.at(flag), least, most)) : std::nullopt;
}

std::optional<double> Invocation::number(const std::string& flag, double least, double most) const {
  return has(flag) ? std::optional(parse_in_range("--" + flag, flags_.at(flag), least, most)) : std::nullopt;
}

std::optional<std::uint64_t> Invocation::seed() const {
  if (!has("seed")) {
    return std::nullopt;
  }
  return parse_in_range<std::uint64_t>("--seed", flags_.at("seed"), 0, std::numeric_limits<std::uint64_t>::max());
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
  if (has("json")) {
    print_exactly(to_text(as_json()) + "\n");
  } else {
    print(as_text());
  }
}

}  // namespace ogive::tools
