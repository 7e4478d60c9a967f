#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/records/vendor_scale.hpp"
#include "ogive/irt/distributions.hpp"

namespace ogive::analytics {

/// The real exam: its length, and the share of questions that must be right. Any mark in the range is equally likely.
struct PassRule {
  int questions = 50;
  double mark_low = 0.70;
  double mark_high = 0.70;

  /// ceil(mark * questions), allowing for rounding in the product.
  [[nodiscard]] int needed(double mark) const;
  /// The chance that this many right answers are a pass.
  [[nodiscard]] double passes(int right) const;
};

struct ExamDomain {
  std::string name;     // Empty for questions that have no domain.
  double weight = 0.0;  // Its share of the real exam; 0 for a domain that only the bank has.
};

enum class Verdict { ready, borderline, not_yet, too_early };

/// "ready", "borderline", "not_yet" or "too_early".
[[nodiscard]] std::string_view name_of(Verdict verdict);

struct DomainForecast {
  std::size_t answers = 0;   // With none, the domain is untested.
  irt::Range score;          // On its few questions of the real exam, the luck of the draw included.
  double accuracy_sd = 0.0;  // The doubt about the expected score alone.
};

struct Forecast {
  std::size_t answers = 0;
  double ability = 0.0;  // On the calibration's scale: the domains' abilities by their weights.
  double ability_se = 1.0;
  double pass_probability = 0.5;  // Never nearer to 0 or 1 than 0.001.
  irt::Range score;               // The share right on the real exam.
  double score_variance = 0.0;
  Verdict verdict = Verdict::too_early;
  std::vector<DomainForecast> domains;  // As in Assumptions::domains.
};

/// What a forecast assumes and rests on; the same for all learners of an exam.
struct Assumptions {
  PassRule rule;
  bool questions_stated = false;  // By the blueprint; otherwise assumed.
  bool pass_mark_stated = false;
  std::vector<ExamDomain> domains;
  int calibration = 0;
  std::string basis;             // The calibration's: prior, votes, logs, votes and logs, or imported.
  double not_in_bank = 0.0;      // The weight of the domains that the bank has no questions on.
  std::size_t real_results = 0;  // Results on the real exam that correct the forecast,
  irt::Range exam_harder_by;     // and how much lower than on the bank a learner at the pass mark scores there.
  bool part_marks = false;       // The score is a share of the points, and not of the questions.
  std::optional<data::VendorScale> scale{};
};

/// Answers that are not among a forecast's `answers`.
struct SetAside {
  std::size_t repeats =
      0;  // To a question that the learner had met before. They count, as far as memory does not explain them.
  std::size_t too_fast = 0;  // Given before the question could have been read.
  std::size_t disputed = 0;  // To a question that is held because its key looks wrong.
};

/// One learner's forecast at one moment.
struct Readiness {
  std::string learner;
  std::string group;
  std::int64_t created_at = 0;                   // In seconds since 1970.
  std::optional<std::int64_t> last_answered_at;  // Of the answers that count.
  Forecast forecast;
  SetAside set_aside;
  std::shared_ptr<const Assumptions> assumptions;
  std::size_t unseen = 0;     // Questions in use that the learner has not met.
  std::size_t since_new = 0;  // Repeats since their last first sight.
};

}  // namespace ogive::analytics
