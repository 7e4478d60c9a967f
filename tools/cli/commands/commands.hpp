#pragma once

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
std::vector<Command> form_commands();
std::vector<Command> export_commands();
std::vector<Command> import_commands();
std::vector<Command> item_commands();
std::vector<Command> prediction_commands();
std::vector<Command> quiz_commands();
std::vector<Command> readiness_commands();
std::vector<Command> cohort_commands();
std::vector<Command> score_commands();
std::vector<Command> serve_commands();
std::vector<Command> session_commands();
std::vector<Command> simulation_commands();
std::vector<Command> status_commands();
std::vector<Command> study_commands();
std::vector<Command> editing_commands();
std::vector<Command> catalogue_commands();
std::vector<Command> exam_upkeep_commands();
std::vector<Command> uploads_commands();
std::vector<Command> teaching_commands();
std::vector<Command> learners_commands();
std::vector<Command> sites_commands();
std::vector<Command> events_commands();

}  // namespace ogive::tools
