#include "ogive/engine/changes/restore_items.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "ogive/data/banks/checks/leftovers.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/bank/relabel.hpp"
#include "ogive/data/store/changes/item_fields.hpp"
#include "ogive/data/store/changes/kept_answers.hpp"
#include "ogive/data/store/changes/meanings.hpp"
#include "ogive/data/store/changes/records.hpp"
#include "ogive/data/store/changes/versions.hpp"
#include "ogive/data/store/marks/marks.hpp"
#include "ogive/data/store/marks/revised_marks.hpp"
#include "ogive/data/store/sessions/on_screen.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::engine {
namespace {

bool names_field(const data::FieldNames& fields, std::string_view field) {
  return std::ranges::count(fields, field) > 0;
}

/// The fields that stored answers are read by.
bool reads_answers(std::string_view field) {
  return field == "key" || field == "options" || field == "parts" || field == "kind";
}

/// One item before a change, after it and today.
class ItemHistory {
 public:
  ItemHistory(std::vector<data::ItemVersion> versions, data::RowId change) : versions_(std::move(versions)) {
    for (std::size_t place = 1; place < versions_.size(); ++place) {
      if (const auto& made_by = versions_[place].change; made_by && made_by->row == change) {
        before_ = after_ == 0 ? place - 1 : before_;
        after_ = place;
      }
    }
  }

  [[nodiscard]] const data::Item& before() const { return versions_[before_].item; }
  [[nodiscard]] const data::Item& after() const { return versions_[after_].item; }
  [[nodiscard]] const data::Item& today() const { return versions_.back().item; }
  [[nodiscard]] int earlier_meaning() const { return versions_[before_].meaning; }
  [[nodiscard]] bool changed_meaning() const { return earlier_meaning() != versions_[after_].meaning; }

  [[noreturn]] void refuse(std::string_view field) const {
    std::optional<data::StoredChange> later;
    for (std::size_t place = after_ + 1; place < versions_.size(); ++place) {
      const data::ItemVersion& version = versions_[place];
      if (version.change && version.change->stands() &&
          names_field(data::differing_fields(versions_[place - 1].item, version.item), field)) {
        later = version.change;
      }
    }
    data::refuse_undo(fmt::format("the {} of question \"{}\"", field_words(field), today().id), later);
  }

 private:
  std::vector<data::ItemVersion> versions_;
  std::size_t before_ = 0;
  std::size_t after_ = 0;
};

/// Each attribute counts as a field of its own.
void restore_attributes(const ItemHistory& history, data::Item& restored) {
  using Values = std::map<std::string, std::string>;
  const auto values_of = [](const data::Item& item) { return Values(item.attributes.begin(), item.attributes.end()); };
  Values before = values_of(history.before());
  Values after = values_of(history.after());
  Values today = values_of(history.today());
  Values names = before;
  names.insert(after.begin(), after.end());
  for (const auto& [name, unused] : names) {
    if (before[name] != after[name]) {
      if (today[name] != after[name] && today[name] != before[name]) {
        history.refuse("attributes");
      }
      today[name] = before[name];
    }
  }
  std::erase_if(today, [](const auto& entry) { return entry.second.empty(); });
  restored.attributes.assign(today.begin(), today.end());
}

/// Where later changes have added or removed other topics, those stay so.
void restore_topics(const ItemHistory& history, data::Item& restored) {
  const auto has = [](const data::Item& item, const std::string& topic) {
    return std::ranges::count(item.topics, topic) > 0;
  };
  std::erase_if(restored.topics,
                [&](const std::string& topic) { return has(history.after(), topic) && !has(history.before(), topic); });
  for (const std::string& topic : history.before().topics) {
    if (!has(history.after(), topic) && !has(restored, topic)) {
      restored.topics.push_back(topic);
    }
  }
}

/// `is_rearranged` says that the change gave the item's answers another form, in which later ones were then written.
data::Item restored_item(const ItemHistory& history, bool is_rearranged) {
  const data::FieldNames altered = data::differing_fields(history.before(), history.after());
  const data::FieldNames since = data::differing_fields(history.after(), history.today());
  const data::FieldNames unlike_before = data::differing_fields(history.before(), history.today());
  data::Item restored = history.today();
  data::FieldNames whole = altered;
  for (const std::string_view field : since) {
    if ((is_rearranged && reads_answers(field)) || (history.changed_meaning() && field == "text")) {
      history.refuse(field);
    }
    // Holds come and go by themselves, so they stand in nobody's way.
    const bool is_hold = field == "status" && history.after().is_retired() == history.today().is_retired();
    if (!names_field(altered, field) || is_hold) {
      continue;
    }
    if (field == "status" && !history.before().is_retired() && !history.after().is_retired()) {
      std::erase(whole, field);  // It only placed or lifted a hold, and the question has been retired since.
    } else if (field == "attributes" || field == "topics") {
      std::erase(whole, field);
      (field == "topics" ? restore_topics : restore_attributes)(history, restored);
    } else if (names_field(unlike_before, field) || reads_answers(field)) {
      history.refuse(field);
    }
  }
  data::copy_fields(whole, history.before(), restored);
  if ((restored.key != history.today().key || history.changed_meaning()) && restored.status == data::ItemStatus::held &&
      history.before().status != data::ItemStatus::held && data::giveaway_in(restored).empty()) {
    restored.status = data::ItemStatus::active;  // It was held for a key that it no longer has.
  }
  return restored;
}

/// Leads the answers that were given since the change to the options as they stood before it.
data::OptionMoves moves_back(const data::OptionMoves& forward, const data::Item& today, const data::Item& restored) {
  data::OptionMoves back{.positions = std::vector<std::optional<std::size_t>>(today.options.size()),
                         .old_key = today.key};
  for (std::size_t option = 0; option < restored.options.size(); ++option) {
    const std::optional<std::size_t> now = option < forward.positions.size() ? forward.positions[option] : option;
    if (now && *now < back.positions.size()) {
      back.positions[*now] = option;
    }
  }
  return back;
}

void refuse_if_answers_changed_since(data::Database& database, const data::Bank& bank, data::ItemIndex item,
                                     data::RowId change) {
  if (const auto later = data::later_change_to_answers(database, change, bank.row_of(item))) {
    data::refuse_undo(fmt::format("the answers to question \"{}\"", bank[item].id), later);
  }
}

}  // namespace

std::string_view field_words(std::string_view field) {
  static const std::map<std::string_view, std::string_view> words{
      {"parts", "answers"},          {"passage", "case study"},
      {"source_url", "source"},      {"difficulty_label", "difficulty"},
      {"variant_group", "variants"}, {"keeps_order", "shuffling"},
      {"part_marks", "part marks"},  {"bare_max_score", "top score"}};
  const auto found = words.find(field);
  return found == words.end() ? field : found->second;
}

void restore_items(data::Database& database, data::Bank& bank, data::RowId change) {
  std::map<data::ItemIndex, data::OptionMoves> rewritten = data::load_answer_changes(database, bank, change);
  for (const auto& [item, moves] : rewritten) {
    refuse_if_answers_changed_since(database, bank, item, change);
    if (const auto later = data::later_change_to(database, change, "votes", bank.row_of(item))) {
      data::refuse_undo(fmt::format("the votes of question \"{}\"", bank[item].id), later);
    }
  }

  std::vector<data::Item> restored;
  std::map<data::ItemIndex, int> meanings;
  std::map<data::ItemIndex, data::OptionMoves> moves;
  for (const data::RowId row : data::items_altered_by(database, change)) {
    const data::ItemIndex item = bank.index_of(row);
    const ItemHistory history(data::load_versions(database, bank, item), change);
    const bool was_rewritten = rewritten.contains(item);
    restored.push_back(restored_item(history, was_rewritten || history.before().kind != history.after().kind ||
                                                  history.before().options.size() != history.after().options.size()));
    if (std::ranges::any_of(data::differing_fields(history.before(), history.after()), reads_answers)) {
      refuse_if_answers_changed_since(database, bank, item, change);
    }
    const data::OptionMoves back =
        moves_back(was_rewritten ? rewritten[item] : data::OptionMoves(), bank[item], restored.back());
    if (history.changed_meaning()) {
      meanings[item] = history.earlier_meaning();
      continue;
    }
    data::keep_on_screens(database, bank, item, restored.back(), back);
    if (back.changes_labels() && !restored.back().is_bare()) {
      moves[item] = back;
    }
  }

  const auto item_of = [](const auto& entry) { return entry.first; };
  data::leave_meanings(database, bank, meanings);
  for (data::Item& item : restored) {
    if (const data::ItemIndex index = bank.require(item.id); rewritten.contains(index)) {
      data::rename_picks(database, bank, index, item);
    }
    data::save_item(database, bank, std::move(item));
  }
  data::relabel_options(database, bank, moves);
  data::revive_responses(database, bank, data::vector_of(meanings, item_of));
  data::restore_answers(database, bank, change, data::vector_of(rewritten, item_of));
  data::rebuild_marks(database, bank, data::vector_of(rewritten, item_of));
}

}  // namespace ogive::engine
