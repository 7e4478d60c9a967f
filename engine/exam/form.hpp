#pragma once

#include "ogive/engine/exam/assembler.hpp"

namespace ogive::engine {

/// For a fixed form of `length` questions: any item by lot, so long as the questions still to come can bring the form
/// back to the bank's typical difficulty. Under constraints the solver sees to that, for the form as a whole.
[[nodiscard]] Objective typical_form(const ItemPool& pool, int length);

/// A number in [0, 1) for drawing a form. The questions of a passage share theirs, so that they tend to go together.
[[nodiscard]] double form_lot(const ItemPool& pool, std::uint64_t seed, data::ItemIndex item);

}  // namespace ogive::engine
