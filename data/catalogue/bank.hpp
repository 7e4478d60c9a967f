#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "ogive/data/records/blueprint.hpp"
#include "ogive/data/records/evidence.hpp"
#include "ogive/data/records/item.hpp"
#include "ogive/data/records/passage.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {

/// One exam's items, in the order they were first stored, and its blueprint.
class Bank {
 public:
  explicit Bank(RowId exam = 0) : exam_(exam) {}

  [[nodiscard]] RowId exam() const { return exam_; }
  [[nodiscard]] const std::vector<Item>& items() const { return items_; }
  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] const Item& operator[](std::size_t index) const { return items_[index]; }

  [[nodiscard]] std::optional<ItemIndex> find(std::string_view id) const;
  /// Throws Error::not_found, suggesting the nearest id.
  [[nodiscard]] ItemIndex require(std::string_view id) const;

  [[nodiscard]] RowId row_of(ItemIndex index) const { return rows_[index]; }
  [[nodiscard]] ItemIndex index_of(RowId row) const { return index_by_row_.at(row); }

  // The marking rule, under this bank's blueprint.
  [[nodiscard]] int max_score(std::size_t index) const { return data::max_score(items_[index], multi_select()); }
  /// What full marks are worth in an exam.
  [[nodiscard]] double points(std::size_t index) const { return items_[index].points.value_or(max_score(index)); }
  [[nodiscard]] std::optional<Outcome> mark(std::size_t index, Choice answer, std::string_view typed = {}) const {
    return data::mark(items_[index], answer, typed, multi_select());
  }
  /// Under today's key where the answer is known, and otherwise as marked at the time.
  [[nodiscard]] Outcome outcome_today(const Response& response) const;

  /// Adds an item in memory, or replaces the one with its id.
  ItemIndex put(RowId row, Item item);

  /// Empty for a question that stands alone.
  [[nodiscard]] std::optional<Passage> passage_of(std::size_t index) const;

  Blueprint blueprint;
  std::map<std::string, Passage> passages;  // By id: those that have a text.

 private:
  [[nodiscard]] MultiSelect multi_select() const { return static_cast<MultiSelect>(blueprint.part_marks); }

  RowId exam_;
  std::vector<Item> items_;
  std::vector<RowId> rows_;
  StringMap<ItemIndex> index_by_id_;
  std::unordered_map<RowId, ItemIndex> index_by_row_;
};

/// The real exam's domains with shares that sum to 1: the blueprint's, or without any the bank's own mix of the items
/// that are not retired (items with no domain form the domain ""). A blueprint's domain that differs from the bank's
/// only in case or spacing takes the bank's spelling.
[[nodiscard]] std::vector<DomainWeight> domain_shares(const Bank& bank);

}  // namespace ogive::data
