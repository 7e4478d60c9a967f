#include "ogive/engine/import/drafted_log.hpp"

#include <algorithm>

#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/learners/responses.hpp"
#include "ogive/data/store/slices/sweep.hpp"

namespace ogive::engine {

DraftedLog::DraftedLog(const Exam& exam, data::Draft& draft, const data::Bank& bank, ImportProgress& progress)
    : exam_(exam), draft_(draft), bank_(bank), progress_(progress) {
  draft.on_reveal = [this] { finish(); };
}

data::RowId DraftedLog::learner_row(const std::string& learner, const std::string& group) {
  if (const std::optional<data::Learner> found = data::find_learner(database_, exam_.row(), learner)) {
    if (found->name != learner || (!group.empty() && found->group != group)) {
      learners_to_update_.emplace_back(learner, group);
    }
    return found->row;
  }
  const data::RowId row = data::ensure_learner(database_, exam_.row(), learner, group).row;
  draft_.hide_learner(row);
  if (!group.empty()) {
    hidden_in_groups_.insert_or_assign(row, NameAndGroup(learner, group));
  }
  return row;
}

bool DraftedLog::store(const std::string& learner, const std::string& group, std::span<const data::Response> responses,
                       EarlierReading earlier) {
  if (responses.empty()) {
    return true;
  }
  constexpr std::size_t kRowsAtOnce = 200;
  data::DraftedHistory added;
  bool can_hide = true;
  std::size_t stored = 0;
  const auto store_some = [&](data::RowId row) {
    const std::size_t count = std::min(kRowsAtOnce, added.responses.size() - stored);
    data::ResponseWriter(database_, bank_).append_uncounted(row, std::span(added.responses).subspan(stored, count));
    stored += count;
  };
  draft_.hide([&] {
    const data::RowId row = learner_row(learner, group);
    const std::vector<data::Response> history = data::load_stored_responses(database_, bank_, row);
    ResponseNews news = history.empty() ? ResponseNews{.added = {responses.begin(), responses.end()}}
                                        : find_news(bank_, history, responses, earlier);
    can_hide = news.completed.empty() && news.part_marks.empty() && !data::load_learner(database_, row).guest;
    if (!can_hide) {
      return;
    }
    progress_.added += news.added.size();
    progress_.unchanged += news.unchanged;
    added.responses = std::move(news.added);
    added.hidden.assign(added.responses.size(), true);
    store_some(row);
    if (stored > 0 && stored == added.responses.size()) {
      history.empty() ? counts_.set(row, added) : counts_.set(row, data::load_drafted_history(database_, bank_, row));
    } else if (stored > 0) {
      uncounted_.insert(row);
    }
  });
  while (stored < added.responses.size()) {
    draft_.hide([&] { store_some(*uncounted_.insert(learner_row(learner, group)).first); });  // They may be merged.
  }
  return can_hide;
}

/// A site may have sent some of the file's rows meanwhile. Those then count as known.
void DraftedLog::catch_up_with(data::RowId learner) {
  data::DraftedHistory history = data::load_drafted_history(database_, bank_, learner);
  std::vector<data::Response> hidden;
  std::vector<data::Response> sent;
  for (std::size_t place = 0; place < history.responses.size(); ++place) {
    if (history.hidden[place]) {
      hidden.push_back(history.responses[place]);
    } else if (!hidden.empty() && history.responses[place].session == 0) {
      sent.push_back(history.responses[place]);
    }
  }
  if (!sent.empty()) {
    const std::vector<data::Response> left = find_news(bank_, sent, hidden, EarlierReading::same).added;
    if (const std::size_t known = hidden.size() - left.size(); known > 0) {
      data::delete_drafted_responses(database_, learner, draft_.change());
      data::ResponseWriter(database_, bank_).append_uncounted(learner, left);
      history = data::load_drafted_history(database_, bank_, learner);
      progress_.added -= known;
      progress_.unchanged += known;
    }
  }
  counts_.set(learner, history);
  if (auto grouped = hidden_in_groups_.extract(learner)) {
    learners_to_update_.insert(learners_to_update_.begin(), std::move(grouped.mapped()));
  }
}

void DraftedLog::reveal() {
  constexpr int kMostRounds = 6;
  constexpr std::size_t kFewLearners = 16;
  for (int round = 0; round < kMostRounds && data::hidden_draft(database_) != nullptr; ++round) {
    draft_.hide([&] {
      const std::vector<data::RowId> touched = draft_.take_touched_learners();
      uncounted_.insert(touched.begin(), touched.end());
    });
    if (uncounted_.size() <= kFewLearners) {
      break;
    }
    for (const data::RowId learner : std::exchange(uncounted_, {})) {
      draft_.hide([&] { catch_up_with(learner); });
    }
  }
  draft_.reveal();
}

void DraftedLog::finish() {
  const std::vector<data::RowId> touched = draft_.take_touched_learners();
  uncounted_.insert(touched.begin(), touched.end());
  for (const data::RowId learner : uncounted_) {
    catch_up_with(learner);
  }
  counts_.store(database_, bank_);
  for (const auto& [learner, group] : learners_to_update_) {
    if (data::find_learner(database_, exam_.row(), learner)) {  // They may have been removed meanwhile.
      data::ensure_learner(database_, exam_.row(), learner, group);
    }
  }
}

}  // namespace ogive::engine
