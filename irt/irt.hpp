#pragma once

// The mathematics alone (CMake target ogive::irt): curves, scoring, fitting and votes. See docs/library.md.

#include "ogive/irt/fit/fit.hpp"
#include "ogive/irt/model.hpp"
#include "ogive/irt/responses.hpp"
#include "ogive/irt/scoring.hpp"
#include "ogive/irt/votes/vote_posterior.hpp"
