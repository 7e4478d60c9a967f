#pragma once

#include <string>

#include "ogive/data/records/text.hpp"

namespace ogive::data {

/// A case study or a reading text that several questions are about.
struct Passage {
  std::string id;
  std::string title;
  Text text;  // Empty if only its id is known.

  friend bool operator==(const Passage&, const Passage&) = default;
};

}  // namespace ogive::data
