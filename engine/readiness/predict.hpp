#pragma once

#include <span>
#include <vector>

#include "ogive/data/results/response_log.hpp"
#include "ogive/data/tables/layouts/plain_tables.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// The chance of a right answer for each pair, averaged over what is known of the learner and of the item. An unknown
/// learner is one of the population, and an unknown item a typical one.
[[nodiscard]] std::vector<double> predict_answers(const Exam& exam, std::span<const data::LearnerItemPair> pairs);

/// The same for each row of a log, from the learner's stored history and their earlier rows. A row's own mark, and
/// later rows, play no part. Throws data::Error for an answer that cannot be marked.
[[nodiscard]] std::vector<double> predict_in_order(const Exam& exam, const data::ResponseLog& log);

}  // namespace ogive::engine
