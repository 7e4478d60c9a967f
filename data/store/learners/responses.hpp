#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/evidence.hpp"
#include "ogive/data/store/database.hpp"
#include "ogive/data/store/marks/first_answers.hpp"
#include "ogive/data/store/marks/marks.hpp"

namespace ogive::data {

/// A learner's responses in the order they were stored.
[[nodiscard]] std::vector<Response> load_stored_responses(Database& database, const Bank& bank, RowId learner);
/// How many those are, without reading them. It includes those that a Draft still hides, which the second does not.
[[nodiscard]] std::int64_t count_stored_responses(Database& database, RowId learner);
[[nodiscard]] std::int64_t count_shown_responses(Database& database, RowId learner);

/// Writes responses to one bank, whose keys must not change meanwhile.
class ResponseWriter {
 public:
  ResponseWriter(Database& database, const Bank& bank)
      : database_(database), bank_(bank), marks_(database, bank), first_answers_(database, bank) {}

  void append(RowId learner, std::span<const Response> responses);
  /// The same for one of many learners, and faster. end_bulk must follow before the commit.
  void append_in_bulk(RowId learner, std::span<const Response> responses);
  void end_bulk() { first_answers_.store(); }
  /// For a Draft, which brings the marks and the kept counts up to date itself.
  void append_uncounted(RowId learner, std::span<const Response> responses);
  /// Adds the answer to responses that had only a mark, each named by its place in load_stored_responses.
  void complete(RowId learner, std::span<const std::pair<std::size_t, Response>> answers);

 private:
  Database& database_;
  const Bank& bank_;
  MarkWriter marks_;
  FirstAnswerCounter first_answers_;
};

}  // namespace ogive::data
