#pragma once

#include <typeindex>
#include <vector>

#include "ogive/engine/session/solving.hpp"
#include "ogive/tools/operations/base/operation.hpp"

namespace ogive::tools {

/// Everything that can be asked of a database, and who may ask it.
[[nodiscard]] const std::vector<Operation>& all_operations();

/// Throws std::logic_error for a type of request that the table lacks.
[[nodiscard]] const Operation& operation_of(std::type_index request);

/// Throws Forbidden or data::Error. If the request needs the solver, that runs on this thread.
template <typename Request>
ReplyOf<Request> perform(Context context, Request request) {
  return engine::solving_here([&](const std::shared_ptr<const engine::Solved>& solved) {
    context.solved = solved;
    return run_if_allowed(operation_of(typeid(Request)), context, request);
  });
}

}  // namespace ogive::tools
