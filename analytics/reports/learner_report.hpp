#pragma once

#include <map>
#include <string>
#include <vector>

#include "ogive/analytics/html/text.hpp"
#include "ogive/analytics/readiness/advice.hpp"
#include "ogive/analytics/readiness/readiness.hpp"
#include "ogive/data/records/evidence.hpp"
#include "ogive/data/records/passage.hpp"

namespace ogive::analytics {

/// A question without anything that gives its answer away. A bare item has only its id.
struct QuestionStem {
  std::string id;
  html::ShownText text;
  std::string domain;
};

/// A learner's readiness with what to do about it.
struct Guidance {
  Readiness readiness;
  Advice advice;
  std::vector<QuestionStem> next_questions;  // To practise, in that order.
};

/// A question that the learner did not get fully right the last time they met it.
struct Miss {
  data::Item item;
  data::Choice answer;
  data::Tally votes;
  std::string typed;  // In place of `answer`, for a question with parts.
  int score = 0;
  int max_score = 1;
};

struct LearnerReport {
  std::string exam;
  Guidance guidance;
  std::vector<Miss> misses;    // The latest first.
  std::size_t miss_count = 0;  // With those that are too old to be listed.
  bool session_open = false;   // Its questions are left out of the misses.
  html::TextReader read = nullptr;
  std::map<std::string, data::Passage> passages{};  // By id: the misses' case studies that have a text.
};

[[nodiscard]] std::string render_learner_report(const LearnerReport& report);

}  // namespace ogive::analytics
