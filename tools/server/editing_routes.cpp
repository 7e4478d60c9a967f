#include "ogive/tools/operations/changes.hpp"
#include "ogive/tools/server/route_groups.hpp"

namespace ogive::tools {

std::vector<Route> editing_routes() {
  return {{"GET", in_exam("/changes"), to<ListChanges>(), "listChanges", "ChangePage"},
          {"POST", in_exam("/changes/{change}/undo"), to<UndoChange>(), "undoChange", "Undone", 200,
           "Refused with 409 where a later change has altered the same thing. Sent again, it changes nothing."}};
}

}  // namespace ogive::tools
