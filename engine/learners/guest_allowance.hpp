#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/session.hpp"
#include "ogive/data/store/access/guests.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// What a learner's session may ask and what it counts toward, for the length of one transaction. With an account it
/// may ask anything. A guest's is held to their own limit and to the one in guest_questions.hpp.
class Allowance {
 public:
  Allowance(const Exam& exam, const data::Learner& learner);

  /// Whether the session counts toward exposure, and leaves a readiness row.
  [[nodiscard]] bool counts() const { return !limits_; }

  /// Whether a guest has been asked all that they may, or guests together have.
  [[nodiscard]] bool is_used_up(data::RowId learner) const;

  /// Throws GuestRefusal if this session may not start.
  void check_start(const data::Session& session) const;
  /// What the session must leave out of its next choice.
  [[nodiscard]] std::vector<data::ItemIndex> closed_questions(const data::Bank& bank,
                                                              const data::Session& session) const;
  /// Uses up the questions that the session has chosen. False if it must end without them; throws GuestRefusal if they
  /// were to be its first.
  [[nodiscard]] bool spend(const data::Bank& bank, const data::Session& session,
                           std::span<const data::ItemIndex> chosen);

 private:
  [[nodiscard]] int room(const data::GuestSettings& limits) const;

  Exam exam_;
  std::optional<data::GuestSettings> limits_;  // A guest's.
  mutable std::optional<int> room_;
};

}  // namespace ogive::engine
