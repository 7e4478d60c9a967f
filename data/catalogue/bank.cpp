#include "ogive/data/catalogue/bank.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ogive/data/error.hpp"

namespace ogive::data {
namespace {

std::vector<DomainWeight> items_per_domain(const Bank& bank) {
  std::vector<DomainWeight> counts;
  StringMap<std::size_t> positions;
  for (const Item& item : bank.items()) {
    if (item.status != ItemStatus::retired) {
      const auto [position, added] = positions.try_emplace(item.domain, counts.size());
      if (added) {
        counts.push_back({.domain = item.domain});
      }
      counts[position->second].weight += 1.0;
    }
  }
  return counts;
}

}  // namespace

std::optional<ItemIndex> Bank::find(std::string_view id) const {
  const auto found = index_by_id_.find(id);
  return found == index_by_id_.end() ? std::nullopt : std::optional(found->second);
}

ItemIndex Bank::require(std::string_view id) const {
  if (const std::optional<ItemIndex> index = find(id)) {
    return *index;
  }
  std::vector<std::string> ids(items_.size());
  std::ranges::transform(items_, ids.begin(), &Item::id);
  throw Error::not_found(fmt::format("this exam has no question \"{}\"{}", id, suggest(id, ids)));
}

Outcome Bank::outcome_today(const Response& response) const {
  const bool has_answer = !response.superseded && (!response.answer.empty() || !response.typed.empty());
  const Outcome outcome =
      has_answer ? mark(response.item, response.answer, response.typed).value_or(response.outcome) : response.outcome;
  if (outcome <= Outcome::right) {
    return outcome;
  }
  const int top = max_score(response.item);
  return outcome_of(score_of(outcome, top), top);
}

std::optional<Passage> Bank::passage_of(std::size_t index) const {
  const std::string& id = items_[index].passage;
  if (id.empty()) {
    return std::nullopt;
  }
  const auto found = passages.find(id);
  return found == passages.end() ? Passage{.id = id} : found->second;
}

ItemIndex Bank::put(RowId row, Item item) {
  const auto [entry, added] = index_by_id_.try_emplace(item.id, static_cast<ItemIndex>(items_.size()));
  if (added) {
    index_by_row_.emplace(row, entry->second);
    rows_.push_back(row);
    items_.emplace_back();
  }
  items_[entry->second] = std::move(item);
  return entry->second;
}

std::vector<DomainWeight> domain_shares(const Bank& bank) {
  const std::vector<DomainWeight> in_bank = items_per_domain(bank);
  std::vector<DomainWeight> shares = bank.blueprint.domains.empty() ? in_bank : bank.blueprint.domains;
  StringMap<std::string> spellings;
  for (const DomainWeight& entry : in_bank) {
    spellings.try_emplace(fold(entry.domain), entry.domain);
    spellings.insert_or_assign(entry.domain, entry.domain);
  }
  double total = 0.0;
  for (DomainWeight& share : shares) {
    total += share.weight;
    const auto spelling = spellings.find(spellings.contains(share.domain) ? share.domain : fold(share.domain));
    if (spelling != spellings.end()) {
      share.domain = spelling->second;
    }
  }
  for (DomainWeight& share : shares) {
    share.weight /= total;
  }
  return shares;
}

}  // namespace ogive::data
