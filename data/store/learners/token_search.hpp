#pragma once

#include <string>

#include "ogive/data/store/learners/learner_search.hpp"

namespace ogive::data {

/// What is empty matches all.
struct TokenFilter {
  std::string exam;
  std::string learner;
  std::string search;  // As for learners.
  bool newest_first = false;
};

/// Revoked ones too.
[[nodiscard]] RowPage page_tokens(Database& database, const TokenFilter& filter, int limit, int offset);

}  // namespace ogive::data
