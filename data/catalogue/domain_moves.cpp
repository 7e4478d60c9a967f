#include "ogive/data/catalogue/domain_moves.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ogive/data/catalogue/attributes.hpp"

namespace ogive::data {
namespace {

std::string domain_named_by(const AttributeValue& value) {
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr ? *text : fmt::format("{}", std::get<double>(value));
}

void add_bounds(CountRule& sum, const CountRule& rule) {
  sum.min = sum.min || rule.min ? std::optional(sum.min.value_or(0) + rule.min.value_or(0)) : std::nullopt;
  sum.max = sum.max && rule.max ? std::optional(*sum.max + *rule.max) : std::nullopt;
}

}  // namespace

DomainMoves::DomainMoves(std::span<const DomainMove> moves) {
  for (const DomainMove& move : moves) {
    by_folded_name_.emplace(fold(move.from), move);
  }
}

const DomainMove* DomainMoves::of(std::string_view domain) const {
  const auto found = empty() ? by_folded_name_.end() : by_folded_name_.find(fold(domain));
  return found == by_folded_name_.end() ? nullptr : &found->second;
}

std::vector<Item> DomainMoves::changed_items(const Bank& bank) const {
  std::vector<Item> changed;
  for (const Item& item : bank.items()) {
    const DomainMove* move = of(item.domain);
    if (move != nullptr && move->to.empty() && !item.is_retired()) {
      changed.emplace_back(item).status = ItemStatus::retired;
    } else if (move != nullptr && !move->to.empty() && move->to != item.domain) {
      changed.emplace_back(item).domain = move->to;
    }
  }
  return changed;
}

std::vector<DomainWeight> DomainMoves::carried_over(std::span<const DomainWeight> weights) const {
  std::vector<DomainWeight> carried;
  StringMap<std::size_t> positions;
  double total = 0.0;
  for (const DomainWeight& entry : weights) {
    const DomainMove* move = of(entry.domain);
    if (move != nullptr && move->to.empty()) {
      continue;
    }
    const std::string& name = move != nullptr ? move->to : entry.domain;
    const auto [position, added] = positions.try_emplace(fold(name), carried.size());
    if (added) {
      carried.push_back({.domain = name});
    }
    carried[position->second].weight += entry.weight;
    total += entry.weight;
  }
  return total > 0.0 ? carried : std::vector<DomainWeight>();
}

bool DomainMoves::carry_over(CountRule& rule) const {
  for (Condition& condition : rule.where) {
    if (attribute_name(condition.attribute) != "domain" || condition.values.empty()) {
      continue;
    }
    for (const AttributeValue& value : std::exchange(condition.values, {})) {
      const DomainMove* move = of(domain_named_by(value));
      const AttributeValue now = move != nullptr ? AttributeValue(move->to) : value;
      if ((move == nullptr || !move->to.empty()) && std::ranges::count(condition.values, now) == 0) {
        condition.values.push_back(now);
      }
    }
    if (condition.values.empty()) {
      return false;
    }
  }
  return true;
}

AssemblyRules DomainMoves::carried_over(AssemblyRules rules, const Bank& bank) const {
  std::vector<std::vector<Condition>> conditions_before;  // Of each rule that is kept.
  for (CountRule& rule : std::exchange(rules.constraints, {})) {
    std::vector<Condition> before = rule.where;
    if (!carry_over(rule)) {
      continue;
    }
    const auto twin = std::ranges::find(rules.constraints, rule.where, &CountRule::where);
    if (twin != rules.constraints.end() &&
        conditions_before[static_cast<std::size_t>(twin - rules.constraints.begin())] != before) {
      add_bounds(*twin, rule);  // They counted two domains that are now one.
    } else {
      rules.constraints.push_back(std::move(rule));
      conditions_before.push_back(std::move(before));
    }
  }
  std::erase_if(rules.constraints, [](const CountRule& rule) { return !rule.min && !rule.max; });

  const auto is_dropped = [&](const std::string& id) {
    const std::optional<ItemIndex> item = bank.find(id);
    const DomainMove* move = item ? of(bank[*item].domain) : nullptr;
    return move != nullptr && move->to.empty();
  };
  std::erase_if(rules.include, is_dropped);
  for (IdList& list : rules.together) {
    std::erase_if(list, is_dropped);
  }
  std::erase_if(rules.together, [](const IdList& list) { return list.size() < 2; });
  return rules;
}

}  // namespace ogive::data
