#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ogive/data/records/evidence.hpp"
#include "ogive/engine/workspace.hpp"

// Who is who. A learner's id never changes; their name and group may.

namespace ogive::engine {

/// What is left out stays as it is.
struct LearnerDetails {
  std::optional<std::string> name;   // An empty one lets them be shown by their id.
  std::optional<std::string> group;  // An empty one takes them out of their group.
};

/// Always a new learner, whoever else has the name. Unless an `id` is given, theirs is the name, with a suffix if that
/// is taken.
data::Learner add_learner(const Exam& exam, std::string_view name, std::string_view group = {},
                          const std::optional<std::string>& id = {});

data::Learner change_learner(const Exam& exam, std::string_view learner, const LearnerDetails& details);

struct Merged {
  data::Learner learner;  // Who remains.
  std::string former_id;
  std::int64_t responses = 0;  // Moved by this call.
  std::int64_t sessions = 0;
  bool already_merged = false;
};

/// Makes two learners one, all or nothing. The id of `learner` then leads to `into`, so a second call changes nothing.
Merged merge_learner(const Exam& exam, std::string_view learner, std::string_view into);

/// Throws for a guest, who must be merged into an account first.
void require_account(const data::Learner& learner);

/// For what cannot be undone. Throws if the id is one that was merged away, and so now stands for more than it did.
[[nodiscard]] data::Learner require_unmerged(const Exam& exam, std::string_view learner);

}  // namespace ogive::engine
