#include "ogive/tools/operations/events.hpp"
#include "ogive/tools/server/route_groups.hpp"

namespace ogive::tools {

std::vector<Route> events_routes() {
  return {{"GET", in_exam("/events"), to<ReadEvents>(), "readEvents", "Events", 200,
           "Oldest first. Keep `next`, and send it as `after` to get only what is new."}};
}

}  // namespace ogive::tools
