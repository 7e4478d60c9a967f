#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <boost/container/small_vector.hpp>

namespace ogive::analytics {

/// A multivariate normal, with the few steps of a Kalman filter. Its matrices are tiny and each step touches a few
/// rows, so plain loops serve.
class JointNormal {
 public:
  struct Term {
    std::size_t state = 0;
    double weight = 1.0;
  };
  /// A weighted sum of states.
  using Sum = boost::container::small_vector<Term, 8>;

  explicit JointNormal(std::size_t size) : size_(size), values_(size * (size + 2)) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] double& mean(std::size_t state) { return values_[state]; }
  [[nodiscard]] double mean(std::size_t state) const { return values_[state]; }
  [[nodiscard]] double& covariance(std::size_t first, std::size_t second) {
    return values_[(first + 2) * size_ + second];
  }
  [[nodiscard]] double covariance(std::size_t first, std::size_t second) const {
    return values_[(first + 2) * size_ + second];
  }

  [[nodiscard]] double mean(const Sum& sum) const;
  [[nodiscard]] double covariance(const Sum& first, const Sum& second) const;

  /// Evidence about a sum with variance v moves its mean by v * pull, and takes v^2 * precision from v. The states
  /// follow by their regression on it.
  void observe(const Sum& sum, double pull, double precision);
  /// Keeps a share of one state, and adds noise to it.
  void fade(std::size_t state, double kept, double noise_variance);
  /// Adds `weight` times one state to each of the first `count`, which it is not among.
  void carry(std::size_t source, double weight, std::size_t count);
  /// Adds `weight` times one state to another.
  void add_to(std::size_t target, std::size_t source, double weight);

 private:
  [[nodiscard]] std::span<double> row(std::size_t number) { return std::span(values_).subspan(number * size_, size_); }

  std::size_t size_;
  std::vector<double> values_;  // A row of means, a row to work in, and the covariance matrix.
};

}  // namespace ogive::analytics
