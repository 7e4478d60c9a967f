#include <algorithm>
#include <cmath>

#include "ogive/irt/fit/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ogive/irt/fit/kernels_simd.cpp"
#include <bit>
#include <type_traits>

#include <hwy/foreach_target.h>

#include "ogive/irt/models/row_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace ogive::irt::em::HWY_NAMESPACE {
namespace {

using namespace irt::HWY_NAMESPACE;

// A long sum is taken in runs, each moved to peak at zero, so that floats keep the differences between nodes.
constexpr std::size_t kRunLength = 128;

constexpr NodeRow kZeros{};

/// table[answer.row()]. In 32 bits, the one shift that gives the row's offset also drops the answer's outcome.
template <typename Row>
HWY_INLINE Row& row_of(Row* table, Response answer) {
  static_assert(2 * Response::kMostItems * sizeof(Row) == std::uint64_t{1} << 32U);
  const std::uint32_t offset = std::bit_cast<std::uint32_t>(answer) * std::uint32_t{sizeof(Row)};
  using Byte = std::conditional_t<std::is_const_v<Row>, const char, char>;
  return *reinterpret_cast<Row*>(reinterpret_cast<Byte*>(table) + offset);
}

/// Adds the answers' rows to `sum`, then takes out its highest value and returns that.
HWY_INLINE float add_rows(const NodeRow* table, std::span<const Response> answers, NodeRow& sum) {
  const std::size_t n = lanes();
  Floats highest = all(-1e30);
  for (std::size_t node = 0; node < kNodeCount; node += 4 * n) {
    Floats s0 = load(sum, node);
    Floats s1 = load(sum, node + n);
    Floats s2 = load(sum, node + 2 * n);
    Floats s3 = load(sum, node + 3 * n);
    // Two rows at a time, so that an addition need not wait for the one before.
    for (std::size_t answer = 0; answer < answers.size(); answer += 2) {
      const NodeRow& row = row_of(table, answers[answer]);
      const NodeRow& next = answer + 1 < answers.size() ? row_of(table, answers[answer + 1]) : kZeros;
      s0 = hn::Add(s0, hn::Add(load(row, node), load(next, node)));
      s1 = hn::Add(s1, hn::Add(load(row, node + n), load(next, node + n)));
      s2 = hn::Add(s2, hn::Add(load(row, node + 2 * n), load(next, node + 2 * n)));
      s3 = hn::Add(s3, hn::Add(load(row, node + 3 * n), load(next, node + 3 * n)));
    }
    store(s0, sum, node);
    store(s1, sum, node + n);
    store(s2, sum, node + 2 * n);
    store(s3, sum, node + 3 * n);
    highest = hn::Max(highest, hn::Max(hn::Max(s0, s1), hn::Max(s2, s3)));
  }
  highest = hn::MaxOfLanes(Tag(), highest);
  for (std::size_t node = 0; node < kNodeCount; node += n) {
    store(hn::Sub(load(sum, node), highest), sum, node);
  }
  return hn::GetLane(highest);
}

HWY_INLINE void add_to_rows(const NodePosterior& posterior, std::span<const Response> answers, NodeRow* counts,
                            float* variances) {
  const NodeRow& weights = posterior.weights;
  const std::size_t n = lanes();
  for (std::size_t node = 0; node < kNodeCount; node += 4 * n) {
    const Floats w0 = load(weights, node);
    const Floats w1 = load(weights, node + n);
    const Floats w2 = load(weights, node + 2 * n);
    const Floats w3 = load(weights, node + 3 * n);
    const float variance = node == 0 ? static_cast<float>(posterior.variance) : 0.0F;
    for (const Response answer : answers) {
      variances[answer.row()] += variance;
      NodeRow& row = row_of(counts, answer);
      store(hn::Add(w0, load(row, node)), row, node);
      store(hn::Add(w1, load(row, node + n)), row, node + n);
      store(hn::Add(w2, load(row, node + 2 * n)), row, node + 2 * n);
      store(hn::Add(w3, load(row, node + 3 * n)), row, node + 3 * n);
    }
  }
}

HWY_INLINE void find_posterior(const NodeRow* table, const NodePrior& prior, std::span<const Response> answers,
                               NodePosterior& posterior) {
  NodeRow log_joint = prior.log_density;
  double offset = prior.constant;
  for (std::size_t done = 0; done < answers.size(); done += kRunLength) {
    offset += add_rows(table, answers.subspan(done, std::min(kRunLength, answers.size() - done)), log_joint);
  }

  Floats mass = all(0.0);
  Floats first = all(0.0);
  Floats second = all(0.0);
  for (std::size_t node = 0; node < kNodeCount; node += lanes()) {
    const Floats weight = bounded_exp(load(log_joint, node));
    const Floats moment = hn::Mul(weight, load(kAbilities, node));
    store(weight, posterior.weights, node);
    mass = hn::Add(mass, weight);
    first = hn::Add(first, moment);
    second = hn::MulAdd(moment, load(kAbilities, node), second);
  }
  const float sum = total(mass);
  const float scale = 1.0F / sum;
  for (std::size_t node = 0; node < kNodeCount; node += lanes()) {
    store(hn::Mul(load(posterior.weights, node), all(scale)), posterior.weights, node);
  }
  posterior.log_likelihood = offset + std::log(sum);
  posterior.mean = total(first) * scale;
  posterior.variance = total(second) * scale - posterior.mean * posterior.mean;
  if (posterior.variance < kNarrowVariance) {
    refine_narrow_posterior(log_joint, offset, posterior);
  }
}

NodePosterior posterior_of_learner(const NodeRow* table, const NodePrior& prior, std::span<const Response> answers) {
  NodePosterior posterior;
  find_posterior(table, prior, answers, posterior);
  return posterior;
}

LearnerSums add_learners(const NodeRow* table, const NodePrior& prior, const Responses& responses, std::size_t first,
                         std::size_t last, NodeRow* counts, float* variances) {
  LearnerSums sums;
  NodePosterior posterior;
  for (std::size_t learner = first; learner < last; ++learner) {
    const auto answers = responses.of(learner);
    if (answers.empty()) {
      continue;
    }
    find_posterior(table, prior, answers, posterior);
    add_to_rows(posterior, answers, counts, variances);
    const double reliability = std::max(0.0, 1.0 - posterior.variance);
    sums.learners += 1.0;
    sums.log_likelihood += posterior.log_likelihood;
    sums.ability += posterior.mean;
    sums.squared_ability += posterior.mean * posterior.mean + posterior.variance;
    sums.reliability += reliability;
    sums.squared_reliability += reliability * reliability;
  }
  return sums;
}

}  // namespace
}  // namespace ogive::irt::em::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ogive::irt::em {

HWY_EXPORT(posterior_of_learner);
HWY_EXPORT(add_learners);

NodePosterior node_posterior(std::span<const NodeRow> table, const NodePrior& prior,
                             std::span<const Response> answers) {
  return HWY_DYNAMIC_DISPATCH(posterior_of_learner)(table.data(), prior, answers);
}

LearnerSums add_posteriors(std::span<const NodeRow> table, const NodePrior& prior, const Responses& responses,
                           std::size_t first, std::size_t last, std::span<NodeRow> counts, std::span<float> variances) {
  return HWY_DYNAMIC_DISPATCH(add_learners)(table.data(), prior, responses, first, last, counts.data(),
                                            variances.data());
}

}  // namespace ogive::irt::em
#endif
