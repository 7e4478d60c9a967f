#pragma once

#include <optional>
#include <string_view>

#include "ogive/data/error.hpp"

namespace ogive::data {

struct BinaryAdvice {
  std::string_view cause;
  Remedy remedy = Remedy::none;
};

/// For a well-known kind of file that no reader takes: what it is and what to do, as the cause of an error.
[[nodiscard]] std::optional<BinaryAdvice> advice_on_binary(std::string_view bytes);

}  // namespace ogive::data
