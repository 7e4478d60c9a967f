#pragma once

#include "ogive/engine/import/import.hpp"

namespace ogive::engine {

/// Results on the real exam. A row with the learner and time of a stored result corrects it; repeats within one import
/// are further attempts. A learner that the exam does not know is a bad row.
[[nodiscard]] PreparedImport prepare_outcomes(InputFiles files, data::Reading reading = {});

}  // namespace ogive::engine
