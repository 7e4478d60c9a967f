#pragma once

#include <map>
#include <string>
#include <vector>

#include "ogive/data/store/sessions/disclosure.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// The one rule on what a learner may not be shown: the key of a question in their unfinished exam or mock, or of a
/// variant of it. That covers its explanations, others' answers, and their own earlier answer with its mark.
class WithheldKeys {
 public:
  /// As things stand in the caller's transaction, leaving out the session `except`. The bank must outlive it.
  WithheldKeys(const Exam& exam, const data::Bank& bank, data::RowId learner, data::RowId except = 0);
  /// For a learner who is known to have nothing unfinished.
  explicit WithheldKeys(const data::Bank& bank) : bank_(bank) {}

  [[nodiscard]] bool withholds(data::ItemIndex item) const { return exam_with(item) != 0; }
  /// The oldest unfinished exam that has the question or a variant, or 0.
  [[nodiscard]] data::RowId exam_with(data::ItemIndex item) const;
  /// Whether the answer was marked while its key was withheld, as it still is. It must then move no score or forecast
  /// that the learner sees, or a second session would be a way to try out answers for the first.
  [[nodiscard]] bool seals(data::RowId session, data::ItemIndex item) const;

  /// All that it withholds.
  [[nodiscard]] std::vector<data::ItemIndex> items() const { return with_variants(false); }
  /// Those, and the questions that wait for an answer in practice with their variants.
  [[nodiscard]] std::vector<data::ItemIndex> items_in_play() const { return with_variants(true); }

 private:
  [[nodiscard]] std::vector<data::ItemIndex> with_variants(bool with_practice) const;

  const data::Bank& bank_;
  std::vector<data::OpenQuestion> open_;
  std::map<data::ItemIndex, data::RowId> by_item_;  // Those without variants.
  std::map<std::string, data::RowId> by_group_;
  data::SealedAnswers sealed_;
};

}  // namespace ogive::engine
