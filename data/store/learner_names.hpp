#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/store/database.hpp"

// One person's name reaches us in several spellings that look alike.

namespace ogive::data {

/// As it is stored: on one line, composed, with single spaces between the words and no invisible padding.
[[nodiscard]] std::string tidy_name(std::string_view name);

/// Equal for names that differ only in spacing or Unicode form. Case still counts, since a site's ids may rest on it.
[[nodiscard]] std::string key_of_name(std::string_view name);

/// What a search compares: the distinct words, without case or accents.
[[nodiscard]] std::vector<std::string> words_of_name(std::string_view name);

[[nodiscard]] bool has_line_break(std::string_view name);

/// Lets the scripts that migrate a database call key_of_name and words_of_name, the latter for a JSON array.
void define_name_functions(Database& database);

}  // namespace ogive::data
