#include "ogive/data/store/slices/drafted_responses.hpp"

#include <algorithm>
#include <utility>

#include "ogive/data/store/changes/change.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/learners/responses.hpp"
#include "ogive/data/store/marks/stored_answer.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

DraftedHistory load_drafted_history(Database& database, const Bank& bank, RowId learner) {
  DraftedHistory history{.responses = load_stored_responses(database, bank, learner)};
  for (Query query(database, "SELECT change_id IS ? FROM responses WHERE learner_id = ? ORDER BY position",
                   open_change(database), learner);
       query.next();) {
    history.hidden.push_back(query.get<bool>(0));
  }
  return history;
}

std::uint32_t DraftedCounts::total_for(const Response& response) {
  const auto [place, is_new] = places_[response.item].try_emplace(stored_answer(response.answer, response.typed),
                                                                  static_cast<std::uint32_t>(totals_.size()));
  if (is_new) {
    totals_.push_back({.item = response.item, .answer = place->first});
    totals_.push_back({.item = response.item, .answer = place->first, .right = true});
  }
  return place->second + (response.outcome == Outcome::right ? 1 : 0);
}

void DraftedCounts::add(std::span<const Share> shares, int times) {
  for (const Share& share : shares) {
    totals_[share.total].firsts += std::int64_t{times} * share.firsts;
    totals_[share.total].responses += std::int64_t{times} * share.responses;
  }
}

void DraftedCounts::set(RowId learner, const DraftedHistory& history) {
  std::vector<Share>& shares = shares_[learner];
  add(shares, -1);
  shares.clear();
  shares.reserve(static_cast<std::size_t>(std::count(history.hidden.begin(), history.hidden.end(), true)));
  ++round_;
  for (std::size_t place = 0; place < history.responses.size(); ++place) {
    const Response& response = history.responses[place];
    if (response.item >= met_.size()) {
      met_.resize(response.item + 1);
      places_.resize(met_.size());
    }
    const bool hidden = history.hidden[place];
    auto& [at_all, shown] = met_[response.item];
    const bool will_be_first = !response.superseded && std::exchange(at_all, round_) != round_;
    const bool is_first = !response.superseded && !hidden && std::exchange(shown, round_) != round_;
    if (hidden || will_be_first != is_first) {
      shares.push_back({.total = total_for(response),
                        .firsts = static_cast<std::int16_t>((will_be_first ? 1 : 0) - (is_first ? 1 : 0)),
                        .responses = static_cast<std::int16_t>(hidden ? 1 : 0)});
    }
  }
  add(shares, 1);
}

void DraftedCounts::store(Database& database, const Bank& bank) const {
  std::size_t added = 0;
  MarkWriter marks(database, bank);
  FirstAnswerCounter counter(database, bank);
  for (const Total& total : totals_) {
    counter.add(total.item, total.answer, total.right, total.firsts, total.responses);
    if (total.responses > 0) {
      added += static_cast<std::size_t>(total.responses);
      Choice answer;
      std::string typed;
      read_stored_answer(bank[total.item], total.answer, answer, typed);
      marks.note(total.item, answer, typed);
    }
  }
  counter.store();
  mark_evidence_changed(database, bank.exam(), added);
}

}  // namespace ogive::data
