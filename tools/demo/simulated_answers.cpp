#include "ogive/tools/demo/simulated_answers.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "ogive/data/records/evidence.hpp"

namespace ogive::tools {

SimulatedAnswers::SimulatedAnswers(std::shared_ptr<const data::Bank> bank, std::uint64_t seed)
    : bank_(std::move(bank)) {
  irt::Random random(seed);
  for (const data::Item& item : bank_->items()) {
    const double labelled = item.difficulty_label == "easy" ? -1.5 : item.difficulty_label == "hard" ? 0.7 : -0.5;
    Truth truth{.curve = {.a = std::exp(random.normal(0.1, 0.25)), .b = random.normal(labelled, 0.5), .c = 0.18},
                .by_appeal = std::vector<std::size_t>(item.options.size())};
    std::iota(truth.by_appeal.begin(), truth.by_appeal.end(), std::size_t{0});
    random.shuffle(truth.by_appeal);
    truths_.push_back(std::move(truth));
  }
}

data::Choice SimulatedAnswers::draw(data::ItemIndex item, double ability, irt::Random& random) const {
  const auto& [curve, by_appeal] = truths_[item];
  const data::Choice key = bank()[item].key;
  if (key.size() >= by_appeal.size() || random.chance(irt::probability(curve, ability))) {
    return key;
  }
  // A wrong answer has as many options as the key. Sometimes taking the lesser of two draws favours the tempting ones.
  data::Choice answer;
  while (answer.size() < key.size() || answer == key) {
    const std::size_t place = random.below(by_appeal.size());
    const std::size_t option = by_appeal[random.chance(0.4) ? std::min(place, random.below(by_appeal.size())) : place];
    answer = (answer == key ? data::Choice() : answer).with(option);
  }
  return answer;
}

std::string SimulatedAnswers::votes_csv(irt::Random random) const {
  std::string table = "item,answer,votes\n";
  for (data::ItemIndex item = 0; item < bank().size(); ++item) {
    data::Tally tally;
    for (std::size_t voters = random.chance(1.0 / 12.0) ? 0 : 20 + random.below(41); voters > 0; --voters) {
      tally.add(draw(item, random.normal(), random), 1);
    }
    for (const data::VoteCount& count : tally.counts) {
      table += fmt::format("{},{},{}\n", bank()[item].id, count.answer.letters(), count.votes);
    }
  }
  return table;
}

}  // namespace ogive::tools
