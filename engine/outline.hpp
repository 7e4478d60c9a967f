#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

struct DomainOutline {
  std::size_t items = 0;
  std::set<std::string> topics;
};

/// What a learner may know of an exam before sitting it. Retired items are left out.
struct ExamOutline {
  bool calibrated = false;
  std::size_t items = 0;
  data::Blueprint blueprint;
  std::map<std::string, DomainOutline> domains;
  std::vector<std::pair<std::string, std::size_t>> forms;  // The name and length of each that can be sat.
};

[[nodiscard]] ExamOutline exam_outline(const Exam& exam);

}  // namespace ogive::engine
