#pragma once

#include <string>
#include <vector>

#include "ogive/data/banks/notation/vote_text.hpp"
#include "ogive/data/input/json_value.hpp"
#include "ogive/data/records/item.hpp"

namespace ogive::data {

/// A text, or an object that holds one.
[[nodiscard]] const std::string& json_wording(const JsonValue& value);

/// The member that lists the options: by its name, or else by being lettered A, B, ...
[[nodiscard]] const JsonValue& json_options(const JsonValue& question);

struct JsonDraft {
  Item item;                        // Its stem and options, and its key if they mark it themselves.
  std::vector<std::string> labels;  // What the file calls each option.
  OptionVotes votes;
};

[[nodiscard]] JsonDraft read_json_options(const JsonValue& question);

}  // namespace ogive::data
