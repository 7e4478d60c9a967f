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

Expectation::Expectation(const OutcomeRows& rows, std::span<const std::uint32_t> groups)
    : rows_(rows), groups_(groups), table_(rows.size()), blocks_(block_count(rows.log())) {
  const Responses& responses = rows.log();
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

void Expectation::update(std::span<const ItemPosterior> items, std::span<const Normal> groups) {
  if (is_given()) {
    return;
  }
  priors_ = groups.empty() ? std::vector<NodePrior>(1) : std::vector<NodePrior>(groups.begin(), groups.end());
  for_each_item(items.size(), [&](std::size_t item) {
    model_of(items[item])
        .tabulate(items[item], kAbilities, std::span(table_).subspan(rows_.first(item), rows_.count(item)));
  });
  parallel_for(blocks_.size(), [this](std::size_t index) {
    Block& block = blocks_[index];
    block.counts.assign(table_.size(), {});
    block.variances.assign(table_.size(), 0.0F);
    block.runs.clear();
    for (std::size_t first = block.first, last = first; first < block.last; first = last) {
      const std::uint32_t group = group_of(first);
      while (last < block.last && group_of(last) == group) {
        ++last;
      }
      block.runs.emplace_back(
          group, add_posteriors(table_, priors_[group], rows_.log(), first, last, block.counts, block.variances));
    }
  });
  learners_ = {};
  group_sums_.assign(priors_.size(), {});
  for (const Block& block : blocks_) {
    for (const auto& [group, sums] : block.runs) {
      learners_.add(sums);
      group_sums_[group].add(sums);
    }
  }
}

ExpectedCounts Expectation::counts(std::size_t item) const {
  if (is_given()) {
    return given_[item];
  }
  ExpectedCounts sum(rows_.count(item));
  for (std::size_t outcome = 0; outcome < rows_.count(item); ++outcome) {
    for (const Block& block : blocks_) {
      as_vector(sum.rows()[outcome]) += as_vector(block.counts[rows_.first(item) + outcome]);
      sum.variance_sum += block.variances[rows_.first(item) + outcome];
    }
    sum.ability_sum += as_vector(sum.rows()[outcome]).dot(as_vector(kAbilities));
  }
  return sum;
}

NodePosterior Expectation::posterior(std::size_t learner) const {
  return node_posterior(table_, priors_[group_of(learner)], rows_.log().of(learner));
}

}  // namespace ogive::irt::em
