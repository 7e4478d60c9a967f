#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "ogive/data/records/session.hpp"
#include "ogive/engine/exam/assembler.hpp"
#include "ogive/engine/exam/practice.hpp"

namespace ogive::engine {

/// What practice works out from the whole bank, and what stays the same through a session.
struct PracticePlan {
  bool final_week = false;
  std::vector<double> shares;
  std::vector<data::ItemIndex> barred;
  std::optional<int> opening_reviews;
};

/// What a session needs to know beyond its rules and its own answers.
struct Circumstances {
  std::uint64_t learner = 0;  // Any number that is theirs alone, and stays so.
  std::shared_ptr<const Standing> standing = std::make_shared<Standing>();  // Before this session.
  std::vector<data::MockQuestion> open_mocks;
  std::vector<data::ItemIndex> unavailable;
  std::vector<data::ItemIndex> last_resort;  // Asked only where the bank has nothing else.
  std::vector<data::ItemIndex> shadow_test;  // The session's last.
  Exposure exposure;                         // For a mode that does not teach.
  std::function<double(std::span<const irt::Response>)> chance_of_passing;  // For a confidence rule.

  bool final_week = false;  // It is a day's work, and no mock is left to keep questions back for.
  /// If given, the plan is kept here from one question to the next.
  std::optional<PracticePlan>* plan = nullptr;
};

/// What sets one kind of session apart from the others.
struct Mode {
  bool has_targets = false;  // It may stop at a precision or a confidence.
  bool fixed_form = false;   // All its questions are chosen at the start, and answers can change until it is submitted.
  bool teaches = false;      // It gives feedback at once, follows the learner's needs and counts no exposure.
  std::optional<int> usual_length;  // Without targets. Empty for the real exam's length and time.
  Constraints (*constraints)(const ItemPool&, const data::SessionRules&, const Circumstances&) = nullptr;
  Objective (*objective)(const ItemPool&, const data::SessionRules&, const Circumstances&) = nullptr;
};

[[nodiscard]] const Mode& mode_of(data::SessionMode mode);

/// Whether the assembler for such a session runs the solver.
[[nodiscard]] inline bool needs_solver(const ItemPool& pool, const data::SessionRules& rules) {
  return pool.has_constraints() && !mode_of(rules.mode).teaches && rules.form.empty();
}

/// The assembler for the rules' mode.
[[nodiscard]] Assembler assembler_for(const ItemPool& pool, const data::SessionRules& rules,
                                      const Circumstances& circumstances);

/// What practice would ask next, if it brought back no reviews and no question that the learner last got right.
[[nodiscard]] std::vector<data::ItemIndex> suggest_practice(const ItemPool& pool, const Circumstances& circumstances,
                                                            int count);

}  // namespace ogive::engine
