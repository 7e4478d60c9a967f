#include "ogive/engine/import/moved_options.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include <fmt/core.h>

#include "ogive/data/results/given_responses.hpp"
#include "ogive/data/store/changes/change.hpp"
#include "ogive/data/store/changes/earlier_orders.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/learners/responses.hpp"

namespace ogive::engine {
namespace {

/// An answer that repeats a stored one, time and all, settles the order. Without a time it may be chance, so two must.
constexpr int kProofOfOrder = 2;

struct LetteredAnswer {
  data::ItemIndex item = 0;
  std::optional<data::Time> time;
  data::Choice choice;
};

/// How well each order explains a file's answers to one question.
struct OrderEvidence {
  std::size_t first_line = 0;
  int for_today = 0;
  std::vector<int> for_earlier;
  std::set<std::uint64_t> keys;  // Of its choices.
};

void weigh_orders(std::span<const LetteredAnswer> answers, std::span<const data::Response> history,
                  const std::map<data::ItemIndex, data::EarlierOrders>& orders,
                  std::map<data::ItemIndex, OrderEvidence>& evidence) {
  std::set<std::tuple<data::ItemIndex, std::optional<data::Time>, data::Choice>> stored;
  for (const data::Response& response : history) {
    if (response.session == 0 && orders.contains(response.item)) {
      stored.emplace(response.item, response.time, response.answer);
    }
  }
  for (const LetteredAnswer& answer : answers) {
    const auto weight_of = [&](data::Choice choice) {
      const bool is_stored = !choice.empty() && stored.contains({answer.item, answer.time, choice});
      return !is_stored ? 0 : answer.time ? kProofOfOrder : 1;
    };
    OrderEvidence& found = evidence.at(answer.item);
    found.for_today += weight_of(answer.choice);
    for (std::size_t order = 0; order < found.for_earlier.size(); ++order) {
      found.for_earlier[order] += weight_of(orders.at(answer.item).to_today[order].apply(answer.choice));
    }
  }
}

}  // namespace

std::string doubt_about_letters(const data::Item& item) {
  return fmt::format(
      "you have moved the options of question {}. Its letters in this file were read in today's order; if the file "
      "has the earlier one, correct them.",
      data::in_quotes(item.id));
}

void follow_moved_options(const Exam& exam, const data::Bank& bank, const data::ResponseLog& log,
                          std::span<const std::optional<data::ItemIndex>> items,
                          std::unordered_map<std::uint64_t, data::Choice>& choices, data::Problems& problems) {
  data::Database& database = exam.database();
  if (choices.empty() || log.answers_are_text || data::open_change(database) == 0) {  // A site sends today's letters.
    return;
  }
  const std::map<data::ItemIndex, data::EarlierOrders> orders = data::load_earlier_orders(database, bank);
  std::map<data::ItemIndex, OrderEvidence> evidence;
  std::map<std::uint32_t, std::vector<LetteredAnswer>> by_learner;
  for (std::size_t index = 0; index < log.rows.size() && !orders.empty(); ++index) {
    const data::LogRow row = log.rows[index];
    const std::optional<data::ItemIndex> item = items[row.item];
    const auto read = choices.find(std::uint64_t{row.item} << 32U | row.answer);
    if (!item || !orders.contains(*item) || read == choices.end() || read->second.empty() ||
        std::ranges::any_of(bank[*item].options, [&](const data::Option& option) {
          return option.text.source == log.answers[row.answer];
        })) {
      continue;
    }
    OrderEvidence& found = evidence.try_emplace(*item, OrderEvidence{.first_line = row.line}).first->second;
    found.for_earlier.resize(orders.at(*item).to_today.size());
    found.keys.insert(read->first);
    by_learner[row.learner].push_back({*item, row.time, read->second});
  }
  for (const auto& [number, answers] : by_learner) {
    if (const std::optional<data::Learner> learner = data::find_learner(database, exam.row(), log.learners[number])) {
      weigh_orders(answers, data::load_stored_responses(database, bank, learner->row), orders, evidence);
    }
  }
  for (const auto& [item, found] : evidence) {
    const auto best = std::ranges::max_element(found.for_earlier);
    const data::Place place = data::place_in(log, found.first_line);
    if (*best >= found.for_today + kProofOfOrder) {
      const data::OptionMoves& moves =
          orders.at(item).to_today[static_cast<std::size_t>(best - found.for_earlier.begin())];
      for (const std::uint64_t key : found.keys) {
        choices.at(key) = moves.apply(choices.at(key));
      }
      problems.warn(place, fmt::format("the options of question {} have moved. This file repeats stored answers in "
                                       "the earlier order, so all its letters for that question were read so.",
                                       data::in_quotes(bank[item].id)));
    } else if (orders.at(item).by_editor && found.for_today < *best + kProofOfOrder) {
      problems.warn(place, doubt_about_letters(bank[item]));
    }
  }
}

}  // namespace ogive::engine
