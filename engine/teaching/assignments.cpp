#include "ogive/engine/teaching/assignments.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/sessions/forms.hpp"
#include "ogive/data/store/sessions/sessions.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/session/form_sitting.hpp"
#include "ogive/engine/session/present.hpp"
#include "ogive/engine/study/calendar.hpp"

namespace ogive::engine {
namespace {

/// An exam's assignments, for the length of one transaction.
class Assignments {
 public:
  explicit Assignments(const Exam& exam) : exam_(exam), all_(data::load_assignments(exam.database(), exam.row())) {}

  [[nodiscard]] const std::vector<data::Assignment>& all() const { return all_; }

  [[nodiscard]] const data::Assignment& require(std::string_view id) const {
    const auto found = std::ranges::find(all_, id, assignment_id);
    if (found == all_.end()) {
      throw data::Error::not_found(fmt::format("there is no assignment {}", data::in_quotes(id)));
    }
    return *found;
  }

  /// The one whose date holds for the learner: their group's own for that form, if it has one.
  [[nodiscard]] const data::Assignment& holding_for(const data::Learner& learner, const data::Assignment& set) const {
    const auto own = std::ranges::find_if(
        all_, [&](const data::Assignment& other) { return other.form == set.form && other.group == learner.group; });
    return own == all_.end() ? set : *own;
  }

  [[nodiscard]] AssignedWork work_of(const data::Learner& learner, const data::Assignment& set) const {
    AssignedWork work{.assignment = holding_for(learner, set),
                      .learner = learner,
                      .name = data::distinct_name(exam_.database(), exam_.row(), learner)};
    data::Time finished_by = exam_.now();
    if (const std::optional<data::RowId> row = data::first_sitting_of(exam_.database(), learner.row, set.form)) {
      const auto bank = exam_.bank();
      data::Session session = data::load_session(exam_.database(), *bank, *row).value();
      const data::Time deadline = deadline_of(session).value_or(finished_by + 1);
      if (!session.finished_at && deadline <= finished_by) {
        session.finished_at = deadline;
        session.stop_reason = data::StopReason::time;
      }
      finished_by = session.finished_at.value_or(finished_by);
      work.sitting = summarise_session(exam_, *bank, session);
    }
    work.late = finished_by >= work.assignment.late_from;
    return work;
  }

 private:
  const Exam& exam_;
  std::vector<data::Assignment> all_;
};

}  // namespace

std::string assignment_id(const data::Assignment& assignment) { return fmt::format("a{}", assignment.row); }

std::optional<double> AssignedWork::share() const {
  if (!sitting || !sitting->score || sitting->score->withheld > 0 || sitting->score->max_points <= 0.0) {
    return std::nullopt;
  }
  return sitting->score->points / sitting->score->max_points;
}

data::Assignment set_assignment(const Exam& exam, const AssignmentOrder& order) {
  const Date due = parse_date(order.due);
  const data::Time late_from = TimeZone(order.time_zone).start_of(due + std::chrono::days(1));
  data::Transaction transaction(exam.database(), data::Transaction::write);
  const auto bank = exam.bank();
  const data::Form form = data::require_form(exam.database(), *bank, order.form);
  static_cast<void>(questions_to_sit(*bank, form));  // Refuses a form that nobody could sit.
  data::require_group(exam.database(), exam.row(), order.group);
  const data::RowId row = data::save_assignment(
      exam.database(), form.row,
      {.group = order.group, .due_date = format_date(due), .late_from = late_from, .set_at = exam.now()});
  data::Assignment stored = Assignments(exam).require(assignment_id({.row = row}));
  transaction.commit();
  return stored;
}

data::Assignment remove_assignment(const Exam& exam, std::string_view id) {
  data::Transaction transaction(exam.database(), data::Transaction::write);
  data::Assignment removed = Assignments(exam).require(id);
  data::delete_assignment(exam.database(), removed.row);
  transaction.commit();
  return removed;
}

std::vector<AssignmentProgress> list_assignments(const Exam& exam, std::string_view group) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  data::require_group(exam.database(), exam.row(), group);
  const Assignments assignments(exam);
  std::vector<AssignmentProgress> listed;
  for (const data::Assignment& set : std::views::reverse(assignments.all())) {
    if (!group.empty() && !set.group.empty() && set.group != group) {
      continue;
    }
    AssignmentProgress progress{.assignment = set, .overdue = exam.now() >= set.late_from};
    double shares = 0.0;
    double scored = 0.0;
    for (const data::Learner& learner :
         data::load_roster(exam.database(), exam.row(), group.empty() ? set.group : group)) {
      const AssignedWork work = assignments.work_of(learner, set);
      ++progress.learners;
      progress.done += work.done() ? 1 : 0;
      progress.late += work.late ? 1 : 0;
      shares += work.share().value_or(0.0);
      scored += work.share() ? 1.0 : 0.0;
    }
    if (scored > 0.0) {
      progress.mean_share = shares / scored;
    }
    listed.push_back(std::move(progress));
  }
  return listed;
}

ClassPage<AssignedWork> show_assignment(const Exam& exam, std::string_view id, bool only_late, data::RowRange range) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const Assignments assignments(exam);
  const data::Assignment& set = assignments.require(id);
  const std::size_t size = data::count_class(exam.database(), exam.row(), set.group);
  const auto read = [&](data::RowRange rows) {
    return data::vector_of(data::load_roster(exam.database(), exam.row(), set.group, rows),
                           [&](const data::Learner& learner) { return assignments.work_of(learner, set); });
  };
  if (only_late) {
    return filtered_page<AssignedWork>(size, range, read, [](const AssignedWork& work) { return work.late; });
  }
  return {.entries = read(range), .total = size};
}

std::vector<AssignedWork> work_set_for(const Exam& exam, std::string_view learner) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const data::Learner found = data::require_learner(exam.database(), exam.row(), learner);
  const Assignments assignments(exam);
  std::vector<AssignedWork> work;
  for (const data::Assignment& set : assignments.all()) {
    const bool is_theirs = !found.guest && (set.group.empty() || set.group == found.group);
    if (is_theirs && assignments.holding_for(found, set).row == set.row) {
      work.push_back(assignments.work_of(found, set));
    }
  }
  return work;
}

}  // namespace ogive::engine
