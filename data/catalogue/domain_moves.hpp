#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"

namespace ogive::data {

/// What a new version of an exam does with one domain. Moves to the same domain are a merge.
struct DomainMove {
  std::string from;
  std::string to;  // Empty if it is dropped.
};

/// Moves that happen at once, so two domains can swap names. Case and spacing do not matter in an old name.
class DomainMoves {
 public:
  explicit DomainMoves(std::span<const DomainMove> moves = {});

  [[nodiscard]] bool empty() const { return by_folded_name_.empty(); }
  /// Null for a domain that stays as it is.
  [[nodiscard]] const DomainMove* of(std::string_view domain) const;

  /// The questions that change, as they become. Those of a dropped domain keep its name, and are retired.
  [[nodiscard]] std::vector<Item> changed_items(const Bank& bank) const;
  /// Under the new names. The weights of merged domains are added up, and those of dropped ones go.
  [[nodiscard]] std::vector<DomainWeight> carried_over(std::span<const DomainWeight> weights) const;
  /// The same for constraints that name domains. The lists lose the bank's questions that are dropped.
  [[nodiscard]] AssemblyRules carried_over(AssemblyRules rules, const Bank& bank) const;

 private:
  /// False if nothing is left for it to count.
  bool carry_over(CountRule& rule) const;

  StringMap<DomainMove> by_folded_name_;
};

}  // namespace ogive::data
