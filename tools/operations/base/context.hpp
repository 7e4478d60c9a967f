#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "ogive/data/records/session_terms.hpp"
#include "ogive/data/records/token.hpp"
#include "ogive/engine/workspace.hpp"
#include "ogive/tools/operations/base/advice.hpp"
#include "ogive/tools/operations/base/listing.hpp"

namespace ogive::engine {
struct Solved;
}

namespace ogive::tools {

/// Who is asking, and what they say beside the request itself.
struct Context {
  using Listener = std::function<void(const std::string&)>;

  engine::Workspace& workspace;
  data::Token caller;                    // With no id for one who has opened the database file, and so is its owner.
  std::optional<std::string> exam_name;  // Needed only where there are several.
  Page page;
  std::string request_key;  // The caller's name for a request that they may have sent before.
  Adviser adviser = [](data::Remedy) { return std::string_view(); };
  Listener progress = [](const std::string&) {};
  Listener log = [](const std::string&) {};  // For whoever runs the program, who may not be the caller.
  /// For a request that threw engine::NeedsSolver and is now tried again.
  std::shared_ptr<const engine::Solved> solved;
  /// Only holder_of uses it.
  mutable std::optional<std::pair<std::string, data::SessionHolder>> known_holder;

  [[nodiscard]] engine::Exam exam() const { return workspace.exam(exam_name); }
  /// A session's id names its exam, so the caller need not.
  [[nodiscard]] engine::Exam exam_of(const std::string& session) const;
  /// Empty for an unknown session. It is looked up once, since a session never changes hands.
  [[nodiscard]] std::optional<data::SessionHolder> holder_of(const std::string& session) const;
};

}  // namespace ogive::tools
