#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "ogive/engine/workspace.hpp"
#include "ogive/tools/python/core/call.hpp"

namespace ogive::python {

/// A workspace that threads may share. Their calls take turns.
class Database {
 public:
  void open(const std::string& path, bool create);
  void close();
  [[nodiscard]] Json perform(const std::string& name, const std::optional<std::string>& exam, Call& call);

 private:
  std::mutex turn_;
  std::unique_ptr<engine::Workspace> workspace_;
};

/// The table of operations, with each one's fields and the files that it takes.
[[nodiscard]] Json describe_operations();

}  // namespace ogive::python
