#include "ogive/engine/exam/pool.hpp"

#include <algorithm>
#include <utility>

#include "ogive/analytics/readiness/rates.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/exam/answerable.hpp"
#include "ogive/engine/exam/selection/rules.hpp"

namespace ogive::engine {
namespace {

void summarise_pool_domain(PoolDomain& domain, const std::vector<PoolItem>& items, const data::Bank& bank) {
  std::vector<data::ItemIndex> groups;
  std::vector<data::ItemIndex> choice_groups;
  double shares_right = 0.0;
  for (const data::ItemIndex item : domain.items) {
    if (!items[item].held) {
      groups.push_back(items[item].group);
      if (bank[item].parts.empty()) {
        choice_groups.push_back(items[item].group);
      }
      shares_right += items[item].share_right;
    }
  }
  if (!groups.empty()) {
    domain.typical_share_right = shares_right / static_cast<double>(groups.size());
  }
  const auto count_distinct = [](std::vector<data::ItemIndex>& values) {
    std::ranges::sort(values);
    return static_cast<int>(std::unique(values.begin(), values.end()) - values.begin());
  };
  domain.capacity = count_distinct(groups);
  domain.choice_capacity = count_distinct(choice_groups);
}

void rank_by_information(PoolDomain& domain, const std::vector<PoolItem>& items, const irt::OutcomeTable& curves) {
  constexpr std::ptrdiff_t kKept = 400;
  std::vector<std::vector<std::pair<float, data::ItemIndex>>> by_node(irt::Curve::kNodes);
  for (const data::ItemIndex item : domain.items) {
    for (std::size_t node = 0; node < by_node.size() && items[item].calibrated && !items[item].held; ++node) {
      by_node[node].emplace_back(-curves.information(item)[node], item);
    }
  }
  for (auto& ranked : by_node) {
    const auto end = ranked.begin() + std::min(kKept, std::ssize(ranked));
    std::nth_element(ranked.begin(), end, ranked.end());
    ranked.erase(end, ranked.end());
    std::ranges::sort(ranked);
    domain.sharpest.push_back(data::vector_of(ranked, [](const auto& entry) { return entry.second; }));
  }
}

}  // namespace

ItemPool::ItemPool(std::shared_ptr<const CalibratedBank> calibrated_bank)
    : calibrated(std::move(calibrated_bank)),
      curves(calibrated->posteriors, calibrated->population(), kSelectionParts),
      passages(bank()),
      passage_sd(passages.empty() ? 0.0 : analytics::rates_of(calibrated->calibration.summary).passage_sd) {
  data::StringMap<std::uint32_t> domain_numbers;
  const auto number_of = [&](const std::string& name) {
    const auto [entry, added] = domain_numbers.try_emplace(name, static_cast<std::uint32_t>(domains.size()));
    if (added) {
      domains.push_back({.name = name});
    }
    return entry->second;
  };
  for (const data::DomainWeight& entry : data::domain_shares(bank())) {
    const std::uint32_t domain = number_of(entry.domain);
    domains[domain].share += entry.weight;
  }

  irt::Curve population{};
  std::ranges::copy(curves.grid().weights, population.values.begin());
  data::StringMap<data::ItemIndex> groups;
  for (data::ItemIndex index = 0; index < bank().size(); ++index) {
    const data::Item& item = bank()[index];
    items.push_back(
        {.domain = number_of(item.domain),
         .group = item.variant_group.empty() ? index : groups.try_emplace(item.variant_group, index).first->second,
         .share_right = dot(population, curves.expected_share(index)),
         .held = item.status == data::ItemStatus::held,
         .calibrated = calibrated->covers(index)});
    if (item.status != data::ItemStatus::retired) {
      domains[items.back().domain].items.push_back(index);
      if (is_answerable(item)) {
        has_answerable = true;
      } else {
        unanswerable.push_back(index);
      }
      if (!item.parts.empty()) {
        with_parts.push_back(index);
      }
    }
  }
  for (PoolDomain& domain : domains) {
    summarise_pool_domain(domain, items, bank());
    if (is_large()) {
      rank_by_information(domain, items, curves);
    }
  }
}

const RealExam& ItemPool::real_exam() const {
  std::call_once(lazy_->made, [this] { lazy_->real_exam.emplace(bank()); });
  return *lazy_->real_exam;
}

std::vector<double> ItemPool::shares() const {
  std::vector<double> result(domains.size());
  std::ranges::transform(domains, result.begin(), &PoolDomain::share);
  return result;
}

}  // namespace ogive::engine
