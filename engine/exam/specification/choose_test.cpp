#include "ogive/engine/exam/specification/choose_test.hpp"

#include <algorithm>
#include <numeric>

namespace ogive::engine {
namespace {

/// The most questions of the item's class that a test can hold, or where its length is free, can have a use for.
int room_for_class(const Specification& specification, std::span<const Specification::Bounds> left, int useful,
                   data::ItemIndex item) {
  int room = useful;
  for (const std::uint32_t number : specification.rules_of(item)) {
    const Rule::Kind kind = specification.rules()[number].kind;
    if (kind == Rule::Kind::together) {
      return std::numeric_limits<int>::max();
    }
    room = kind == Rule::Kind::mix ? room : std::min(room, left[number].max);
  }
  return room;
}

/// The rules cannot tell a class's questions apart, so only its best can be in the best test.
void keep_best_of_each_class(const Specification& specification, const std::vector<bool>& in_start,
                             TestRequest& request) {
  const std::vector<Specification::Bounds> left = bounds_left(specification, request);
  const int useful = std::max(request.length, std::ranges::max(left, {}, &Specification::Bounds::min).min);
  std::vector<std::size_t> ends(specification.class_count() + 1);
  for (const Candidate& candidate : request.candidates) {
    ++ends[specification.class_of(candidate.item) + 1];
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<Candidate> by_class(request.candidates.size());
  for (const Candidate& candidate : request.candidates) {
    by_class[ends[specification.class_of(candidate.item)]++] = candidate;
  }
  request.candidates.clear();
  std::size_t begin = 0;
  for (const std::size_t end : std::span(ends).first(specification.class_count())) {
    const std::span<Candidate> members = std::span(by_class).subspan(begin, end - begin);
    begin = end;
    auto room =
        static_cast<std::size_t>(members.empty() ? 0 : room_for_class(specification, left, useful, members[0].item));
    room *= request.balances.empty() ? 1 : 5;  // A balance does tell them apart, and needs some choice.
    if (room < members.size()) {
      std::ranges::nth_element(members, members.begin() + static_cast<std::ptrdiff_t>(room), std::greater(),
                               &Candidate::worth);
    }
    for (std::size_t at = 0; at < members.size() && room > 0; ++at) {
      if (at < room || in_start[members[at].item]) {
        request.candidates.push_back(members[at]);
      }
    }
  }
}

/// Each passage adds a row for each question. Beside the start's, only those with the best questions are considered.
void keep_best_passages(const Specification& specification, const std::vector<bool>& in_start, TestRequest& request) {
  constexpr std::size_t kOthers = 40;
  const Passages& passages = specification.passages();
  const data::PassageRule& rule = specification.bank().blueprint.assembly.passages;
  if (request.start.empty() || passages.items.size() <= kOthers + 1 || (!rule.count && !rule.min_questions)) {
    return;
  }
  std::vector<std::vector<double>> worths(passages.items.size());
  for (const Candidate& candidate : request.candidates) {
    worths[passages.of_item[candidate.item]].push_back(candidate.worth);
  }
  std::vector<std::pair<double, std::size_t>> ranked;
  std::vector<bool> kept(passages.items.size());
  kept[0] = true;
  for (std::size_t passage = 1; passage < worths.size(); ++passage) {
    kept[passage] = std::ranges::any_of(passages.items[passage], [&](data::ItemIndex item) { return in_start[item]; });
    std::vector<double>& own = worths[passage];
    const auto needed = static_cast<std::size_t>(rule.min_questions.value_or(1));
    if (!kept[passage] && own.size() >= needed) {
      std::ranges::sort(own, std::greater());
      own.resize(needed);
      ranked.emplace_back(std::accumulate(own.begin(), own.end(), 0.0), passage);
    }
  }
  std::ranges::sort(ranked, std::greater());
  for (std::size_t at = 0; at < std::min(kOthers, ranked.size()); ++at) {
    kept[ranked[at].second] = true;
  }
  std::erase_if(request.candidates,
                [&](const Candidate& candidate) { return !kept[passages.of_item[candidate.item]]; });
}

}  // namespace

TestSolution choose_test(const Specification& specification, TestRequest request) {
  std::vector<bool> in_start(specification.bank().size());
  for (const data::ItemIndex item : request.start) {
    in_start[item] = true;
  }
  keep_best_passages(specification, in_start, request);
  keep_best_of_each_class(specification, in_start, request);
  return TestProgram(specification, request).solve();
}

}  // namespace ogive::engine
