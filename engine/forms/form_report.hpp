#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ogive/data/store/sessions/forms.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

struct FormQuestion {
  std::string id;
  data::Text text;
  std::string domain;
  data::ItemStatus status = data::ItemStatus::active;
  std::vector<std::string> shared_with;  // The other forms that have it.
};

struct ExpectedScore {
  double level = 0.0;
  double share = 0.0;  // Of the points.
};

/// What its owner may want to know of a form, under today's bank, blueprint and calibration.
struct FormReport {
  std::string name;
  data::Time created_at = 0;
  std::vector<FormQuestion> questions;
  std::vector<ExpectedScore> expected;  // On its active questions; none if it has none.
  std::size_t shared = 0;               // Questions that another form has too.
  std::vector<std::string> broken_rules;
  std::vector<std::string> problems;  // Sentences on those rules, and on retired and held questions.
  std::size_t learners = 0;           // Who have finished it. The means are of each one's first time.
  std::optional<double> mean_share;
  std::optional<double> mean_equated_share;
};

struct FormList {
  std::vector<FormReport> forms;
  std::vector<std::string> warnings;  // On the forms as a set.
};

/// For the length of one transaction.
class FormReporter {
 public:
  explicit FormReporter(const Exam& exam);

  [[nodiscard]] FormReport report(const data::Form& form) const;
  /// Oldest first. The warnings compare them with the earlier forms too.
  [[nodiscard]] FormList list_newest(std::size_t count) const;

 private:
  void add_results(FormReport& report) const;

  Exam exam_;
  std::vector<data::Form> forms_;
  std::map<data::ItemIndex, std::vector<std::size_t>> forms_by_item_;
};

}  // namespace ogive::engine
