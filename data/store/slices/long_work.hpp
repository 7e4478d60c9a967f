#pragma once

#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// The turn of one long piece of the owner's work, across threads and processes. It waits until no Draft is under way,
/// and clears away one that was abandoned, so that while it lives the tables hold no hidden rows but its own. It keeps
/// no learner waiting. Take it before any transaction; inside one it does nothing.
class LongWork {
 public:
  explicit LongWork(Database& database);
  LongWork(const LongWork&) = delete;
  LongWork& operator=(const LongWork&) = delete;
  ~LongWork();

 private:
  int file_ = -1;
};

}  // namespace ogive::data
