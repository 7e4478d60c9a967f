#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "ogive/engine/workspace.hpp"
#include "ogive/tools/cli/command.hpp"
#include "ogive/tools/cli/styled_text.hpp"
#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

/// The command line itself is wrong: exit status 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One run of a command: its arguments, its database and its output.
class Invocation {
 public:
  Invocation(std::string program, const Command* command, std::vector<std::string> arguments,
             std::map<std::string, std::string> flags)
      : program_(std::move(program)), command_(command), arguments_(std::move(arguments)), flags_(std::move(flags)) {}

  /// As it was typed, such as "build/ogive".
  [[nodiscard]] const std::string& program() const { return program_; }
  [[nodiscard]] const std::vector<std::string>& arguments() const { return arguments_; }

  // A flag's value, empty if it was not given. A value of the wrong kind throws UsageError. A flag declared with
  // alternatives ("eap|map") has already been checked against them, and is in lower case.
  [[nodiscard]] bool has(const std::string& flag) const { return flags_.contains(flag); }
  [[nodiscard]] std::optional<std::string> text(const std::string& flag) const;
  template <typename Number>
  [[nodiscard]] std::optional<Number> number(const std::string& flag, Range range) const {
    std::optional<Number> given;
    fill({{.name = flag, .binding = into(given), .range = range}});
    return given;
  }
  [[nodiscard]] std::optional<std::uint64_t> seed() const { return number<std::uint64_t>("seed", {0}); }
  /// For `words` in the order of their enumeration.
  template <typename Enum>
  [[nodiscard]] Enum word(const std::string& flag, const Words& words, Enum otherwise) const {
    fill({{flag, enum_into<Enum>(otherwise, words)}});
    return otherwise;
  }
  /// Stores each flag or argument that was given in the field that it stands for.
  void fill(const Fields& fields) const;

  [[nodiscard]] std::string database_path() const;
  /// Opens the database on first use. Only commands that bring data in pass `create`.
  [[nodiscard]] engine::Workspace& workspace(bool create = false);
  [[nodiscard]] engine::Exam exam() { return workspace().exam(text("exam")); }
  /// For operations on that database, as its owner.
  [[nodiscard]] Context context();

  /// A command to suggest: "ogive `words`" with the --db and --exam that this run was given.
  [[nodiscard]] std::string command_line(const std::string& words) const;

  /// Prints the result as JSON or for people, building only the form that was asked for.
  void show(const std::function<Json()>& as_json, const std::function<StyledText()>& as_text) const;
  /// For a result that costs little in either form.
  void show(const Json& json, const StyledText& text) const {
    show([&] { return json; }, [&] { return text; });
  }

 private:
  std::string program_;
  const Command* command_;  // Null for help and the version.
  std::vector<std::string> arguments_;
  std::map<std::string, std::string> flags_;
  std::unique_ptr<engine::Workspace> workspace_;
};

}  // namespace ogive::tools
