#pragma once

#include <string>

#include <fmt/core.h>

#include "ogive/tools/cli/command.hpp"
#include "ogive/tools/cli/terminal.hpp"
#include "ogive/tools/operations/audit.hpp"

namespace ogive::tools {

/// The command that makes a fix, after "ogive".
[[nodiscard]] inline std::string fix_words(const FixItem& fix) {
  const std::string value = fix.answer.value_or(fix.other_item.value_or(fix.flag.value_or(fix.key)));
  const std::string part = fix.part ? fmt::format(" --part {}", *fix.part) : "";
  const std::string arguments = shell_quoted(fix.item) + (value.empty() ? "" : " " + shell_quoted(value));
  const std::string name = "item " + flag_name(FixItem::name_of(fix.action));
  // A negative number would be taken for a flag.
  return value.starts_with('-') ? fmt::format("{}{} -- {}", name, part, arguments) : name + " " + arguments + part;
}

}  // namespace ogive::tools
