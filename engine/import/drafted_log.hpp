#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "ogive/data/store/slices/draft.hpp"
#include "ogive/data/store/slices/drafted_responses.hpp"
#include "ogive/engine/import/known_responses.hpp"
#include "ogive/engine/import/prepared_import.hpp"

namespace ogive::engine {

/// Stores responses in a Draft. Its learners go on answering, and the result is as if the import had come after that.
class DraftedLog {
 public:
  DraftedLog(const Exam& exam, data::Draft& draft, const data::Bank& bank, ImportProgress& progress);
  DraftedLog(const DraftedLog&) = delete;
  DraftedLog& operator=(const DraftedLog&) = delete;
  ~DraftedLog() { draft_.on_reveal = nullptr; }

  /// False, with nothing done, where stored responses would change, which cannot be hidden.
  [[nodiscard]] bool store(const std::string& learner, const std::string& group,
                           std::span<const data::Response> responses, EarlierReading earlier);

  /// Catches up with what learners have done meanwhile, and reveals the draft.
  void reveal();

 private:
  [[nodiscard]] data::RowId learner_row(const std::string& learner, const std::string& group);
  void catch_up_with(data::RowId learner);
  void finish();

  const Exam& exam_;
  data::Database& database_ = exam_.database();
  data::Draft& draft_;
  const data::Bank& bank_;
  ImportProgress& progress_;
  data::DraftedCounts counts_;
  std::set<data::RowId> uncounted_;
  using NameAndGroup = std::pair<std::string, std::string>;
  std::map<data::RowId, NameAndGroup> hidden_in_groups_;  // One who turns up meanwhile does so without the group.
  std::vector<NameAndGroup> learners_to_update_;
};

}  // namespace ogive::engine
