#pragma once

#include <cstddef>

#include "ogive/data/banks/checks/question_list.hpp"

namespace ogive::data {

/// Among the questions from `first` on, a page that was saved again replaces its first copy, and a variation adds to
/// what its own page says.
void merge_repeats(QuestionList& list, std::size_t first);

}  // namespace ogive::data
