#include "ogive/tools/operations/changes.hpp"
#include "ogive/tools/operations/editing.hpp"
#include "ogive/tools/server/route_groups.hpp"

namespace ogive::tools {

std::vector<Route> editing_routes() {
  return {
      {"POST", in_exam("/items"), to<AddItem>(), "addItem", "Edited", 201, "It is checked by the rules of an import."},
      {"PUT", in_exam("/items/{item}"), to<EditItem>(), "editItem", "Edited", 200,
       "With `based_on`, it is refused with 409 if someone has changed the question since."},
      {"POST", in_exam("/item-previews"), to<PreviewItem>(), "previewItem", "EditPreview"},
      {"GET", in_exam("/items/{item}/source"), to<GetItemSource>(), "getItemSource", "ItemSource"},
      {"GET", in_exam("/items/{item}/versions"), to<ListItemVersions>(), "listItemVersions", "ItemVersionPage"},
      {"GET", in_exam("/items/{item}/comparison"), to<CompareItemVersions>(), "compareItemVersions",
       "VersionComparison"},
      {"GET", in_exam("/changes"), to<ListChanges>(), "listChanges", "ChangePage"},
      {"POST", in_exam("/changes/{change}/undo"), to<UndoChange>(), "undoChange", "Undone", 200,
       "Refused with 409 where a later change has altered the same thing. Sent again, it changes nothing."}};
}

}  // namespace ogive::tools
