#include "ogive/engine/import/learner_rows.hpp"

#include <algorithm>
#include <map>

#include "ogive/data/store/learner_names.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::engine {
namespace {

/// For each name that an earlier one stands for, by the number of that earlier one.
std::multimap<std::size_t, std::size_t> later_names_of_learners(const Exam& exam, const data::ResponseLog& log) {
  std::multimap<std::size_t, std::size_t> later;
  data::StringMap<std::size_t> first;
  for (std::size_t number = 0; number < log.learners.size(); ++number) {
    const std::optional<data::Learner> stored = data::find_learner(exam.database(), exam.row(), log.learners[number]);
    const auto [entry, is_new] =
        first.try_emplace(stored ? stored->name : data::key_of_name(log.learners[number]), number);
    if (!is_new) {
      later.emplace(entry->second, number);
    }
  }
  return later;
}

}  // namespace

data::LogRows::Grouped rows_by_learner(const Exam& exam, const data::ResponseLog& log) {
  data::LogRows::Grouped apart = log.rows.by_learner(log.learners.size());
  const std::multimap<std::size_t, std::size_t> later = later_names_of_learners(exam, log);
  if (later.empty()) {
    return apart;
  }
  std::vector<bool> is_later(log.learners.size());
  for (const auto& names : later) {
    is_later[names.second] = true;
  }
  const auto time_of = [&](std::uint32_t row) { return log.rows[row].time; };
  data::LogRows::Grouped joined{.starts = {0}};
  for (std::size_t number = 0; number < log.learners.size(); ++number) {
    std::vector<std::uint32_t> rows;
    if (!is_later[number]) {
      rows.assign(apart.of(number).begin(), apart.of(number).end());
    }
    bool in_file_order = std::ranges::is_sorted(rows);
    for (auto [other, end] = later.equal_range(number); other != end; ++other) {
      in_file_order = in_file_order && std::ranges::is_sorted(apart.of(other->second));
      std::ranges::copy(apart.of(other->second), std::back_inserter(rows));
    }
    if (in_file_order) {
      std::ranges::sort(rows);
    }
    if (std::ranges::all_of(rows, [&](std::uint32_t row) { return time_of(row).has_value(); })) {
      std::ranges::stable_sort(rows, {}, time_of);
    }
    std::ranges::copy(rows, std::back_inserter(joined.rows));
    joined.starts.push_back(static_cast<std::uint32_t>(joined.rows.size()));
  }
  return joined;
}

}  // namespace ogive::engine
