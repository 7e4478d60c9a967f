#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/results/response_log.hpp"
#include "ogive/data/results/score_scale.hpp"
#include "ogive/engine/bank/calibrated_bank.hpp"
#include "ogive/engine/import/log_bank.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// Brings one file's scores onto the bank's scales. A question with a key has its own. A bare item's grows to hold
/// them, and its stored responses move with it, unless imported parameters fix it.
class ScoreImport {
 public:
  /// `items` are the bank's by the log's numbers, and those from `first_new` on have just been added for this file.
  ScoreImport(const Exam& exam, LogBank& bank, const data::ResponseLog& log,
              std::span<const std::optional<data::ItemIndex>> items, std::size_t first_new, data::Problems& problems);

  /// What the file says that the row earned. Empty for a score that the question cannot have.
  [[nodiscard]] std::optional<data::Outcome> outcome_of(const data::LogRow& row) const;
  /// Why that is empty, as a sentence.
  [[nodiscard]] std::string objection_to(const data::LogRow& row) const;
  /// Says so, once for each question, if the row's score had to be rounded.
  void warn_if_rounded(const data::LogRow& row);

 private:
  struct Scale {
    data::ItemIndex item = 0;
    std::vector<int> scores;  // The file's distinct ones.
    double full_score = 0.0;  // The file's score for full marks; 0 where its scores are the bank's as they stand.
    bool was_rounded = false;
  };

  [[nodiscard]] data::Credit credit_of(std::size_t index, int score) const;
  [[nodiscard]] bool has_imported_parameters(data::ItemIndex item) const;
  void fit_whole_scores(std::size_t index);
  void fit_shares(std::size_t index, bool is_new);
  void allow_part_marks(std::size_t index);
  /// Each of the item's marks becomes `factor` of them, out of `top`.
  void rescale(data::ItemIndex item, int factor, int top, std::optional<double> points);

  const Exam& exam_;
  LogBank& log_bank_;
  const data::Bank& bank_ = log_bank_.bank();
  const data::ResponseLog& log_;
  data::Problems& problems_;
  std::shared_ptr<const CalibratedBank> calibrated_;  // Null without a calibration.
  std::vector<Scale> scales_;                         // By the log's numbers.
};

/// The warning for a stored bare item that gets part marks.
[[nodiscard]] std::string describe_new_part_marks(const data::Item& item);

}  // namespace ogive::engine
