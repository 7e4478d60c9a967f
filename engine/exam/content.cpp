#include "ogive/engine/exam/content.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "ogive/irt/random.hpp"

namespace ogive::engine {
namespace {

constexpr double kShareRounding = 1e-9;

int whole_part(double share, int length) { return static_cast<int>(share * length + kShareRounding); }

std::vector<std::size_t> domains_with_a_share(std::span<const double> shares) {
  std::vector<std::size_t> domains;
  for (std::size_t domain = 0; domain < shares.size(); ++domain) {
    if (shares[domain] > 0.0) {
      domains.push_back(domain);
    }
  }
  return domains;
}

}  // namespace

std::vector<int> apportion(std::span<const double> shares, int total, std::uint64_t seed) {
  std::vector<int> counts(shares.size());
  std::ranges::transform(shares, counts.begin(), [total](double share) { return whole_part(share, total); });
  std::vector<std::size_t> domains = domains_with_a_share(shares);
  irt::Random(seed).shuffle(domains);
  std::ranges::stable_sort(domains, std::greater(), [&](std::size_t domain) {
    return std::round((shares[domain] * total - counts[domain]) / kShareRounding);
  });
  int left = total - std::accumulate(counts.begin(), counts.end(), 0);
  for (const std::size_t domain : domains) {
    counts[domain] += left-- > 0 ? 1 : 0;
  }
  return counts;
}

ContentBalance::ContentBalance(std::vector<double> shares, int max_length, std::vector<int> targets)
    : shares_(std::move(shares)), max_length_(max_length), targets_(std::move(targets)), counts_(shares_.size()) {}

void ContentBalance::count(std::size_t domain) {
  ++counts_[domain];
  ++asked_;
}

int ContentBalance::owed(std::size_t domain, int length) const {
  return !targets_.empty() && length == max_length_ ? targets_[domain] : whole_part(shares_[domain], length);
}

bool ContentBalance::is_full(std::size_t domain) const {
  return !targets_.empty() && counts_[domain] >= targets_[domain];
}

bool ContentBalance::has_room(std::size_t domain) const {
  return !is_full(domain) && counts_[domain] < shares_[domain] * max_length_ - kShareRounding;
}

std::vector<std::size_t> ContentBalance::open_domains() const {
  std::vector<std::size_t> open = domains_with_a_share(shares_);
  std::erase_if(open, [this](std::size_t domain) {
    const bool ahead = counts_[domain] >= shares_[domain] * (asked_ + 1) - kShareRounding;
    return ahead || is_full(domain);
  });
  // Look ahead for the first length whose debts take up every question until then; only those debtors may come next.
  for (int length = asked_ + 1; length <= max_length_; ++length) {
    const auto is_paid_up = [&](std::size_t domain) { return counts_[domain] >= owed(domain, length); };
    if (std::ranges::none_of(open, is_paid_up)) {
      break;
    }
    int debts = 0;
    for (std::size_t domain = 0; domain < shares_.size(); ++domain) {
      debts += std::max(0, owed(domain, length) - counts_[domain]);
    }
    if (debts >= length - asked_) {
      std::erase_if(open, is_paid_up);
      break;
    }
  }
  return open;
}

std::vector<std::size_t> ContentBalance::domains_by_need() const {
  std::vector<std::size_t> domains = domains_with_a_share(shares_);
  std::ranges::stable_sort(domains, {}, [this](std::size_t domain) {
    return std::pair(is_full(domain), (counts_[domain] + 0.5) / shares_[domain]);
  });
  return domains;
}

}  // namespace ogive::engine
