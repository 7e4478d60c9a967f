#include "ogive/engine/calibration/history_sample.hpp"

#include <numeric>

#include "ogive/engine/learners/sittings.hpp"
#include "ogive/irt/random.hpp"

namespace ogive::engine {

void HistorySample::offer(std::size_t number, std::size_t count, const History& history) {
  constexpr std::size_t kEnoughResponses = 40'000;
  if (turns_.empty()) {
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    irt::Random(0).shuffle(order);
    turns_.resize(count);
    for (std::size_t turn = 0; turn < count; ++turn) {
      turns_[order[turn]] = turn;
    }
  }
  if (responses_ >= kEnoughResponses && turns_[number] > drawn_.rbegin()->first) {
    return;
  }
  drawn_[turns_[number]] = {history.attempts.size(), counted_answers(history)};
  responses_ += history.attempts.size();
  while (responses_ - drawn_.rbegin()->second.responses >= kEnoughResponses) {
    responses_ -= drawn_.extract(std::prev(drawn_.end())).mapped().responses;
  }
}

std::vector<analytics::CountedAnswers> HistorySample::learners() const {
  std::vector<analytics::CountedAnswers> learners;
  learners.reserve(drawn_.size());
  for (const auto& [turn, drawn] : drawn_) {
    learners.push_back(drawn.counted);
  }
  return learners;
}

}  // namespace ogive::engine
