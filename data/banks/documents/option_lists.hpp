#pragma once

#include <cstddef>
#include <vector>

#include "ogive/data/banks/documents/cues.hpp"

namespace ogive::data {

/// Lines that could be one question's options.
struct OptionList {
  std::vector<std::size_t> lines;  // Where each option opens.
  Cue::Lead lead = Cue::Lead::none;
  bool ticked = false;  // Some option is marked as right.
  bool broken = false;  // A letter is left out or repeated.

  [[nodiscard]] bool empty() const { return lines.empty(); }
  /// Bullets, numbers and bare lines are options only where nothing surer is.
  [[nodiscard]] bool is_loose() const {
    return lead != Cue::Lead::letter && lead != Cue::Lead::box && lead != Cue::Lead::verdict;
  }
};

/// In the page's order, and none inside another.
[[nodiscard]] std::vector<OptionList> find_option_lists(const Page& page);

}  // namespace ogive::data
