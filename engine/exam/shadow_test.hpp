#pragma once

#include <optional>
#include <vector>

#include "ogive/engine/exam/specification/test_program.hpp"

namespace ogive::engine {

/// A whole exam that meets the specification and holds the questions asked so far. Asking only from it, and choosing it
/// anew after each answer, keeps every rule (van der Linden & Reese 1998, Applied Psychological Measurement 22).
class ShadowTest {
 public:
  ShadowTest(const Specification& specification, int length, ItemList planned);

  /// Those still to be asked.
  [[nodiscard]] const ItemList& planned() const { return planned_; }
  void plan(ItemList items);
  void ask(data::ItemIndex item, bool pilot);

  /// For the best test from these candidates, starting from the last.
  [[nodiscard]] TestRequest request(std::vector<Candidate> candidates) const;
  /// Never fails: if the solver runs out of time the last test stays, and if the bank has changed so that none meets
  /// the rules, as few minimums as possible give way, and then maximums rather than the length.
  void refresh(TestRequest request);

  /// The planned question that comes next by the order, the passages and then its worth; empty if none is left.
  /// `only_owed` asks for one only while the exam may not end early.
  [[nodiscard]] std::optional<data::ItemIndex> next(bool only_owed) const;
  /// Whether a pilot can come before `next` and leave the planned test as it is.
  [[nodiscard]] bool has_place_for(data::ItemIndex pilot, data::ItemIndex next) const;

 private:
  [[nodiscard]] std::uint32_t passage_of(data::ItemIndex item) const { return specification_.passages().of_item[item]; }
  [[nodiscard]] bool is_in_open_passage(data::ItemIndex item) const;
  [[nodiscard]] bool is_in_order(data::ItemIndex item) const;
  [[nodiscard]] bool is_owed(data::ItemIndex item) const;

  const Specification& specification_;
  int length_;
  ItemList asked_;              // Without pilots.
  ItemList planned_;            // In the bank's order.
  std::vector<double> worths_;  // By item, as of the last refresh.
  std::optional<data::ItemIndex> last_;
  std::uint32_t reached_ = 0;  // The place of the last question, or of the first on its passage.
};

}  // namespace ogive::engine
