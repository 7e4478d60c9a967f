#include "ogive/tools/operations/base/context.hpp"

#include "ogive/engine/session/session.hpp"

namespace ogive::tools {

engine::Exam Context::exam_of(const std::string& session) const {
  const std::optional<data::SessionHolder> holder = exam_name ? std::nullopt : holder_of(session);
  return holder ? workspace.exam(holder->exam) : exam();
}

std::optional<data::SessionHolder> Context::holder_of(const std::string& session) const {
  if (known_holder && known_holder->first == session) {
    return known_holder->second;
  }
  std::optional<data::SessionHolder> holder = engine::find_session_holder(workspace, session);
  if (holder) {
    known_holder.emplace(session, *holder);
  }
  return holder;
}

}  // namespace ogive::tools
