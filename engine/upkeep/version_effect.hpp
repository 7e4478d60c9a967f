#pragma once

#include "ogive/engine/upkeep/versions.hpp"

namespace ogive::engine {

/// Works out what the version would do, and what the owner should know first. Stores nothing.
[[nodiscard]] VersionEffect effect_of(const Exam& exam, data::ExamVersion version);

}  // namespace ogive::engine
