#pragma once

#include <span>
#include <string>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/results/response_log.hpp"
#include "ogive/data/tables/layouts/plain_tables.hpp"
#include "ogive/irt/fit/fit.hpp"

// A log file's first attempts, without a database. Each function throws data::Error, naming the line, for a row that
// has an answer which nothing marks.

namespace ogive::engine {

/// The outcomes that a file shows one of its items to have.
struct Categories {
  std::vector<int> scores;                 // The distinct ones, rising. Empty where the file gives only marks.
  std::vector<std::string> wrong_answers;  // Those of an item without part marks, if they were asked for.
};

struct MarkedLog {
  irt::Responses first_attempts;  // Numbered as in the file's learners and items.
  std::vector<Categories> categories;
  std::vector<irt::ItemForm> forms;
};

/// For a fit with that model, or with one that is still to be chosen.
[[nodiscard]] MarkedLog mark_log(const data::ResponseLog& log, std::optional<irt::Model> model);

// These number the items as in a parameter file or a bank, and throw for one that is not there.
[[nodiscard]] irt::Responses first_attempts_on(std::span<const data::ParameterRow> parameters,
                                               const data::ResponseLog& log);
[[nodiscard]] irt::Responses first_attempts_on(const data::Bank& bank, const data::ResponseLog& log);

/// One row as a response to that item of the bank, or to one past its last.
[[nodiscard]] data::Response response_in(const data::ResponseLog& log, std::size_t row, const data::Bank& bank,
                                         data::ItemIndex item);

}  // namespace ogive::engine
