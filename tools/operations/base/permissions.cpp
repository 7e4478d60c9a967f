#include "ogive/tools/operations/base/permissions.hpp"

#include <algorithm>

namespace ogive::tools {
namespace {

bool token_reaches(const data::Token& token, const std::string& exam, const std::optional<std::string>& learner) {
  const auto fits = [&](const data::Seat& seat) {
    return seat.exam == exam &&
           (!learner || *learner == seat.learner || std::ranges::count(seat.former_ids, *learner) > 0);
  };
  return (exam == token.exam && (!learner || *learner == token.learner)) || std::ranges::any_of(token.seats, fits);
}

}  // namespace

void check_reach(Access access, const data::Token& caller, const Subject& subject) {
  if (access == Access::local && !caller.id.empty()) {
    throw Forbidden("this needs the database file itself");
  }
  if (caller.is_owner() || access == Access::anyone) {
    return;
  }
  if (access == Access::owner) {
    throw Forbidden("this needs the owner's token");
  }
  if (!token_reaches(caller, subject.exam.value_or(caller.exam), subject.learner)) {
    throw Forbidden("a learner's token reaches only that learner, in the exams that it was made for");
  }
  if (caller.guest && access == Access::learner) {
    throw Forbidden("a guest cannot do this: sign up first");
  }
}

void check_access(Access access, const Context& context, const Subject& subject) {
  check_reach(access, context.caller, subject);
  if (subject.session && !context.caller.is_owner()) {
    const std::optional<data::SessionHolder> holder = context.holder_of(*subject.session);
    if (!holder || holder->exam != subject.exam.value_or(holder->exam) ||
        !token_reaches(context.caller, holder->exam, holder->learner)) {
      throw data::Error::not_found("you have no such session");
    }
  }
}

}  // namespace ogive::tools
