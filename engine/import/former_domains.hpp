#pragma once

#include <set>
#include <string>

#include "ogive/data/catalogue/domain_moves.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// The domain names that the exam's versions have ended, for files that still use them. A name that the bank or its
/// blueprint uses today is not among them. Each is warned of once.
class FormerDomains {
 public:
  FormerDomains(const Exam& exam, data::Problems& problems);

  /// What that domain is called today.
  [[nodiscard]] std::string today(const std::string& domain, const data::Place& place);
  /// Retires a question that is new to the bank, if its domain was dropped.
  void retire_if_dropped(data::Item& item, const data::Place& place);
  /// Gives a blueprint's weights and constraints today's names.
  void rename_in(data::Blueprint& blueprint, const data::Place& place);

 private:
  data::Problems& problems_;
  data::DomainMoves renamed_;
  std::set<std::string> dropped_;  // Folded, as are these.
  std::set<std::string> warned_;
};

}  // namespace ogive::engine
