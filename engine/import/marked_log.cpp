#include "ogive/engine/import/marked_log.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include <fmt/format.h>

namespace ogive::engine {

irt::Responses first_attempts_of(const data::ResponseLog& log) {
  const std::span<const data::Mark> marks = log.rows.marks();
  if (const auto unmarked = std::ranges::find(marks, data::Mark::none); unmarked != marks.end()) {
    const data::LogRow row = log.rows[static_cast<std::size_t>(unmarked - marks.begin())];
    throw data::Error::invalid(
        {log.file, row.line},
        fmt::format("there is no key to mark the answer {} with. Give the file a \"correct\" column or a key row, or "
                    "import the questions and this file into a database.",
                    data::in_quotes(log.answers[row.answer])));
  }
  const data::LogRows::Grouped grouped = log.rows.by_learner(log.learners.size());
  irt::Responses responses(log.items.size());
  std::vector<std::size_t> last_seen_by(log.items.size(), std::numeric_limits<std::size_t>::max());
  std::vector<irt::Response> firsts;
  for (std::size_t learner = 0; learner < log.learners.size(); ++learner) {
    firsts.clear();
    for (const std::uint32_t row : grouped.of(learner)) {
      const std::uint32_t item = log.rows.items()[row];
      if (last_seen_by[item] != learner) {
        last_seen_by[item] = learner;
        firsts.emplace_back(item, marks[row] == data::Mark::right);
      }
    }
    responses.add_learner(firsts);
  }
  return responses;
}

}  // namespace ogive::engine
