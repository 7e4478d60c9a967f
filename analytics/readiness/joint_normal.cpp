#include "ogive/analytics/readiness/joint_normal.hpp"

#include <algorithm>

namespace ogive::analytics {
namespace {

void add_row(std::span<double> to, double weight, std::span<const double> from) {
  for (std::size_t column = 0; column < to.size(); ++column) {
    to[column] += weight * from[column];
  }
}

}  // namespace

double JointNormal::mean(const Sum& sum) const {
  double total = 0.0;
  for (const Term& term : sum) {
    total += term.weight * mean(term.state);
  }
  return total;
}

double JointNormal::covariance(const Sum& first, const Sum& second) const {
  double total = 0.0;
  for (const Term& one : first) {
    for (const Term& other : second) {
      total += one.weight * other.weight * covariance(one.state, other.state);
    }
  }
  return total;
}

void JointNormal::observe(const Sum& sum, double pull, double precision) {
  const std::span<double> links = row(1);
  std::ranges::fill(links, 0.0);
  for (const Term& term : sum) {
    add_row(links, term.weight, row(term.state + 2));
  }
  add_row(row(0), pull, links);
  for (std::size_t state = 0; state < size_; ++state) {
    if (links[state] != 0.0) {
      add_row(row(state + 2), -precision * links[state], links);
    }
  }
}

void JointNormal::fade(std::size_t state, double kept, double noise_variance) {
  mean(state) *= kept;
  for (std::size_t other = 0; other < size_; ++other) {
    covariance(state, other) *= kept;
    covariance(other, state) *= kept;
  }
  covariance(state, state) += noise_variance;
}

void JointNormal::carry(std::size_t source, double weight, std::size_t count) {
  for (std::size_t state = 0; state < count; ++state) {
    mean(state) += weight * mean(source);
    add_row(row(state + 2), weight, row(source + 2));
  }
  for (std::size_t state = 0; state < size_; ++state) {
    for (std::size_t column = 0; column < count; ++column) {
      covariance(state, column) += weight * covariance(state, source);
    }
  }
}

void JointNormal::add_to(std::size_t target, std::size_t source, double weight) {
  mean(target) += weight * mean(source);
  add_row(row(target + 2), weight, row(source + 2));
  for (std::size_t state = 0; state < size_; ++state) {
    covariance(state, target) += weight * covariance(state, source);
  }
}

}  // namespace ogive::analytics
