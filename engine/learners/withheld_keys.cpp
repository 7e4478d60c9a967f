#include "ogive/engine/learners/withheld_keys.hpp"

#include <set>
#include <string_view>

namespace ogive::engine {

WithheldKeys::WithheldKeys(const Exam& exam, const data::Bank& bank, data::RowId learner, data::RowId except)
    : bank_(bank), open_(data::load_open_questions(exam.database(), bank, learner, exam.now(), except)) {
  for (const data::OpenQuestion& question : open_) {
    const std::string& group = bank[question.item].variant_group;
    if (question.in_exam && group.empty()) {
      by_item_.try_emplace(question.item, question.session);
    } else if (question.in_exam) {
      by_group_.try_emplace(group, question.session);
    }
  }
  if (!by_item_.empty() || !by_group_.empty()) {
    sealed_ = data::load_sealed_answers(exam.database(), bank, learner);
  }
}

data::RowId WithheldKeys::exam_with(data::ItemIndex item) const {
  if (const auto found = by_item_.find(item); found != by_item_.end()) {
    return found->second;
  }
  const auto found = by_group_.find(bank_[item].variant_group);
  return found == by_group_.end() ? 0 : found->second;
}

bool WithheldKeys::seals(data::RowId session, data::ItemIndex item) const {
  const auto found = sealed_.find({session, item});
  return found != sealed_.end() && withholds(item) && exam_with(item) <= found->second;
}

std::vector<data::ItemIndex> WithheldKeys::with_variants(bool with_practice) const {
  std::set<data::ItemIndex> items;
  std::set<std::string_view> groups;
  for (const data::OpenQuestion& question : open_) {
    if (question.in_exam || with_practice) {
      items.insert(question.item);
      groups.insert(bank_[question.item].variant_group);
    }
  }
  groups.erase("");
  for (data::ItemIndex item = 0; !groups.empty() && item < bank_.size(); ++item) {
    if (groups.contains(bank_[item].variant_group)) {
      items.insert(item);
    }
  }
  return {items.begin(), items.end()};
}

}  // namespace ogive::engine
