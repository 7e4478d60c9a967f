#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/engine/import/import.hpp"
#include "ogive/engine/session/views.hpp"
#include "ogive/engine/workspace.hpp"

// What an import of questions shows of them, so that the owner can judge it before it is stored.

namespace ogive::engine {

struct ShownQuestion {
  Question question;                 // As a learner will see it.
  std::vector<std::string> answers;  // What is right: the key's letters, or an entry for each part.
};

struct RewordedQuestion {
  data::Place place;
  ShownQuestion stored;
  ShownQuestion given;
  Rewording choice = Rewording::keep;  // What this import does with it.
  Rewording suggested = Rewording::keep;
};

struct QuestionPreview {
  static constexpr std::size_t kFirstShown = 3;
  static constexpr std::size_t kMostReworded = 500;

  std::vector<ShownQuestion> first;
  std::vector<RewordedQuestion> reworded;  // The first kMostReworded of reworded_count.
  std::size_t reworded_count = 0;
};

/// Shows `item` with the passages and the blueprint of `bank`, which need not hold it.
[[nodiscard]] ShownQuestion show_question(const Exam& exam, const data::Bank& bank, const data::Item& item);

}  // namespace ogive::engine
