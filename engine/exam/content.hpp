#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace ogive::engine {

/// Splits `total` by shares that sum to 1: whole parts first, then the largest remainders, with ties by seed.
[[nodiscard]] std::vector<int> apportion(std::span<const double> shares, int total, std::uint64_t seed);

/// Keeps a session on the blueprint: after any number n of questions, each domain has had n times its share, rounded
/// down or up.
class ContentBalance {
 public:
  /// `targets`, unless empty, are the counts to end on at `max_length`.
  ContentBalance(std::vector<double> shares, int max_length, std::vector<int> targets = {});

  void count(std::size_t domain);

  /// Every domain that may come next without putting another behind, now or later (Balinski & Young 1979,
  /// Mathematics of Operations Research 4, 31-38). The more of them, the better the question that a selection rule can
  /// find.
  [[nodiscard]] std::vector<std::size_t> open_domains() const;

  /// For when those have no questions left: the domains with a share, furthest behind first.
  [[nodiscard]] std::vector<std::size_t> domains_by_need() const;

  /// Whether one more would keep the domain within its share of the longest session.
  [[nodiscard]] bool has_room(std::size_t domain) const;

 private:
  /// How many questions the domain must have had by then.
  [[nodiscard]] int owed(std::size_t domain, int length) const;
  [[nodiscard]] bool is_full(std::size_t domain) const;

  std::vector<double> shares_;
  int max_length_;
  std::vector<int> targets_;
  std::vector<int> counts_;
  int asked_ = 0;
};

}  // namespace ogive::engine
