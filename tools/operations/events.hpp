#pragma once

#include <string>

#include "ogive/engine/upkeep/feed.hpp"
#include "ogive/tools/operations/base/operation.hpp"

namespace ogive::tools {

struct ReadEvents {
  static constexpr auto kSummary = "Read what has happened since a cursor: sessions, verdicts, reports, calibrations";
  std::string after;
  int limit = 100;

  Fields fields() {
    return {{"after", into(after), "CURSOR", "The `next` of the reply before (default: from the start)"},
            {"limit", into(limit), "N", "The most events to give (default: 100)", {1, 10'000}}};
  }
  static Json to_json(const engine::Feed& feed);
  auto run(const Context& context) const { return engine::read_feed(context.exam(), after, limit); }
};

}  // namespace ogive::tools
