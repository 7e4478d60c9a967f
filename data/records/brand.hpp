#pragma once

#include <string>

namespace ogive::data {

/// What the owner puts on pages and reports. A part that is not set is empty.
struct Brand {
  std::string name;
  std::string colour;  // As "#1a2b3c".
  std::string logo;    // A data URI.
};

}  // namespace ogive::data
