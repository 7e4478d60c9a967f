#include "ogive/tools/operations/catalogue.hpp"
#include "ogive/tools/server/route_groups.hpp"

namespace ogive::tools {

std::vector<Route> catalogue_routes() {
  return {{"GET", in_exam("/item-filters"), to<ListItemFilters>(), "listItemFilters", "ItemFilters"},
          {"POST", in_exam("/bulk-changes"), to<ChangeItems>(), "changeItems", "BulkChange", 200,
           "Select the questions by `items`, by a search and filters as in the list of questions, or by `all`. Refused "
           "with 409 if `expected` is given and another number is selected."}};
}

}  // namespace ogive::tools
