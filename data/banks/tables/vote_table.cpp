#include "ogive/data/banks/tables/vote_table.hpp"

#include <fmt/format.h>

#include "ogive/data/banks/tables/vote_columns.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/layouts/item_column.hpp"
#include "ogive/data/tables/layouts/other_kinds.hpp"
#include "ogive/data/tables/spellings.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kVoteCountSpellings =
    "votes votecount count numvotes numberofvotes n frequency freq stimmen anzahl voix votos voti stemmen";
constexpr std::string_view kVoteShareSpellings = "percent percentage pct share prozent pourcentage porcentaje";
constexpr std::string_view kVotedAnswerSpellings = "votedanswers votedanswer";

bool has_row_per_answer(const Header& header) {
  return (header.has(spellings::kAnswer) || header.has(kVotedAnswerSpellings)) && !header.has("votesa avotes");
}

std::vector<WrittenTally> read_rows_per_answer(Table& table, Column item) {
  Header& header = table.header();
  const Column answer =
      table.require("answer", header.has(spellings::kAnswer) ? spellings::kAnswer : kVotedAnswerSpellings);
  const Column share = header.take("percentage", kVoteShareSpellings);
  const Column count =
      share == kNoColumn ? table.require("votes", kVoteCountSpellings) : header.take("votes", kVoteCountSpellings);
  const Column total = header.take("total of votes", kVoteTotalSpellings);
  const Column source = header.take("source of votes", "source votesource site quelle");
  std::vector<WrittenTally> tallies;
  StringMap<std::size_t> positions;
  table.for_each_row([&](const Row& row) {
    const std::string id = composed(table.id(row, item));
    if (row[answer].empty()) {
      table.reject(row, answer, "the option voted for, or \"other\"");
    }
    WrittenVote vote{.answer = std::string(row[answer]), .line = row.line};
    if (!is_missing(row[count]) || share == kNoColumn) {
      vote.figures = read_vote_entry(table, row, count, false);
    }
    if (!is_missing(row[share]) || is_missing(row[count])) {
      vote.figures.percent = read_vote_entry(table, row, share, true).percent;
    }
    const std::optional<std::int64_t> stated_total = read_vote_count(table, row, total);
    const auto [position, is_new] = positions.emplace(fmt::format("{}\n{}", id, fold(row[source])), tallies.size());
    WrittenTally& tally =
        is_new ? tallies.emplace_back(WrittenTally{id, std::string(row[source])}) : tallies[position->second];
    tally.total = stated_total ? stated_total : tally.total;
    tally.votes.push_back(std::move(vote));
  });
  return tallies;
}

std::vector<WrittenTally> read_rows_per_item(Table& table, Column item, bool holds_questions) {
  const bool letters_are_options = holds_questions || table.header().has("votesa avotes");
  const VoteColumns columns(table, !letters_are_options);
  if (columns.empty() && holds_questions) {
    refuse_other_kind(table, TableKind::questions, TableKind::votes);
  }
  if (columns.empty() || table.header().has(kVoteCountSpellings)) {
    table.refuse_header(R"(there is no "answer" column, and no columns such as "votes_A")");
  }
  std::vector<WrittenTally> tallies;
  table.for_each_row([&](const Row& row) {
    WrittenTally tally{.item = composed(table.id(row, item)), .source = columns.source(row)};
    const std::optional<PrintedVotes> votes = columns.read(row);
    if (!votes || votes->tally.counts.empty() || is_footer_label(tally.item)) {
      table.reading().problems.skip(table.place(row), fmt::format("{} has no votes.", in_quotes(tally.item)));
      return;
    }
    for (const VoteCount& count : votes->tally.counts) {
      tally.votes.push_back(
          {count.answer.empty() ? "other" : count.answer.letters(), {.count = count.votes}, row.line});
    }
    report_doubts(*votes, table.place(row), table.reading().problems);
    tallies.push_back(std::move(tally));
  });
  return tallies;
}

}  // namespace

std::vector<WrittenTally> read_vote_rows(InputFile file, Reading& reading, std::string other_formats) {
  Table table(std::move(file), reading,
              [](const Header& header) {
                return header.has(item_column_spellings(header)) &&
                       (has_row_per_answer(header) || header.has("votes votesa avotes a"));
              },
              {.header = "item,answer,votes", .other_formats = std::move(other_formats)});
  const std::optional<TableKind> kind = evident_kind(table);
  const bool holds_questions = kind.value_or(TableKind::votes) == TableKind::questions;
  if (!holds_questions) {  // Questions may have their votes beside them.
    refuse_other_kind(table, kind, TableKind::votes);
  }
  const Column item = table.require("item", item_column_spellings(table.header()));
  std::vector<WrittenTally> tallies = has_row_per_answer(table.header()) && !holds_questions
                                          ? read_rows_per_answer(table, item)
                                          : read_rows_per_item(table, item, holds_questions);
  table.warn_of_ignored_columns([&](Column column) {
    return mentions_any(table.header().title(column), {"vot", "count", "percent", "%"});
  });
  table.finish("vote table");
  return tallies;
}

}  // namespace ogive::data
