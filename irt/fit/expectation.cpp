#include "ogive/irt/fit/expectation.hpp"

#include <algorithm>
#include <bit>

namespace ogive::irt::em {
namespace {

/// Each block has counts of its own to clear and add up, so it must hold many responses for every item.
std::size_t block_count(const Responses& responses) {
  const std::size_t smallest = std::max<std::size_t>(16'384, 64 * responses.item_count());
  const std::size_t fewest = responses.size() < 32'768 ? 1 : 2;
  return std::bit_floor(std::clamp<std::size_t>(responses.size() / smallest, fewest, 256));
}

}  // namespace

Expectation::Expectation(const Responses& responses)
    : responses_(responses), table_(kOutcomes * responses.item_count()), blocks_(block_count(responses)) {
  std::size_t learner = 0;
  std::size_t covered = 0;
  for (std::size_t block = 0; block < blocks_.size(); ++block) {
    blocks_[block].first = learner;
    while (covered < responses.size() * (block + 1) / blocks_.size()) {
      covered += responses.of(learner++).size();
    }
    blocks_[block].last = learner;
  }
}

void Expectation::update(std::span<const ItemPosterior> items) {
  for_each_item(items.size(), [&](std::size_t item) {
    model_of(items[item]).tabulate(items[item], kAbilities, std::span(table_).subspan(kOutcomes * item, kOutcomes));
  });
  parallel_for(blocks_.size(), [this](std::size_t index) {
    Block& block = blocks_[index];
    block.counts.assign(table_.size(), {});
    block.variances.assign(table_.size(), 0.0F);
    block.sums = add_posteriors(table_, responses_, block.first, block.last, block.counts, block.variances);
  });
  learners_ = {};
  for (const Block& block : blocks_) {
    learners_.log_likelihood += block.sums.log_likelihood;
    learners_.ability += block.sums.ability;
    learners_.squared_ability += block.sums.squared_ability;
    learners_.reliability += block.sums.reliability;
    learners_.squared_reliability += block.sums.squared_reliability;
  }
}

ExpectedCounts Expectation::counts(std::size_t item) const {
  ExpectedCounts sum;
  for (std::size_t outcome = 0; outcome < kOutcomes; ++outcome) {
    for (const Block& block : blocks_) {
      as_vector(sum.rows[outcome]) += as_vector(block.counts[kOutcomes * item + outcome]);
      sum.variance_sum += block.variances[kOutcomes * item + outcome];
    }
    sum.ability_sum += as_vector(sum.rows[outcome]).dot(as_vector(kAbilities));
  }
  return sum;
}

NodePosterior Expectation::posterior(std::size_t learner) const {
  return node_posterior(table_, responses_.of(learner));
}

}  // namespace ogive::irt::em
