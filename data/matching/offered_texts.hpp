#pragma once

#include <vector>

#include "ogive/data/records/item.hpp"

// What a question shows below its stem, by which two with one stem are told apart. The pointers are into the item.

namespace ogive::data {

/// Its options, or its parts' choices, each once. Those of statements say nothing of the question, and are left out.
[[nodiscard]] std::vector<const Text*> offered_choices(const Item& item);

[[nodiscard]] std::vector<const Text*> offered_prompts(const Item& item);

/// Both.
[[nodiscard]] std::vector<const Text*> offered_texts(const Item& item);

}  // namespace ogive::data
