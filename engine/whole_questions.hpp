#pragma once

#include "ogive/engine/status.hpp"

// The forms in which a listed question is given out.

namespace ogive::engine {

/// Puts its passage above its stem: scripts take a listed text for the whole question.
void join_passage(ItemOverview& overview);

void add_pictures(const Exam& exam, ItemOverview& overview);

/// Leaves descriptions in place of its pictures, and only the id and title of its passage.
void abridge(ItemOverview& overview);

}  // namespace ogive::engine
