#pragma once

#include <memory>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/calibration.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// Learns from a sample of the logs how ability varies between domains, topics and sittings, and notes it in the
/// summary of a calibration of `bank` that is about to be stored.
void add_level_variation(const Exam& exam, const std::shared_ptr<const data::Bank>& bank,
                         data::Calibration& calibration);

}  // namespace ogive::engine
