#include "ogive/tools/operations/teaching.hpp"

#include "ogive/tools/operations/table.hpp"

namespace ogive::tools {

std::vector<Operation> teaching_operations() {
  using enum Access;
  using enum Work;
  return {operation<ShowClass>("class show", owner, analysis),
          operation<ListClassMembers>("class learners", owner, analysis),
          operation<ListClassDomains>("class domains", owner, analysis),
          operation<ListMostMissed>("class missed", owner, analysis),
          operation<ListGroups>("class groups", owner, read),
          operation<SetAssignment>("assignment set", owner, write),
          operation<ListAssignments>("assignment list", owner, analysis),
          operation<ShowAssignment>("assignment show", owner, analysis),
          operation<RemoveAssignment>("assignment remove", owner, write),
          operation<ListAssignedWork>("assignment due", learner, read)};
}

}  // namespace ogive::tools
