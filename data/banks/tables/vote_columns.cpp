#include "ogive/data/banks/tables/vote_columns.hpp"

#include <algorithm>

#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

/// The answer in "votes_A", "A votes", "votes_AC" or "votes_other".
std::optional<Choice> voted_answer(std::string_view keyword, bool plain_letters) {
  const std::size_t length = keyword.size();
  for (const std::string_view word : {"votes", "stimmen", "votos", "count", "percent", "pct", "vote"}) {
    if (keyword.size() == length && keyword.starts_with(word)) {
      keyword.remove_prefix(word.size());
    } else if (keyword.size() == length && keyword.ends_with(word)) {
      keyword.remove_suffix(word.size());
    }
  }
  if (keyword.size() == length && !(plain_letters && (length == 1 || keyword == "other"))) {
    return std::nullopt;
  }
  if (keyword == "other") {
    return Choice();
  }
  // Letters out of order spell a word, such as the "num" of "num_votes".
  const std::optional<Choice> answer = Choice::parse(keyword);
  const bool plausible = answer && !answer->empty() && std::ranges::is_sorted(keyword) && answer->fits(12);
  return plausible ? answer : std::nullopt;
}

bool heads_percentages(const Header& header, Column column) {
  return holds(header.title(column), '%') || mentions_any(header.keyword(column), {"percent", "pct"});
}

std::string past_vote_limit(const Table& table, Column column) {
  return in_quotes(table.header().title(column)) + " " + std::string(kPastVoteLimit);
}

}  // namespace

VoteColumns::VoteColumns(Table& table, bool plain_letters) : table_(table) {
  Header& header = table.header();
  for (Column column = 0; column < header.size(); ++column) {
    const std::optional<Choice> answer = voted_answer(header.keyword(column), plain_letters);
    if (answer && header.is_free(column) &&
        std::ranges::count(by_answer_, *answer, [](auto x) { return x.first; }) == 0) {
      by_answer_.emplace_back(*answer,
                              header.claim(column, "votes for " + (answer->empty() ? "other" : answer->letters())));
    }
  }
  printed_ = by_answer_.empty() ? header.take("votes", kPrintedVotesSpellings) : kNoColumn;
  printed_ = empty() ? header.take("votes", kPickSpellings) : printed_;  // Such as "B (88%)".
  total_ = empty() ? kNoColumn : header.take("total of votes", kVoteTotalSpellings);
  total_ = total_ == kNoColumn && !by_answer_.empty() ? header.take("total of votes", "votes") : total_;
  source_ =
      empty() ? kNoColumn : header.take("source of votes", plain_letters ? "votesource source site" : "votesource");
}

std::optional<PrintedVotes> VoteColumns::read(const Row& row) const {
  const std::optional<std::int64_t> total = read_vote_count(table_, row, total_);
  if (!is_missing(row[printed_])) {
    std::optional<PrintedVotes> votes = parse_votes(row[printed_], total);
    if (!votes) {
      table_.reject(row, printed_, R"x(votes such as "A: 32, B: 1" or "A (94%)")x");
    }
    if (votes->past_limit) {
      throw BadRow(past_vote_limit(table_, printed_));
    }
    return votes;
  }
  std::vector<VoteEntry> entries;
  for (const auto& [answer, column] : by_answer_) {
    if (!is_missing(row[column])) {
      entries.emplace_back(read_vote_entry(table_, row, column, heads_percentages(table_.header(), column))).answer =
          answer;
    }
  }
  std::optional<PrintedVotes> votes = entries.empty() ? std::nullopt : count_votes(entries, total);
  if (!votes && !entries.empty()) {
    throw BadRow(std::string(kUncountableVotes));
  }
  return votes;
}

VoteEntry read_vote_entry(const Table& table, const Row& row, Column column, bool is_percent) {
  const std::string_view cell = row[column];
  if (!is_percent && !cell.ends_with('%')) {
    const std::optional<std::int64_t> count = read_vote_count(table, row, column);
    if (!count) {
      table.reject(row, column, "a whole number, 0 or more");
    }
    return {.count = count};
  }
  const double percent = parse_number(trim(cell.substr(0, cell.find('%')))).value_or(-1.0);
  if (percent < 0.0 || percent > 100.0) {
    table.reject(row, column, "a percentage from 0 to 100");
  }
  return {.percent = percent};
}

std::optional<std::int64_t> read_vote_count(const Table& table, const Row& row, Column column) {
  const std::optional<std::int64_t> count = parse_count(row[column], table.decimal_mark());
  if (!count && parse_number(row[column]).value_or(0.0) > kMostVotes) {
    throw BadRow(past_vote_limit(table, column));
  }
  if (!count && !is_missing(row[column])) {
    table.reject(row, column, "a whole number, 0 or more");
  }
  return count;
}

}  // namespace ogive::data
