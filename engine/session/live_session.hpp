#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "ogive/engine/exam/modes.hpp"
#include "ogive/engine/learners/guest_allowance.hpp"
#include "ogive/engine/learners/withheld_keys.hpp"
#include "ogive/engine/readiness/forecaster.hpp"
#include "ogive/engine/session/solving.hpp"
#include "ogive/engine/session/standing_cache.hpp"

namespace ogive::engine {

/// A stored session, for the length of one transaction. Every change is written as it is made. Where it is given
/// `solved`, it may throw NeedsSolver.
class LiveSession {
 public:
  /// Stores a new session with its first question, or a mock with its whole form.
  [[nodiscard]] static LiveSession start(const Exam& exam, const data::Learner& learner, const SessionOptions& options,
                                         std::string_view request_key, const Solved* solved, std::string_view day = {});
  /// Those in which practice with these rules would start.
  [[nodiscard]] static Circumstances circumstances_now(const Exam& exam, const data::Learner& learner,
                                                       const data::SessionRules& rules);
  /// Throws Error::not_found.
  [[nodiscard]] static LiveSession load(const Exam& exam, std::string_view id);

  /// As it was in the version in which the session began.
  [[nodiscard]] const Exam& exam() const { return exam_; }
  [[nodiscard]] const data::Session& stored() const { return session_; }
  [[nodiscard]] const ItemPool& pool() const { return *pool_; }
  [[nodiscard]] SessionView view() const;
  /// Still open, though its time has run out.
  [[nodiscard]] bool is_overdue() const;

  void finish_if_overdue();
  void submit();
  void discard();
  void skip(std::string_view item, const Solved* solved);
  [[nodiscard]] SessionView answer(const SessionAnswer& answer, const Solved* solved);

  // A mock's alone. Once its time has run out they change nothing, so that the caller sees how it ended.
  void go_to(std::size_t position);
  void flag(std::string_view item, bool flagged);
  void clear(std::string_view item);

 private:
  LiveSession(const Exam& exam, data::Session session);

  [[nodiscard]] const Mode& mode() const { return mode_of(session_.rules.mode); }
  [[nodiscard]] bool is_mock_in_time() const;
  [[nodiscard]] std::size_t position_of(std::string_view item) const;
  /// The learner has no other session that is open or newer, so none bears on this one. That is the usual case.
  [[nodiscard]] bool is_alone() const;
  /// What the learner's other sessions withhold.
  [[nodiscard]] const WithheldKeys& withheld() const;
  [[nodiscard]] const StandingCache& standings() const;
  [[nodiscard]] Circumstances circumstances() const;
  [[nodiscard]] Assembler resume() const;
  void add_question(Ask question);

  [[nodiscard]] Solved choose(const Solved* solved) const;
  void move_on(const Solved* solved);
  void record(std::size_t position, const data::SessionItem& answered, const Solved* solved);
  void move_past(std::size_t position);
  void open_at(std::size_t position);
  void finish(data::StopReason reason, data::Time time);
  void announce_end() const;
  /// For answers whose marks the learner is about to be shown.
  void seal_withheld(std::span<const data::SessionItem> questions);

  Exam exam_;
  data::Session session_;
  std::shared_ptr<const ItemPool> pool_;
  std::shared_ptr<const Forecaster> forecaster_;  // Only for a confidence rule.
  Allowance allowance_;

  // Each is looked up when first needed. Nothing but this session changes while it lives.
  mutable std::optional<bool> is_alone_;
  mutable std::optional<WithheldKeys> withheld_;
  mutable std::shared_ptr<const StandingCache> standings_;
  mutable std::shared_ptr<const Standing> standing_;
};

}  // namespace ogive::engine
