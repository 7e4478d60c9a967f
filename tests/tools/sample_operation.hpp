#pragma once

#include "ogive/tools/operations/base/operation.hpp"

namespace ogive::tools {

/// An operation that no front end has heard of.
struct RepeatWord {
  static constexpr auto kSummary = "Say a word several times";
  std::string word;
  int how_often = 1;
  bool loudly = false;

  Fields fields() {
    return {required({"word", into(word), "TEXT", "What to say"}),
            {"how_often", into(how_often), "N", "How often", {1, 9}},
            {"loudly", into(loudly), "", "Shout"}};
  }
  static Json to_json(const std::string& said) { return said; }
  [[nodiscard]] auto run(const Context& context) const {
    return listing(context.page, std::vector(static_cast<std::size_t>(how_often), loudly ? word + "!" : word));
  }
};

}  // namespace ogive::tools
