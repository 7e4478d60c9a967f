#include "ogive/data/results/wide_scores.hpp"

#include <set>

#include "ogive/data/results/log_scores.hpp"
#include "ogive/data/tables/cells.hpp"

namespace ogive::data {

bool is_max_score_row(const Row& row, const LearnerColumns& learners) {
  // Not "max", which is a name.
  constexpr std::string_view kLabels = "maxscore maximumscore maxpoints maxmarks pointspossible fullmarks outof";
  return spells(row[0], kLabels) || spells(learners.name(row), kLabels);
}

WideScores::WideScores(const Table& table, const LearnerColumns& learners, std::span<const Column> columns) {
  struct Seen {
    std::set<int> scores;  // With -1 for anything else.
    std::size_t above_one = 0;
  };
  const Column total = table.header().find("total totalscore sum rawscore totalpoints score points summe gesamt");
  std::vector<Seen> seen(columns.size());
  add_up = total != kNoColumn && columns.size() > 1;
  RowScanner scanner = table.scan();
  while (const Row* row = scanner.next()) {
    if (learners.is_footer(*row)) {
      continue;
    }
    int sum = 0;
    for (std::size_t place = 0; place < columns.size(); ++place) {
      if (const std::string_view cell = (*row)[columns[place]]; !is_missing(cell)) {
        const int score = parse_score(cell).value_or(-1);
        seen[place].scores.insert(score);
        seen[place].above_one += score > 1 ? 1U : 0U;
        add_up = add_up && score >= 0;
        sum += score;
      }
    }
    add_up = add_up && parse_number((*row)[total]).value_or(0.0) == sum;
  }
  for (std::size_t place = 0; place < columns.size(); ++place) {
    const std::set<int>& scores = seen[place].scores;
    if (seen[place].above_one > 1 && *scores.begin() == 0 && *scores.rbegin() + 1 == std::ssize(scores)) {
      runs_from_zero.push_back(columns[place]);
    }
  }
}

}  // namespace ogive::data
