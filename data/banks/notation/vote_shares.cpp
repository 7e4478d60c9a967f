#include "ogive/data/banks/notation/vote_shares.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

namespace ogive::data {
namespace {

double percent_sum(std::span<const VoteEntry> entries) {
  return std::accumulate(entries.begin(), entries.end(), 0.0,
                         [](double sum, const VoteEntry& entry) { return sum + entry.percent.value_or(0); });
}

/// How far rounding can take the sum of percentages from 100.
double rounding_slack(std::span<const VoteEntry> entries) {
  return std::max(1.0, 0.5 * static_cast<double>(entries.size())) + 1e-9;
}

/// Hamilton's method: round down, then give the votes that are left to the largest remainders.
Tally apportion(std::span<const VoteEntry> entries, std::int64_t total) {
  const double sum = percent_sum(entries);
  Tally tally;
  std::vector<std::pair<double, Choice>> remainders;
  for (const VoteEntry& entry : entries) {
    const double share = entry.percent.value_or(0) / sum * static_cast<double>(total);
    tally.add(entry.answer, static_cast<std::int64_t>(share));
    remainders.emplace_back(share - std::floor(share), entry.answer);
  }
  std::ranges::stable_sort(remainders, std::greater<>(), &std::pair<double, Choice>::first);
  for (const auto& [remainder, answer] : remainders) {
    tally.add(answer, tally.total() < total ? 1 : 0);
  }
  return tally;
}

PrintedVotes votes_from_percentages(std::span<const VoteEntry> printed, std::optional<std::int64_t> total) {
  PrintedVotes votes{.total_assumed = !total};
  const double sum = percent_sum(printed);
  std::int64_t shared = total.value_or(kAssumedVotes);
  std::vector<VoteEntry> entries(printed.begin(), printed.end());
  if (sum == 0) {
    return {};
  }
  if (sum < 100 - rounding_slack(printed)) {
    entries.push_back({.percent = 100 - sum});
  } else if (sum > 100 + rounding_slack(printed)) {
    votes.warnings.push_back(fmt::format("the percentages add up to {:g}; each was taken as it stands.", sum));
    shared = std::llround(static_cast<double>(shared) * sum / 100);
  }
  votes.tally = apportion(entries, shared);
  return votes;
}

PrintedVotes votes_from_counts(std::span<const VoteEntry> entries, std::optional<std::int64_t> total) {
  PrintedVotes votes;
  for (const VoteEntry& entry : entries) {
    const double share = entry.percent.value_or(0) / 100 * static_cast<double>(total.value_or(0));
    votes.tally.add(entry.answer, entry.count.value_or(std::llround(share)));
  }
  const std::int64_t counted = votes.tally.total();
  const auto agrees = [](const VoteEntry& entry, std::int64_t base) {  // Sites round, or cut off, to whole percents.
    return !entry.percent || !entry.count ||
           std::abs(*entry.percent - 100.0 * static_cast<double>(*entry.count) / std::max<double>(1, base)) <= 1;
  };
  const auto all_agree = [&](std::int64_t base) {
    return std::ranges::all_of(entries, [&](const VoteEntry& entry) { return agrees(entry, base); });
  };
  const double sum = percent_sum(entries);
  // Percentages that fall short of 100 and fit the counts show votes for answers that are not listed.
  const std::int64_t implied = total.value_or(sum >= 1 ? std::llround(static_cast<double>(counted) * 100 / sum) : 0);
  if (sum > 0 && sum < 100 - rounding_slack(entries) && implied > counted && all_agree(implied) &&
      (total || !all_agree(counted))) {
    votes.tally.add({}, implied - counted);
    return votes;
  }
  if (total && *total != counted) {
    votes.warnings.push_back(
        fmt::format("the counts add up to {}, but the total says {}; the counts were used.", counted, *total));
  }
  const std::int64_t base = all_agree(counted) ? counted : total.value_or(counted);
  const auto wrong = std::ranges::find_if_not(entries, [&](const VoteEntry& entry) { return agrees(entry, base); });
  if (wrong != entries.end()) {
    votes.warnings.push_back(fmt::format(
        "the count for {}, {} of {}, contradicts its percentage, {:g}%; the count was used.",
        wrong->answer.empty() ? "other answers" : wrong->answer.letters(), *wrong->count, base, *wrong->percent));
  }
  return votes;
}

}  // namespace

std::optional<PrintedVotes> count_votes(std::span<const VoteEntry> entries, std::optional<std::int64_t> total) {
  bool any_count = false;
  bool any_share_alone = false;
  for (const VoteEntry& entry : entries) {
    if ((!entry.answer.empty() && !entry.count && !entry.percent) || entry.percent.value_or(0) > 100) {
      return std::nullopt;
    }
    any_count = any_count || entry.count;
    any_share_alone = any_share_alone || (!entry.count && entry.percent.value_or(0) > 0);
  }
  if (any_count && any_share_alone && !total) {
    return std::nullopt;
  }
  return any_count ? votes_from_counts(entries, total) : votes_from_percentages(entries, total);
}

Choice community_pick(const PrintedVotes& votes) {
  std::vector<VoteCount> counts = votes.tally.counts;
  std::erase_if(counts, [](const VoteCount& count) { return count.answer.empty() || count.votes == 0; });
  std::ranges::sort(counts, std::greater<>(), &VoteCount::votes);
  const bool leads = counts.size() == 1 || (counts.size() > 1 && counts[0].votes > counts[1].votes);
  return votes.pick.empty() && leads ? counts[0].answer : votes.pick;
}

void report_doubts(const PrintedVotes& votes, const Place& place, Problems& problems) {
  for (const std::string& warning : votes.warnings) {
    problems.warn(place, warning);
  }
  if (votes.total_assumed) {
    problems.warn(place, fmt::format("percentages with no total count as {} votes.", kAssumedVotes));
  }
}

}  // namespace ogive::data
