#pragma once

#include <cstdint>

#include "ogive/engine/workspace.hpp"
#include "ogive/tools/demo/simulated_answers.hpp"

namespace ogive::tools {

/// The member of the class whom the demo follows. She opens with an adaptive exam, and then studies every day.
inline constexpr const char* kDemoLearner = "simulated-learner";
inline constexpr int kDemoDays = 21;

/// Lets a class study through the kDemoDays before today, in real sessions that the engine plans and marks. It moves
/// `clock`, which the exam's workspace must read. Members who have a study plan already are left as they are, and the
/// result says whether there were any others.
bool simulate_class(const engine::Exam& exam, const SimulatedAnswers& answers, data::Time& clock, std::uint64_t seed);

}  // namespace ogive::tools
