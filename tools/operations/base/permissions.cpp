#include "ogive/tools/operations/base/permissions.hpp"

namespace ogive::tools {

void check_reach(Access access, const data::Token& caller, const Subject& subject) {
  if (access == Access::local && !caller.id.empty()) {
    throw Forbidden("this needs the database file itself");
  }
  if (caller.is_owner()) {
    return;
  }
  if (access != Access::learner) {
    throw Forbidden("this needs the owner's token");
  }
  if (subject.exam.value_or(caller.exam) != caller.exam || subject.learner.value_or(caller.learner) != caller.learner) {
    throw Forbidden("a learner's token reaches only that learner, in one exam");
  }
}

void check_access(Access access, const Context& context, const Subject& subject) {
  check_reach(access, context.caller, subject);
  if (subject.session && !context.caller.is_owner()) {
    const std::optional<data::SessionHolder> holder = context.holder_of(*subject.session);
    if (!holder || holder->exam != context.caller.exam || holder->learner != context.caller.learner) {
      throw data::Error::not_found("you have no such session");
    }
  }
}

}  // namespace ogive::tools
