#include "ogive/engine/import/known_responses.hpp"

#include <algorithm>
#include <optional>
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
                       std::span<const data::Response> given) {
  using Value = std::optional<std::uint32_t>;
  const auto number = [](data::Outcome outcome) { return Value(static_cast<std::uint32_t>(outcome)); };
  const auto answer = [](const data::Response& r) { return r.answer.empty() ? Value() : r.answer.bits(); };
  const auto lone_mark = [&](const data::Response& r) { return r.answer.empty() ? number(r.outcome) : Value(); };
  const auto mark_then = [&](const data::Response& r) { return number(r.outcome); };
  const auto mark_now = [&](const data::Response& r) { return number(bank.outcome_today(r)); };

  Side stored{history};
  Side file{given};
  pair_equal(stored, answer, file, answer);
  pair_equal(stored, lone_mark, file, mark_then);
  pair_equal(stored, mark_then, file, lone_mark);
  pair_equal(stored, mark_now, file, lone_mark);

  ResponseNews news;
  for (std::size_t place = 0; place < given.size(); ++place) {
    const std::optional<std::size_t> partner = file.partners[place];
    if (!partner) {
      news.added.push_back(given[place]);
    } else if (history[*partner].answer.empty() && !given[place].answer.empty()) {
      news.completed.emplace_back(*partner, given[place]);
    } else {
      ++news.unchanged;
    }
  }
  return news;
}

}  // namespace ogive::engine
