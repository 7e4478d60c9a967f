#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "ogive/data/records/item.hpp"

namespace ogive::engine {

/// How alike two texts are, from 0 to 1: the Dice coefficient of their pairs of neighbouring bytes.
[[nodiscard]] double text_similarity(std::string_view first, std::string_view second);

/// The folded texts of the options in `chosen`, or of all.
[[nodiscard]] std::set<std::string> option_texts(const data::Item& item, std::optional<data::Choice> chosen = {});

/// How many options' texts the two have in common.
[[nodiscard]] std::size_t shared_options(const data::Item& first, const data::Item& second);

}  // namespace ogive::engine
