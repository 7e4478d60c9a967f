#include "ogive/tools/operations/teaching.hpp"
#include "ogive/tools/server/route_groups.hpp"

namespace ogive::tools {

std::vector<Route> teaching_routes() {
  return {{"GET", in_exam("/class"), to<ShowClass>(), "getClass", "ClassView", 200,
           "It reads every learner's answers. The routes below it give each list whole."},
          {"GET", in_exam("/class/learners"), to<ListClassMembers>(), "listClassMembers", "ClassMembers"},
          {"GET", in_exam("/class/domains"), to<ListClassDomains>(), "listClassDomains", "ClassDomainPage"},
          {"GET", in_exam("/class/missed"), to<ListMostMissed>(), "listMostMissed", "MissedQuestionPage"},
          {"GET", in_exam("/class/groups"), to<ListGroups>(), "listGroups", "ClassGroupPage"},
          {"GET", in_exam("/assignments"), to<ListAssignments>(), "listAssignments", "AssignmentProgressPage"},
          {"POST", in_exam("/assignments"), to<SetAssignment>(), "setAssignment", "Assignment"},
          {"DELETE", in_exam("/assignments/{assignment}"), to<RemoveAssignment>(), "removeAssignment", "Assignment"},
          {"GET", in_exam("/assignments/{assignment}/learners"), to<ShowAssignment>(), "showAssignment",
           "AssignmentResults"},
          {"GET", in_exam("/learners/{learner}/assignments"), to<ListAssignedWork>(), "listAssignedWork",
           "AssignedWorkPage", 200, "To do one, start a session on its `form`."}};
}

}  // namespace ogive::tools
