#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/store/teaching/assignments.hpp"
#include "ogive/engine/session/views.hpp"
#include "ogive/engine/teaching/class_page.hpp"
#include "ogive/engine/workspace.hpp"

// Forms that are set for a group. It is for whoever is in the group when somebody looks, and a learner's first finished
// sitting of the form counts, whenever that was. An unknown id is Error::not_found.

namespace ogive::engine {

/// "a3" for row 3.
[[nodiscard]] std::string assignment_id(const data::Assignment& assignment);

struct AssignmentOrder {
  std::string form;
  std::string group;      // Empty for everyone.
  std::string due;        // The last day that is in time.
  std::string time_zone;  // In which that day ends; empty for the machine's.
};

/// Setting a form again for the same group moves its date.
data::Assignment set_assignment(const Exam& exam, const AssignmentOrder& order);
/// The sittings stay.
data::Assignment remove_assignment(const Exam& exam, std::string_view id);

/// How far one learner has got with one.
struct AssignedWork {
  data::Assignment assignment;
  data::Learner learner;
  std::string name;                       // With the id, if somebody else has the same.
  std::optional<SessionSummary> sitting;  // One whose time has run out is done, though it may not be stored so yet.
  bool late = false;                      // Done after the date, or still to be done after it.

  [[nodiscard]] bool done() const { return sitting && sitting->done(); }
  /// Of the points. Empty until it is done, and while another open exam holds some of its marks back.
  [[nodiscard]] std::optional<double> share() const;
};

struct AssignmentProgress {
  data::Assignment assignment;
  bool overdue = false;
  std::size_t learners = 0;
  std::size_t done = 0;
  std::size_t late = 0;
  std::optional<double> mean_share;
};

/// The latest due first. With a `group`, those that are set for it or for everyone, counting only its learners.
[[nodiscard]] std::vector<AssignmentProgress> list_assignments(const Exam& exam, std::string_view group);

/// By the learners' names.
[[nodiscard]] ClassPage<AssignedWork> show_assignment(const Exam& exam, std::string_view id, bool only_late,
                                                      data::RowRange range);

/// The soonest due first. Where a form is set both for their group and for everyone, the group's date holds.
[[nodiscard]] std::vector<AssignedWork> work_set_for(const Exam& exam, std::string_view learner);

}  // namespace ogive::engine
