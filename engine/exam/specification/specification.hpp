#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/engine/exam/specification/passages.hpp"

namespace ogive::engine {

using ItemList = std::vector<data::ItemIndex>;

/// One thing that a blueprint demands. All but the last four kinds bound how many of `items` an exam holds.
struct Rule {
  enum class Kind {
    length,
    count,  // A constraint, or a domain's weight.
    mix,    // A domain's share of the bank, where no weights are stated. It gives way to any other rule.
    include,
    enemies,  // Also a group of variants.
    together,
    passage_count,
    passage_min,  // Of the questions on each passage that is used, like the next.
    passage_max,
  };
  static constexpr double kAny = std::numeric_limits<int>::max();

  Kind kind = Kind::count;
  std::string words;  // As near to the owner's as can be.
  ItemList items;
  double min = 0.0;  // In the real exam. A domain's bounds are not whole.
  double max = kAny;

  [[nodiscard]] bool is_a_count() const { return kind <= Kind::enemies; }
};

/// Whether it counts questions or passages, which only an exam of a known length can keep to.
[[nodiscard]] inline bool has_counts(const data::Blueprint& blueprint) {
  return !blueprint.assembly.constraints.empty() || blueprint.assembly.passages.count;
}

/// A bank's blueprint as rules over its items, whatever their status.
class Specification {
 public:
  struct Bounds {
    int min = 0;
    int max = 0;
  };

  explicit Specification(const data::Bank& bank);

  [[nodiscard]] const data::Bank& bank() const { return bank_; }
  [[nodiscard]] int length() const { return bank_.blueprint.questions.value_or(data::Blueprint::kAssumedQuestions); }
  [[nodiscard]] bool is_full_length(int questions) const { return bank_.blueprint.questions == questions; }
  [[nodiscard]] const std::vector<Rule>& rules() const { return rules_; }
  [[nodiscard]] const Passages& passages() const { return passages_; }

  /// For an exam of this length: counts in proportion, rounded outward.
  [[nodiscard]] Bounds bounds(const Rule& rule, int questions) const;
  /// The numbers of the rules that list the item.
  [[nodiscard]] std::span<const std::uint32_t> rules_of(data::ItemIndex item) const {
    return rules_by_class_[class_of(item)];
  }
  /// No rule tells two items of one class apart.
  [[nodiscard]] std::uint32_t class_of(data::ItemIndex item) const { return classes_[item]; }
  [[nodiscard]] std::size_t class_count() const { return rules_by_class_.size(); }
  /// Under order_by. Questions rise in it within a passage, and passages by the first question that is asked of them.
  [[nodiscard]] std::uint32_t place_of(data::ItemIndex item) const { return places_[item]; }

  /// Rules that cannot be applied, since they name an attribute that no question has: a sentence each.
  [[nodiscard]] const std::vector<std::string>& faults() const { return faults_; }
  /// Unknown ids, and rules that no question meets.
  [[nodiscard]] const std::vector<std::string>& doubts() const { return doubts_; }

 private:
  class Builder;

  const data::Bank& bank_;
  Passages passages_;
  std::vector<Rule> rules_;
  std::vector<std::uint32_t> classes_;
  std::vector<std::vector<std::uint32_t>> rules_by_class_;
  std::vector<std::uint32_t> places_;
  std::vector<std::string> faults_;
  std::vector<std::string> doubts_;
};

}  // namespace ogive::engine
