#pragma once

#include "ogive/engine/exam/assembler.hpp"

namespace ogive::engine {

/// For a fixed form of `length` questions: any item by lot, so long as the questions still to come can bring the form
/// back to the bank's typical difficulty.
[[nodiscard]] Objective typical_form(const ItemPool& pool, int length);

}  // namespace ogive::engine
