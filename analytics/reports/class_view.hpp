#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ogive/analytics/readiness/cohort.hpp"
#include "ogive/analytics/readiness/readiness.hpp"

// What a teacher is told about a class, on the page, in the terminal and in the cohort's report.

namespace ogive::analytics {

/// Why a learner may not be ready by the date of their exam.
enum class Risk { none, low_chance, stopped, too_few_answers };

struct ClassMember {
  std::string learner;  // Their id.
  std::string name;     // With the id, if somebody else has the same.
  std::string group;
  std::size_t answers = 0;  // All of them, repeats included.
  std::optional<std::int64_t> last_answered_at;
  std::optional<int> idle_days;  // Whole days since then.
  bool passed = false;           // The real exam.
  bool stopped = false;
  std::optional<Readiness> readiness;  // Empty until the bank is calibrated.

  std::string exam_date;         // As 2026-04-18, if they have given one.
  std::optional<int> days_left;  // Negative after it.
  /// Of passing on that date: at the pace of their plan, or as they stand if they have stopped.
  std::optional<double> chance_on_date;
  Risk risk = Risk::none;

  /// Empty while there is none to give.
  [[nodiscard]] std::optional<double> pass_probability() const {
    return readiness && readiness->forecast.verdict != Verdict::too_early
               ? std::optional(readiness->forecast.pass_probability)
               : std::nullopt;
  }
  /// Their likely score on the vendor's scale, if the exam has one and they have a verdict.
  [[nodiscard]] std::optional<double> scaled_score() const;
};

/// By each learner's first answer to it.
struct MissedQuestion {
  std::string item;
  std::string text;  // Its opening words, like the two answers' texts.
  std::string domain;
  bool held = false;
  std::size_t answers = 0;
  std::size_t missed = 0;  // Without full marks.
  std::string key;         // Letters, for a choice question.
  std::string key_text;
  // The wrong answer that most gave, if the log says what they answered. A typed one has only its text.
  std::string wrong_answer;
  std::string wrong_text;
  std::size_t wrong_count = 0;
};

struct ClassDomain : CohortDomain {
  bool teach_next = false;
};

struct ClassView {
  int stopped_after_days = 0;
  bool calibrated = false;
  std::vector<ClassMember> members;    // By name.
  std::vector<ClassDomain> domains;    // The weakest first, and the untested last.
  std::vector<MissedQuestion> missed;  // The most missed first.

  /// The nearest exam first.
  [[nodiscard]] std::vector<const ClassMember*> at_risk() const;
  /// Those who stopped most recently come first, since they are the likeliest to come back.
  [[nodiscard]] std::vector<const ClassMember*> stopped() const;
  /// Null if the answers are too few to choose, or there is only one domain.
  [[nodiscard]] const ClassDomain* teach_next() const;
};

namespace wording {

/// A sentence on why that domain comes next.
[[nodiscard]] std::string why_teach(const ClassDomain& domain);
/// Such as "Exam in 5 days. If they keep to their study plan, their chance of passing is 41%."
[[nodiscard]] std::string why_at_risk(const ClassMember& member);
/// "B: Paris", or whichever of the two there is.
[[nodiscard]] std::string lettered(const std::string& letters, const std::string& text);

}  // namespace wording
}  // namespace ogive::analytics
