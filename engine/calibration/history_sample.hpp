#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "ogive/analytics/readiness/level_filter.hpp"
#include "ogive/engine/history/history.hpp"

namespace ogive::engine {

/// The answers of learners drawn at random, the same on every run, up to a fixed number of responses.
class HistorySample {
 public:
  /// Offers the learner with this `number`, of `count` in all.
  void offer(std::size_t number, std::size_t count, const History& history);

  /// In the order drawn.
  [[nodiscard]] std::vector<analytics::CountedAnswers> learners() const;

 private:
  struct Drawn {
    std::size_t responses = 0;
    analytics::CountedAnswers counted;
  };

  std::vector<std::size_t> turns_;      // By learner.
  std::map<std::size_t, Drawn> drawn_;  // By turn.
  std::size_t responses_ = 0;
};

}  // namespace ogive::engine
