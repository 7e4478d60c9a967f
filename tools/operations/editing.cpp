#include "ogive/tools/operations/changes.hpp"
#include "ogive/tools/operations/table.hpp"

namespace ogive::tools {

std::vector<Operation> editing_operations() {
  using enum Access;
  using enum Work;
  return {operation<ListChanges>("change list", owner, read), operation<UndoChange>("change undo", owner, job)};
}

}  // namespace ogive::tools
