#pragma once

#include <string>
#include <utility>

#include "ogive/engine/teaching/assignments.hpp"
#include "ogive/engine/teaching/lessons.hpp"
#include "ogive/tools/json/teaching.hpp"
#include "ogive/tools/operations/base/row_range.hpp"
#include "ogive/tools/operations/readiness.hpp"

namespace ogive::tools {

[[nodiscard]] inline Fields scope_fields(engine::ClassScope& scope) {
  return {{"group", into(scope.group), "NAME", "Only the learners of this group"},
          {"stopped_after",
           into(scope.stopped_after_days),
           "DAYS",
           "Days without an answer after which a learner has stopped studying (default: 7)",
           {1, 3650}}};
}

/// Like a Listing, but its total may be unknown.
template <typename Entry>
struct ClassListing : engine::ClassPage<Entry> {
  ClassListing() = default;
  ClassListing(Page page, engine::ClassPage<Entry> found) : engine::ClassPage<Entry>(std::move(found)) {
    if (const std::size_t end = range_of(page).offset + this->entries.size(); end < this->total.value_or(end + 1)) {
      next_offset = end;
    }
  }

  [[nodiscard]] Json json(Json (*convert)(const Entry&)) const {
    return {{"results", json_array(this->entries, convert)},
            {"total", or_null(this->total)},
            {"next_offset", or_null(next_offset)}};
  }

  std::optional<std::size_t> next_offset;
};

struct ShowClass {
  static constexpr auto kSummary = "Show what to teach next, the questions most missed, and who needs help";
  static constexpr auto to_json = class_view_json;
  engine::ClassScope scope;

  Fields fields() { return scope_fields(scope); }
  auto run(const Context& context) const { return engine::view_class(context.exam(), scope); }
};

struct ListClassMembers {
  static constexpr auto kSummary = "List the class, with each learner's chance of passing, last answer and exam date";
  engine::MemberQuery query;

  Fields fields() {
    const Words filters{"at_risk", "stopped", "not_started", "ready", "borderline", "not_yet", "too_early"};
    return scope_fields(query.scope) +
           Fields{{"search", into(query.search), "TEXT", "Only those whose name or id has words that start so"},
                  {"only", enum_into<engine::MemberFilter>(query.only, filters), "", "Only these learners"},
                  {"order", enum_into<engine::MemberOrder>(query.order, Words{"name", "chance"}), "",
                   "By name (the default), or with the lowest chance of passing first"}};
  }
  static Json to_json(const ClassListing<analytics::ClassMember>& listed) { return listed.json(class_member_json); }
  ClassListing<analytics::ClassMember> run(const Context& context) const {
    return {context.page, engine::list_members(context.exam(), query, range_of(context.page))};
  }
};

struct ListClassDomains : OfCohort {
  static constexpr auto kSummary = "List the domains, the class's weakest first, and say which to teach next";
  static constexpr auto to_json = class_domain_json;

  auto run(const Context& context) const { return listing(context.page, engine::class_domains(context.exam(), group)); }
};

struct ListMostMissed : OfCohort {
  static constexpr auto kSummary = "List the questions most missed, each with its commonest wrong answer";
  static constexpr auto to_json = missed_question_json;

  auto run(const Context& context) const { return listing(context.page, engine::most_missed(context.exam(), group)); }
};

struct ListGroups {
  static constexpr auto kSummary = "List the groups and their sizes";

  static Json to_json(const data::GroupSize& one) {
    return {{"group", or_null(one.group)}, {"learners", one.learners}};
  }
  static auto run(const Context& context) {
    const engine::Exam exam = context.exam();
    return listing(context.page, data::load_groups(exam.database(), exam.row()));
  }
};

struct SetAssignment {
  static constexpr auto kSummary = "Set a form for a group to sit by a date, or move that date";
  static constexpr auto to_json = assignment_json;
  engine::AssignmentOrder order;

  Fields fields() {
    return {required({"form", into(order.form), "FORM", "The form's name"}),
            required({"due", into(order.due), "YYYY-MM-DD", "The last day that is in time"}),
            {"group", into(order.group), "NAME", "Whom it is for (default: everyone)"},
            {"time_zone", into(order.time_zone), "ZONE",
             "Where that day ends, such as Europe/Paris (default: this machine's)"}};
  }
  auto run(const Context& context) const { return engine::set_assignment(context.exam(), order); }
};

struct ListAssignments : OfCohort {
  static constexpr auto kSummary = "List the forms that are set, with how many have done each and how many are late";
  static constexpr auto to_json = assignment_progress_json;

  auto run(const Context& context) const {
    return listing(context.page, engine::list_assignments(context.exam(), group));
  }
};

struct ShowAssignment {
  static constexpr auto kSummary = "List who has done a form that was set, when and with what score, and who is late";
  std::string assignment;
  bool late = false;

  Fields fields() {
    return {required({"assignment", into(assignment), "ID"}), {"late", into(late), "", "Only those who are late"}};
  }
  static Json to_json(const ClassListing<engine::AssignedWork>& listed) { return listed.json(assigned_work_json); }
  ClassListing<engine::AssignedWork> run(const Context& context) const {
    return {context.page, engine::show_assignment(context.exam(), assignment, late, range_of(context.page))};
  }
};

struct RemoveAssignment {
  static constexpr auto kSummary = "Stop asking for a form that was set; the results stay";
  static constexpr auto to_json = assignment_json;
  std::string assignment;

  Fields fields() { return {required({"assignment", into(assignment), "ID"})}; }
  auto run(const Context& context) const { return engine::remove_assignment(context.exam(), assignment); }
};

struct ListAssignedWork : OfLearner {
  static constexpr auto kSummary = "List the forms that are set for a learner, the soonest due first";
  static constexpr auto to_json = assigned_work_json;

  auto run(const Context& context) const {
    return listing(context.page, engine::work_set_for(context.exam(), learner));
  }
};

}  // namespace ogive::tools
