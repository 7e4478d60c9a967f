#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <string_view>
#include <utility>

#include "ogive/engine/session/session.hpp"

// The solver never runs inside a write. A step that needs it throws NeedsSolver, which undoes the write. Its caller
// runs the solver on any thread, and then repeats the step with the result.

namespace ogive::engine {

/// The questions that were chosen for one state of one session. A step in another state ignores them.
struct Solved;

struct NeedsSolver : std::exception {
  NeedsSolver(std::function<std::shared_ptr<const Solved>()> work, bool slow)
      : solve(std::move(work)), may_be_slow(slow) {}
  [[nodiscard]] const char* what() const noexcept override { return "this step needs the solver"; }

  /// Touches no database. Throws Error::conflict for a blueprint that cannot be met.
  std::function<std::shared_ptr<const Solved>()> solve;
  bool may_be_slow;  // It must first find out whether the blueprint can be met at all, which can take seconds.
};

/// Repeats `step(solved)` on this thread until it has what it needs.
template <typename Step>
auto solving_here(const Step& step) {
  for (std::shared_ptr<const Solved> solved;;) {
    try {
      return step(solved);
    } catch (const NeedsSolver& need) {
      solved = need.solve();
    }
  }
}

// As in session.hpp, but they may throw NeedsSolver. `solved` may be null.
SessionView try_start_session(const Exam& exam, std::string_view learner, const SessionOptions& options,
                              std::string_view request_key, const Solved* solved);
SessionView try_answer_question(const Exam& exam, std::string_view session, const SessionAnswer& answer,
                                const Solved* solved);
SessionView try_skip_question(const Exam& exam, std::string_view session, std::string_view item, const Solved* solved);

}  // namespace ogive::engine
