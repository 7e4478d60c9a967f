#include "ogive/engine/exam/specification/specification.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "ogive/data/blueprint/assembly_keys.hpp"
#include "ogive/data/catalogue/attributes.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/exam/specification/attribute_index.hpp"

namespace ogive::engine {
namespace {

using Kind = Rule::Kind;

Specification::Bounds rounded_outward(double min, double max) {
  constexpr double kRounding = 1e-9;
  return {static_cast<int>(min + kRounding), static_cast<int>(std::ceil(std::min(Rule::kAny, max) - kRounding))};
}

std::string so_many_questions(double least, double most) {
  const auto [min, max] = rounded_outward(least, most);
  const auto questions = [](int count) { return data::count_of(static_cast<std::size_t>(count), "question"); };
  return max == 0             ? "no question"
         : min == max         ? "exactly " + questions(min)
         : most == Rule::kAny ? "at least " + questions(min)
         : min == 0           ? "at most " + questions(max)
                              : fmt::format("{} to {}", min, questions(max));
}

}  // namespace

class Specification::Builder {
 public:
  explicit Builder(Specification& made) : made_(made), bank_(made.bank_), attributes_(made.bank_) {}

  void build() {
    const data::AssemblyRules& stated = bank_.blueprint.assembly;
    ItemList all(bank_.size());
    std::iota(all.begin(), all.end(), 0);
    const double length = made_.length();
    add({Kind::length, fmt::format("questions = {}", length), std::move(all), length, length});
    for (std::size_t number = 0; number < stated.constraints.size(); ++number) {
      add_constraint(stated.constraints[number], number + 1);
    }
    add_domains();
    add_lists(stated);
    add_variants();
    add_passage_rules(stated.passages);
    place_items(stated.order_by);
    sort_into_classes();
  }

 private:
  void add(Rule rule) { made_.rules_.push_back(std::move(rule)); }

  bool require_attribute(const std::string& name, std::string_view user) {
    if (!attributes_.has(name) && missing_.insert(name).second) {
      const std::vector<std::string> names = data::attribute_names(bank_.items());
      made_.faults_.push_back(fmt::format("No question has the attribute {}, which {} names. They have: {}{}",
                                          data::in_quotes(name), user, data::join(names, ", "),
                                          data::suggest(name, names)));
    }
    return attributes_.has(name);
  }

  void add_constraint(const data::CountRule& stated, std::size_t number) {
    const std::string name =
        fmt::format("constraint {}{}", number, stated.name.empty() ? "" : " (" + stated.name + ")");
    Rule rule{.items = attributes_.matching(stated.where),
              .min = static_cast<double>(stated.min.value_or(0)),
              .max = stated.max ? *stated.max : Rule::kAny};
    const std::string where = data::write_conditions(stated.where);
    rule.words = fmt::format("{}: {} where {}", name, so_many_questions(rule.min, rule.max), where);
    bool known = true;
    for (const data::Condition& condition : stated.where) {
      known = require_attribute(condition.attribute, name) && known;
    }
    if (known && rule.items.empty()) {
      made_.doubts_.push_back(fmt::format("No question has {}, which {} names.", where, name));
    }
    add(std::move(rule));
  }

  void add_domains() {
    const bool stated = !bank_.blueprint.domains.empty();
    std::map<std::string, ItemList> by_domain;
    for (data::ItemIndex item = 0; item < bank_.size(); ++item) {
      by_domain[bank_[item].domain].push_back(item);
    }
    if (!stated && by_domain.size() <= 1) {
      return;
    }
    for (const auto& [domain, share] : data::domain_shares(bank_)) {
      const double count = share * made_.length();
      add({stated ? Kind::count : Kind::mix,
           fmt::format("[domains]: {} in {}", so_many_questions(count, count), data::in_quotes(domain)),
           std::move(by_domain[domain]), count, count});
      by_domain.erase(domain);
    }
    Rule others{.words = "[domains]: no question from a domain that is not listed", .max = 0.0};
    for (const auto& [domain, items] : by_domain) {
      others.items.insert(others.items.end(), items.begin(), items.end());
    }
    if (stated && !others.items.empty()) {
      add(std::move(others));
    }
  }

  ItemList known_items(const data::IdList& ids, std::string_view key) {
    ItemList items;
    for (const std::string& id : ids) {
      if (const std::optional<data::ItemIndex> item = bank_.find(id)) {
        items.push_back(*item);
      } else {
        made_.doubts_.push_back(fmt::format("No question has the id {}, which {} names.", data::in_quotes(id), key));
      }
    }
    return items;
  }

  void add_lists(const data::AssemblyRules& stated) {
    for (const std::string& id : stated.include) {
      add({Kind::include, fmt::format("include: {} is in every exam", data::in_quotes(id)),
           known_items({id}, "include"), 1.0});
    }
    for (const data::IdList& ids : stated.enemies) {
      add({Kind::enemies, "enemies: at most one of " + data::write_ids(ids), known_items(ids, "enemies"), 0.0, 1.0});
    }
    for (const data::IdList& ids : stated.together) {
      Rule rule{Kind::together, "together: all or none of " + data::write_ids(ids), known_items(ids, "together")};
      if (rule.items.size() < ids.size()) {  // It can never be all.
        rule.kind = Kind::count;
        rule.max = 0.0;
      }
      add(std::move(rule));
    }
  }

  void add_variants() {
    std::map<std::string, ItemList> groups;
    for (data::ItemIndex item = 0; item < bank_.size(); ++item) {
      if (!bank_[item].variant_group.empty()) {
        groups[bank_[item].variant_group].push_back(item);
      }
    }
    for (auto& [name, items] : groups) {
      if (items.size() > 1) {
        const data::IdList ids = data::vector_of(items, [this](data::ItemIndex item) { return bank_[item].id; });
        add({Kind::enemies, "variants: at most one of " + data::write_ids(ids), std::move(items), 0.0, 1.0});
      }
    }
  }

  void add_passage_rules(const data::PassageRule& stated) {
    if (stated.count) {
      const double count = *stated.count;
      add({Kind::passage_count, fmt::format("[passages] count = {}", count), {}, count, count});
    }
    if (stated.min_questions) {
      const double least = *stated.min_questions;
      add({Kind::passage_min, fmt::format("[passages] min_questions = {}", least), {}, least});
    }
    if (stated.max_questions) {
      const double most = *stated.max_questions;
      add({Kind::passage_max, fmt::format("[passages] max_questions = {}", most), {}, 0.0, most});
    }
  }

  void place_items(const std::string& order_by) {
    const bool ordered = !order_by.empty() && require_attribute(order_by, "order_by");
    made_.places_ = ordered ? attributes_.ranks(order_by) : std::vector<std::uint32_t>(bank_.size());
  }

  void sort_into_classes() {
    std::vector<std::vector<std::uint32_t>> listed(bank_.size());
    for (std::uint32_t number = 0; number < made_.rules_.size(); ++number) {
      for (const data::ItemIndex item : made_.rules_[number].items) {
        listed[item].push_back(number);
      }
    }
    std::map<std::pair<std::uint32_t, std::vector<std::uint32_t>>, std::uint32_t> numbers;
    for (data::ItemIndex item = 0; item < bank_.size(); ++item) {
      const auto [entry, added] = numbers.try_emplace({made_.passages_.of_item[item], listed[item]},
                                                      static_cast<std::uint32_t>(numbers.size()));
      if (added) {
        made_.rules_by_class_.push_back(std::move(listed[item]));
      }
      made_.classes_.push_back(entry->second);
    }
  }

  Specification& made_;
  const data::Bank& bank_;
  AttributeIndex attributes_;
  std::set<std::string> missing_;
};

Specification::Specification(const data::Bank& bank) : bank_(bank), passages_(bank) { Builder(*this).build(); }

Specification::Bounds Specification::bounds(const Rule& rule, int questions) const {
  const bool grows = rule.kind <= Kind::mix || rule.kind == Kind::passage_count;
  const double ratio = grows ? static_cast<double>(questions) / length() : 1.0;
  return rounded_outward(ratio * rule.min, rule.max == Rule::kAny ? rule.max : ratio * rule.max);
}

}  // namespace ogive::engine
