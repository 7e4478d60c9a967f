#pragma once

#include <cstdint>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/evidence.hpp"
#include "ogive/data/records/session.hpp"
#include "ogive/irt/responses.hpp"

namespace ogive::engine {

/// What an answer is evidence of. The first label that applies is given.
enum class Label : std::uint8_t {
  repeat,       // The learner had answered the question, or been shown its key, before.
  too_fast,     // It came before the question could have been read.
  disputed,     // The question is held. The answer speaks to its key, but not to the learner.
  first_sight,  // Evidence of both the learner and the question.
};

/// A response whose outcome is that under today's key.
struct Attempt : data::Response {
  Label label = Label::first_sight;
  bool speaks_of_learner = true;  // As speaks_of_learner() says, whatever the label.
  irt::Response whole{0, false};  // As whole_answer() says.

  [[nodiscard]] bool is_right() const { return outcome == data::Outcome::right; }
  [[nodiscard]] bool calibrates() const { return label == Label::first_sight || label == Label::disputed; }
  [[nodiscard]] irt::Response scored() const { return whole; }
};

/// All that one learner has done in an exam.
struct History {
  std::vector<Attempt> attempts;                   // Oldest first: by time if all have one, and otherwise as stored.
  std::vector<data::MockQuestion> mock_questions;  // In the order of their items.
};

/// False for an answer that is too fast or disputed.
[[nodiscard]] bool speaks_of_learner(const data::Item& item, const data::Response& response);

/// Orders, marks and labels a learner's responses, which come in the order they were stored.
[[nodiscard]] History label_history(const data::Bank& bank, std::vector<data::Response> responses,
                                    std::vector<data::MockQuestion> mock_questions = {});

}  // namespace ogive::engine
