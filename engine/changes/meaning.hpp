#pragma once

#include "ogive/data/records/item.hpp"
#include "ogive/data/records/text.hpp"

namespace ogive::engine {

/// Whether the second text says something else than the first. Spelling, case, punctuation, emphasis and small words
/// such as "the" do not count; another word, number, sign, picture or negation does.
[[nodiscard]] bool says_something_else(const data::Text& before, const data::Text& after);

/// A guess at whether the edit makes it another question, of which earlier answers say nothing. A corrected key, a new
/// explanation or another order of the options does not. The owner may know better.
[[nodiscard]] bool changes_meaning(const data::Item& before, const data::Item& after);

}  // namespace ogive::engine
