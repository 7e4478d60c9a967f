#include "ogive/engine/files/marked_log.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ogive/data/vectors.hpp"
#include "ogive/engine/history/first_attempt_rule.hpp"

namespace ogive::engine {
namespace {

template <typename Entry>
irt::Responses renumbered_attempts(const data::ResponseLog& log, std::span<const Entry> entries, std::string Entry::*id,
                                   std::string_view holder) {
  data::StringMap<std::size_t> numbers;
  for (const Entry& entry : entries) {
    numbers.emplace(entry.*id, numbers.size());
  }
  const auto renumbering = data::vector_of(log.items, [&](const std::string& item) {
    const auto found = numbers.find(item);
    return found == numbers.end() ? std::nullopt : std::optional(found->second);
  });
  for (std::size_t row = 0; row < log.rows.size(); ++row) {
    if (const std::uint32_t item = log.rows.items()[row]; !renumbering[item]) {
      throw data::Error::invalid({log.file, log.rows[row].line},
                                 fmt::format("item \"{}\" is not in the {}", log.items[item], holder));
    }
  }

  const irt::Responses attempts = first_attempts_of(log);
  irt::Responses renumbered(entries.size());
  std::vector<irt::Response> history;
  for (std::size_t learner = 0; learner < attempts.learner_count(); ++learner) {
    history.clear();
    for (const irt::Response response : attempts.of(learner)) {
      history.emplace_back(*renumbering[response.item()], response.correct());
    }
    renumbered.add_learner(history);
  }
  return renumbered;
}

}  // namespace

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
  FirstAttemptRule rule;
  std::vector<irt::Response> firsts;
  for (std::size_t learner = 0; learner < log.learners.size(); ++learner) {
    firsts.clear();
    rule.start_learner(log.items.size());
    for (const std::uint32_t row : grouped.of(learner)) {
      const std::uint32_t item = log.rows.items()[row];
      if (rule.counts(item)) {
        firsts.emplace_back(item, marks[row] == data::Mark::right);
      }
    }
    responses.add_learner(firsts);
  }
  return responses;
}

std::vector<irt::ItemPosterior> known_items(std::span<const data::ParameterRow> parameters) {
  return data::vector_of(parameters, [](const auto& row) { return irt::known({.a = row.a, .b = row.b, .c = row.c}); });
}

irt::Responses first_attempts_on(std::span<const data::ParameterRow> parameters, const data::ResponseLog& log) {
  return renumbered_attempts(log, parameters, &data::ParameterRow::item, "parameter file");
}

irt::Responses first_attempts_on(const data::Bank& bank, const data::ResponseLog& log) {
  return renumbered_attempts(log, std::span(bank.items()), &data::Item::id, "bank");
}

}  // namespace ogive::engine
