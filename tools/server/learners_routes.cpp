#include "ogive/tools/operations/learners.hpp"
#include "ogive/tools/server/route_groups.hpp"

namespace ogive::tools {

std::vector<Route> learners_routes() {
  return {{"POST", in_exam("/learners"), to<AddLearner>(), "addLearner", "Learner", 201},
          {"PUT", in_exam("/learners/{learner}"), to<ChangeLearner>(), "changeLearner", "Learner", 200,
           "What is left out stays as it is."},
          {"POST", in_exam("/learners/{learner}/merge"), to<MergeLearner>(), "mergeLearner", "Merged", 200,
           "All or nothing, and safe to repeat. The id that goes then leads to the one that stays."},
          {"GET", in_exam("/twins"), to<ListTwins>(), "listTwins", "TwinsPage", 200,
           "Only a database from an earlier release can hold any."},
          {"POST", in_exam("/learner-matches"), to<MatchLearners>(), "matchLearners", "LearnerMatches", 200,
           "Stores nothing. Gives at most 20 learners for a name."},
          {"PUT", "/v1/tokens/{id}/exams/{exam}", to<ExtendToken>(), "extendToken", "Token", 200,
           "Refused with 409 if `learner` is left out and the exam has somebody of the holder's id."},
          {"DELETE", "/v1/tokens/{id}/exams/{exam}", to<NarrowToken>(), "narrowToken", "Token"},
          {"GET", in_exam("/guests"), to<ShowGuests>(), "getGuests", "Guests"},
          {"PUT", in_exam("/guests"), to<SetGuests>(), "setGuests", "Guests", 200, "What is left out stays as it is."},
          {"POST", in_exam("/guests"), to<AdmitGuest>(), "addGuest", "IssuedToken", 201,
           "Refused with 403 unless the owner has turned guests on, and with 429 while there are too many. Each call "
           "makes another guest, whatever its Idempotency-Key."},
          {"POST", in_exam("/guests/{guest}/merge"), to<MergeGuest>(), "mergeGuest", "Merged", 200,
           "All or nothing, and safe to repeat. The guest's token stops working. Refused with 409 if the guest went "
           "to another account."}};
}

}  // namespace ogive::tools
