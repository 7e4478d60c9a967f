#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

// The kept count of each item's responses. The functions of first_answers.hpp call those that write it.

namespace ogive::data {

struct ResponseCount {
  std::int64_t responses = 0;
  std::int64_t superseded = 0;  // Those of them that were given to an earlier meaning of the question.
};

void add_response_count(Database& database, RowId item, ResponseCount added);
/// Adds all of a learner's responses `times` times, so -1 takes them out.
void count_responses_of(Database& database, RowId learner, int times);
/// Reads the exam's whole log.
void recount_responses(Database& database, RowId exam, std::span<const RowId> items);

/// By ItemIndex: the responses to each item as it now stands.
[[nodiscard]] std::vector<std::int64_t> count_responses(Database& database, const Bank& bank);

}  // namespace ogive::data
