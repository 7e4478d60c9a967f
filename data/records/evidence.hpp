#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ogive/data/records/bank.hpp"
#include "ogive/data/records/time.hpp"

namespace ogive::data {

struct VoteCount {
  Choice answer;  // Empty for votes that a site lumps together as "other".
  std::int64_t votes = 0;

  friend auto operator<=>(const VoteCount&, const VoteCount&) = default;
};

/// How a community answered one question.
struct Tally {
  std::vector<VoteCount> counts;  // One per answer, in the order of Choice.

  [[nodiscard]] std::int64_t total() const;
  /// Votes for exactly this answer.
  [[nodiscard]] std::int64_t votes_for(Choice answer) const;
  /// Votes for any answer that includes this option.
  [[nodiscard]] std::int64_t votes_including(std::size_t option) const;
  void add(Choice answer, std::int64_t votes);

  friend bool operator==(const Tally&, const Tally&) = default;
};

struct Learner {
  RowId row = 0;
  std::string name;
  std::string group;
};

/// One attempt by a learner at an item.
struct Response {
  ItemIndex item = 0;
  bool correct = false;  // As marked at the time; is_right() applies today's key.
  Choice answer;         // Empty where the log holds only the mark.
  std::optional<float> seconds;
  std::optional<Time> time;
  RowId session = 0;  // 0 for an imported response.

  friend bool operator==(const Response&, const Response&) = default;
};

/// Marks a response with the item's present key where the option chosen is known.
[[nodiscard]] inline bool is_right(const Response& response, const Item& item) {
  return response.answer.empty() || item.key.empty() ? response.correct : response.answer == item.key;
}

}  // namespace ogive::data
