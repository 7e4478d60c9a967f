#pragma once

#include <string>
#include <string_view>

#include "ogive/data/catalogue/bank.hpp"

namespace ogive::engine {

/// For the end of a message about a blueprint's domain that has no question: a sentence, after a space, if questions
/// have it as a topic. Otherwise empty.
[[nodiscard]] std::string topic_hint(const data::Bank& bank, std::string_view domain);

}  // namespace ogive::engine
