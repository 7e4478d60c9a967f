#pragma once

#include <array>
#include <vector>

#include "ogive/tools/cli/command.hpp"

namespace ogive::tools {

// Each file of this folder defines one group of commands.
std::vector<Command> access_commands();
std::vector<Command> audit_commands();
std::vector<Command> calibration_commands();
std::vector<Command> demo_commands();
std::vector<Command> exam_commands();
std::vector<Command> fit_commands();
std::vector<Command> export_commands();
std::vector<Command> import_commands();
std::vector<Command> item_commands();
std::vector<Command> readiness_commands();
std::vector<Command> score_commands();
std::vector<Command> serve_commands();
std::vector<Command> session_commands();
std::vector<Command> simulation_commands();
std::vector<Command> status_commands();

/// In the order of the help.
// clang-format off
inline constexpr std::array kCommandGroups{
    &demo_commands,
    &import_commands,
    &status_commands,
    &calibration_commands,
    &exam_commands,
    &readiness_commands,
    &audit_commands,
    &serve_commands,
    &session_commands,
    &simulation_commands,
    &item_commands,
    &export_commands,
    &access_commands,
    &fit_commands, &score_commands,
};
// clang-format on

}  // namespace ogive::tools
