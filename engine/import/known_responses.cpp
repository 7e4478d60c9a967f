#include "ogive/engine/import/known_responses.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string_view>
#include <tuple>

namespace ogive::engine {
namespace {

/// Item, time, outcome, and last the response's own place, which keeps repeats in their order.
using ResponseKey = std::tuple<data::ItemIndex, std::optional<data::Time>, std::uint32_t, std::size_t>;

/// One side of the comparison.
struct Side {
  std::span<const data::Response> responses;
  std::vector<std::optional<std::size_t>> partners = std::vector<std::optional<std::size_t>>(responses.size());

  /// Of the responses without a partner for which `outcome` gives one.
  template <typename Outcome>
  [[nodiscard]] std::vector<ResponseKey> sorted_keys(Outcome outcome) const {
    std::vector<ResponseKey> keys;
    for (std::size_t place = 0; place < responses.size(); ++place) {
      if (const std::optional<std::uint32_t> value = partners[place] ? std::nullopt : outcome(responses[place])) {
        keys.emplace_back(responses[place].item, responses[place].time, *value, place);
      }
    }
    std::ranges::sort(keys);
    return keys;
  }
};

template <typename StoredOutcome, typename GivenOutcome>
void pair_equal(Side& stored, StoredOutcome stored_outcome, Side& given, GivenOutcome given_outcome) {
  const std::vector<ResponseKey> stored_keys = stored.sorted_keys(stored_outcome);
  auto next = stored_keys.begin();
  for (const auto& [item, time, outcome, place] : given.sorted_keys(given_outcome)) {
    next = std::lower_bound(next, stored_keys.end(), ResponseKey{item, time, outcome, 0});
    if (next != stored_keys.end() && *next == ResponseKey{item, time, outcome, std::get<3>(*next)}) {
      given.partners[place] = std::get<3>(*next);
      stored.partners[std::get<3>(*next++)] = place;
    }
  }
}

}  // namespace

ResponseNews find_news(const data::Bank& bank, std::span<const data::Response> history,
                       std::span<const data::Response> given, EarlierReading earlier) {
  using Value = std::optional<std::uint32_t>;
  const auto number = [](data::Outcome outcome) { return Value(static_cast<std::uint32_t>(outcome)); };
  const auto has_answer = [](const data::Response& r) { return !r.answer.empty() || !r.typed.empty(); };
  std::map<std::string_view, std::uint32_t> typed;  // Numbered. No item has both these and options.
  const auto answer = [&](const data::Response& r) {
    return !r.typed.empty() ? Value(typed.try_emplace(r.typed, typed.size()).first->second)
           : has_answer(r)  ? Value(r.answer.bits())
                            : Value();
  };
  const auto lone_mark = [&](const data::Response& r) { return has_answer(r) ? Value() : number(r.outcome); };
  const auto mark_then = [&](const data::Response& r) { return number(r.outcome); };
  const auto mark_now = [&](const data::Response& r) { return number(bank.outcome_today(r)); };

  Side stored{history};
  Side file{given};
  pair_equal(stored, answer, file, answer);
  pair_equal(stored, lone_mark, file, mark_then);
  pair_equal(stored, mark_then, file, lone_mark);
  pair_equal(stored, mark_now, file, lone_mark);
  const auto only_if = [](bool holds) { return holds ? Value(0) : Value(); };
  const auto part_mark = [&](const data::Response& r) { return only_if(r.outcome > data::Outcome::right); };
  if (earlier == EarlierReading::part_marks_as_wrong) {
    const auto wrong = [&](const data::Response& r) { return only_if(r.outcome == data::Outcome::wrong); };
    pair_equal(stored, wrong, file, part_mark);
  } else if (earlier == EarlierReading::right_as_part_marks) {
    const auto right = [&](const data::Response& r) {
      return only_if(r.outcome == data::Outcome::right && bank[r.item].is_bare());
    };
    pair_equal(stored, part_mark, file, right);
  }

  ResponseNews news;
  for (std::size_t place = 0; place < given.size(); ++place) {
    const std::optional<std::size_t> partner = file.partners[place];
    if (!partner) {
      news.added.push_back(given[place]);
    } else if (!has_answer(history[*partner]) && has_answer(given[place])) {
      news.completed.emplace_back(*partner, given[place]);
    } else if (!has_answer(history[*partner]) && history[*partner].outcome == data::Outcome::wrong &&
               given[place].outcome > data::Outcome::right) {
      news.part_marks.emplace_back(*partner, given[place].outcome);
    } else {
      ++news.unchanged;
    }
  }
  return news;
}

}  // namespace ogive::engine
