#include "ogive/engine/learners/sittings.hpp"

#include <algorithm>
#include <cstdlib>

namespace ogive::engine {

namespace {

bool starts_sitting(const Attempt& previous, const Attempt& next) {
  constexpr data::Time kLongestPause = data::Time{2} * 3600;
  return previous.session != next.session ||
         (previous.time && next.time && std::abs(*next.time - *previous.time) > kLongestPause);
}

}  // namespace

analytics::CountedAnswers counted_answers(const History& history) {
  analytics::CountedAnswers counted;
  counted.answers.reserve(history.attempts.size());
  const Attempt* previous = nullptr;
  for (const Attempt& attempt : history.attempts) {
    switch (attempt.label) {
      case Label::repeat:
        ++counted.set_aside.repeats;
        break;
      case Label::too_fast:
        ++counted.set_aside.too_fast;
        break;
      case Label::disputed:
        ++counted.set_aside.disputed;
        break;
      case Label::first_sight:
        if (previous == nullptr || starts_sitting(*previous, attempt)) {
          counted.sittings.emplace_back();
        }
        ++counted.sittings.back().answers;
        counted.sittings.back().time = std::max(counted.sittings.back().time, attempt.time);
        counted.answers.push_back(attempt.scored());
        previous = &attempt;
    }
  }
  return counted;
}

}  // namespace ogive::engine
