#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "ogive/tools/operations/base/context.hpp"

namespace ogive::tools {

/// Who may ask for an operation. Each kind includes those before it.
enum class Access {
  local,    // One who has opened the database file. No token reaches it.
  owner,    // The owner's token.
  learner,  // The token of the learner to whom its exam, learner and session all belong.
  guest,    // The same, even if that learner is a guest.
  anyone,   // No token.
};

/// The caller is known, but may not do this.
class Forbidden : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What a request is about, as far as it says.
struct Subject {
  std::optional<std::string> exam;
  std::optional<std::string> learner;
  std::optional<std::string> session;
};

/// What can be told without the database. Throws Forbidden.
void check_reach(Access access, const data::Token& caller, const Subject& subject);

/// That, and that the session is the caller's. Another's looks just like one that does not exist.
void check_access(Access access, const Context& context, const Subject& subject);

}  // namespace ogive::tools
