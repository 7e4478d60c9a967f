#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"
#include "ogive/data/store/marks/response_counts.hpp"

// The kept count of what learners answered at their first stored attempt. Whatever changes `responses` keeps it true.

namespace ogive::data {

/// Gathers changes to the count, so that an import writes each row once.
class FirstAnswerCounter {
 public:
  FirstAnswerCounter(Database& database, const Bank& bank) : database_(database), bank_(bank) {}

  /// Takes in responses that are about to be appended to the learner's.
  void count(RowId learner, std::span<const Response> responses);
  /// For a caller that has done the counting. `firsts` may be negative.
  void add(ItemIndex item, const std::string& answer, bool right, std::int64_t firsts, std::int64_t responses);
  void store();

 private:
  struct Marks {
    std::int64_t wrong = 0;
    std::int64_t right = 0;
  };

  Database& database_;
  const Bank& bank_;
  std::unordered_map<ItemIndex, StringMap<Marks>> pending_;
  std::unordered_map<ItemIndex, ResponseCount> pending_responses_;
};

/// Adds all of a learner's first answers to the count `times` times, so -1 takes them out.
void count_first_answers_of(Database& database, RowId learner, int times);

/// Counts these items afresh. Reads the exam's whole log.
void recount_first_answers(Database& database, const Bank& bank, std::span<const ItemIndex> items);

/// How other learners did at their first attempt, under today's key.
struct FirstAnswers {
  std::int64_t learners = 0;
  std::int64_t right = 0;
  Tally choices;  // Of those whose options are known.
};

[[nodiscard]] FirstAnswers load_first_answers(Database& database, const Bank& bank, ItemIndex item, RowId but_learner);

/// One item's votes, summed over sources.
[[nodiscard]] Tally load_all_votes(Database& database, const Bank& bank, ItemIndex item);

}  // namespace ogive::data
