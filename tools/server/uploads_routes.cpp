#include "ogive/tools/operations/uploads.hpp"
#include "ogive/tools/server/route_groups.hpp"

namespace ogive::tools {

std::vector<Route> uploads_routes() {
  return {{"GET", in_exam("/imports"), to<ListImports>(), "listImports", "PastImportPage", 200,
           "Dry runs, imports that changed nothing and rows sent to /responses are not listed."},
          {"GET", in_exam("/imports/{import}"), to<ShowImport>(), "showImport", "PastImportWithNotes"},
          {"POST", in_exam("/imports/{import}/undo"), to<TakeBackImport>(), "takeBackImport", "ImportTakenBack", 200,
           "Refused with 409 where a later change has altered the same thing. Sent again, it changes nothing."},
          {"GET", in_exam("/vote-sources"), to<ListVoteSources>(), "listVoteSources", "VoteSourcePage"},
          {"POST", in_exam("/vote-sources/remove"), to<TakeBackVotes>(), "takeBackVotes", "VotesTakenBack"}};
}

}  // namespace ogive::tools
