#include "ogive/data/records/evidence.hpp"

#include <algorithm>

namespace ogive::data {
namespace {

template <typename Predicate>
std::int64_t sum_votes(const std::vector<VoteCount>& counts, Predicate counted) {
  std::int64_t sum = 0;
  for (const VoteCount& count : counts) {
    sum += counted(count.answer) ? count.votes : 0;
  }
  return sum;
}

}  // namespace

std::int64_t Tally::total() const {
  return sum_votes(counts, [](Choice) { return true; });
}

std::int64_t Tally::votes_for(Choice answer) const {
  return sum_votes(counts, [answer](Choice voted) { return voted == answer; });
}

std::int64_t Tally::votes_including(std::size_t option) const {
  return sum_votes(counts, [option](Choice voted) { return voted.contains(option); });
}

bool Tally::is_by_option() const {
  return sum_votes(counts, [](Choice voted) { return voted.size() > 1; }) == 0;
}

void Tally::add(Choice answer, std::int64_t votes) {
  auto count = std::ranges::lower_bound(counts, answer, {}, &VoteCount::answer);
  if (count == counts.end() || count->answer != answer) {
    count = counts.insert(count, {.answer = answer});
  }
  count->votes += votes;
}

}  // namespace ogive::data
