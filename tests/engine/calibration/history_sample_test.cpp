#include "ogive/engine/calibration/history_sample.hpp"

#include <numeric>

#include "ogive/irt/random.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::engine {

namespace {

TEST_CASE("the sample is the start of a shuffled list of learners, up to 40,000 responses", "[engine][calibration]") {
  constexpr std::size_t kLearners = 300;
  HistorySample sample;
  for (std::size_t learner = 0; learner < kLearners; ++learner) {
    sample.offer(learner, kLearners, {.attempts = std::vector<Attempt>(100 + learner)});
  }
  std::vector<std::size_t> sizes(kLearners);
  std::iota(sizes.begin(), sizes.end(), 100);
  irt::Random(0).shuffle(sizes);

  std::size_t total = 0;
  auto expected = sizes.begin();
  for (const analytics::CountedAnswers& learner : sample.learners()) {
    CHECK(total < 40'000);
    CHECK(learner.answers.size() == *expected);
    total += *expected++;
  }
  CHECK(total >= 40'000);
}

}  // namespace
}  // namespace ogive::engine
