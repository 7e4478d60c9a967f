#pragma once

#include <span>

#include "ogive/data/banks/passages/passages.hpp"

namespace ogive::data {

/// Takes a case study out of the stems that open with it word for word: one of those `known`, or else a long text that
/// several of the questions repeat. Whatever differs stays in the stems, so no word is lost.
void lift_repeated_openings(std::span<ReadQuestion* const> questions, const PassagesById& known);

/// Whether it could repeat a case study that is not known yet.
[[nodiscard]] bool may_open_with_passage(const ReadQuestion& question);

}  // namespace ogive::data
