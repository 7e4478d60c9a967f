#pragma once

#include "ogive/engine/exam/specification/test_program.hpp"

namespace ogive::engine {

/// The test of the greatest worth that meets the specification. Candidates that cannot enter are left out first.
[[nodiscard]] TestSolution choose_test(const Specification& specification, TestRequest request);

}  // namespace ogive::engine
