#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/input/read_question.hpp"

// ItemFinder::match takes a question for a stored one only where it is sure. These are the ones to ask the owner about.

namespace ogive::engine {

struct Resemblance {
  enum class Strength {
    possible,
    likely,
    plain,  // It stands where the stored one stood in a known file, with the same options and key.
  };

  data::ItemIndex item = 0;
  Strength strength = Strength::possible;
};

/// For each question that is not matched, the stored one that it may be a rewording of. Only the first `stored` items
/// of the bank are considered, unless they are matched, and none is given twice. The time is linear.
[[nodiscard]] std::vector<std::optional<Resemblance>> find_resemblances(
    const data::Bank& bank, std::size_t stored, std::span<const data::ReadQuestion> questions, bool ids_are_firm,
    std::span<const std::optional<data::ItemIndex>> matches);

}  // namespace ogive::engine
