#include "ogive/tools/operations/teaching.hpp"

#include <ranges>

#include <fmt/core.h>

#include "ogive/analytics/reports/wording.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/cli/study_text.hpp"

namespace ogive::tools {
namespace {

constexpr std::size_t kClassNameWidth = 36;

std::string share_or_dash(std::optional<double> share) { return share ? analytics::html::percent(*share) : "-"; }

std::string chance_or_dash(std::optional<double> chance) { return chance ? analytics::wording::percent(*chance) : "-"; }

std::string group_in_words(const std::string& group) { return group.empty() ? "everyone" : group; }

std::string last_answer_in_words(const analytics::ClassMember& member) {
  if (!member.idle_days) {
    return member.answers == 0 ? "not started" : "unknown";
  }
  const auto days = static_cast<std::size_t>(*member.idle_days);
  return days == 0 ? "within a day" : data::count_of(days, "day") + " ago";
}

StyledText class_domain_table(const std::vector<analytics::ClassDomain>& domains) {
  return format_table({"Domain", ">Of the exam", ">Answers", ">Right so far", ">Likely today", ""},
                      table_rows(domains, [](const analytics::ClassDomain& one) -> std::vector<std::string> {
                        return {one.domain.name.empty() ? "No domain" : shorten(one.domain.name, 28),
                                share_or_dash(one.domain.weight),
                                std::to_string(one.answers),
                                share_or_dash(one.share_right()),
                                chance_or_dash(one.expected_score()),
                                one.teach_next ? "teach next" : ""};
                      }));
}

std::string missed_questions_text(std::span<const analytics::MissedQuestion> questions) {
  using analytics::wording::lettered;
  std::string text;
  for (const analytics::MissedQuestion& one : questions) {
    text += wrap(fmt::format("{}, missed by {} of {}. {}", one.item, one.missed, one.answers, one.text), 2);
    if (one.wrong_count > 0) {
      text += wrap(fmt::format("{} answered {}", one.wrong_count, lettered(one.wrong_answer, one.wrong_text)), 4);
    }
    if (const std::string key = lettered(one.key, one.key_text); !key.empty()) {
      text += wrap(fmt::format("The right answer is {}{}", key, one.held ? " (but that is in doubt)" : ""), 4);
    }
  }
  return text.empty() ? wrap("Nobody has missed a question yet.", 2) : text;
}

std::string follow_up_text(std::string_view heading, const std::vector<const analytics::ClassMember*>& members,
                           std::string (*why)(const analytics::ClassMember&)) {
  std::string text = fmt::format("\n{}: {}\n", heading, members.empty() ? "nobody" : std::to_string(members.size()));
  for (const analytics::ClassMember* member : std::views::take(members, kFindingsShown)) {
    text += wrap(fmt::format("{}: {}", member->name, why(*member)), 2);
  }
  return members.size() > kFindingsShown ? text + fmt::format("  and {} more\n", members.size() - kFindingsShown)
                                         : text;
}

StyledText describe_class(const analytics::ClassView& view, const Invocation& invocation) {
  if (view.members.empty()) {
    return fmt::format("There are no learners yet. Next: {}\n", invocation.command_line("token create --learner NAME"));
  }
  const std::string totals = view.calibrated ? class_totals_text(view)
                                             : fmt::format("{}. Chances of passing follow once you have run `{}`.",
                                                           data::count_of(view.members.size(), "learner"),
                                                           invocation.command_line("calibrate"));
  const analytics::ClassDomain* const next = view.teach_next();
  const std::string advice = next == nullptr ? "" : wrap(teach_next_text(*next));
  return wrap(totals) + advice + "\n" + class_domain_table(view.domains) + "\nQuestions most missed:\n" +
         missed_questions_text(std::span(view.missed).first(std::min(view.missed.size(), kFindingsShown))) +
         follow_up_text("At risk before their exam date", view.at_risk(), analytics::wording::why_at_risk) +
         follow_up_text("Stopped studying", view.stopped(), [](const analytics::ClassMember& member) {
           return "last answer " + last_answer_in_words(member);
         });
}

StyledText describe_class_members(const ClassListing<analytics::ClassMember>& reply, const Invocation& /*invocation*/) {
  if (reply.entries.empty()) {
    return wrap("There is nobody to list.");
  }
  return format_table({"Learner", "Group", ">Answers", "Last answer", ">Chance", "Exam date", ""},
                      table_rows(reply.entries, [](const analytics::ClassMember& one) -> std::vector<std::string> {
                        return {shorten(one.name, kClassNameWidth),
                                shorten(one.group, 20),
                                std::to_string(one.answers),
                                last_answer_in_words(one),
                                chance_or_dash(one.pass_probability()),
                                one.exam_date,
                                one.passed                          ? "passed"
                                : one.risk != analytics::Risk::none ? "at risk"
                                : one.stopped                       ? "stopped"
                                                                    : ""};
                      }));
}

StyledText describe_class_domains(const Listing<analytics::ClassDomain>& listed, const Invocation& /*invocation*/) {
  return class_domain_table(listed.results);
}

StyledText describe_most_missed(const Listing<analytics::MissedQuestion>& listed, const Invocation& /*invocation*/) {
  return "By each learner's first answer, the most missed first:\n" + missed_questions_text(listed.results);
}

StyledText describe_groups(const Listing<data::GroupSize>& listed, const Invocation& /*invocation*/) {
  if (listed.results.empty()) {
    return wrap("There are no learners yet.");
  }
  return format_table({"Group", ">Learners"},
                      table_rows(listed.results, [](const data::GroupSize& one) -> std::vector<std::string> {
                        return {one.group.empty() ? "No group" : shorten(one.group, 60), std::to_string(one.learners)};
                      }));
}

StyledText describe_set_form(const data::Assignment& set, const Invocation& invocation) {
  return wrap(fmt::format("{} is set for {}, and due on {}.{}", set.form, group_in_words(set.group), set.due_date,
                          set.late_from <= data::current_time() ? " That day has already passed." : "")) +
         fmt::format("See who has done it: {}\n",
                     invocation.command_line("assignment show " + engine::assignment_id(set)));
}

StyledText describe_withdrawn_form(const data::Assignment& set, const Invocation& /*invocation*/) {
  return wrap(fmt::format("{} is no longer set for {}. The results stay.", set.form, group_in_words(set.group)));
}

StyledText describe_assignments(const Listing<engine::AssignmentProgress>& listed, const Invocation& invocation) {
  if (listed.results.empty()) {
    return fmt::format("No form is set. Next: {}\n", invocation.command_line("assignment set FORM --due YYYY-MM-DD"));
  }
  return format_table({"Id", "Form", "For", "Due", ">Done", ">Late", ">Average"},
                      table_rows(listed.results, [](const engine::AssignmentProgress& one) -> std::vector<std::string> {
                        return {engine::assignment_id(one.assignment),
                                shorten(one.assignment.form, 30),
                                shorten(group_in_words(one.assignment.group), 20),
                                one.assignment.due_date,
                                fmt::format("{} of {}", one.done, one.learners),
                                std::to_string(one.late),
                                share_or_dash(one.mean_share)};
                      }));
}

StyledText assigned_work_table(const std::vector<engine::AssignedWork>& work) {
  if (work.empty()) {
    return wrap("There is nothing to list.");
  }
  return format_table({"Learner", "Form", "Due", "Done", ">Score", ""},
                      table_rows(work, [](const engine::AssignedWork& one) -> std::vector<std::string> {
                        return {shorten(one.name, kClassNameWidth),
                                shorten(one.assignment.form, 30),
                                one.assignment.due_date,
                                !one.sitting               ? "not started"
                                : one.sitting->finished_at ? data::format_time(*one.sitting->finished_at)
                                                           : "in progress",
                                share_or_dash(one.share()),
                                one.late ? "late" : ""};
                      }));
}

StyledText describe_assignment(const ClassListing<engine::AssignedWork>& listed, const Invocation& /*invocation*/) {
  return assigned_work_table(listed.entries);
}

StyledText describe_work_due(const Listing<engine::AssignedWork>& listed, const Invocation& /*invocation*/) {
  return assigned_work_table(listed.results);
}

}  // namespace

std::vector<Command> teaching_commands() {
  return {
      described_command<ShowClass>(describe_class, {.example = "ogive class show --group evening"}),
      described_command<ListClassMembers>(describe_class_members, {.example = "ogive class learners --only stopped"}),
      described_command<ListClassDomains>(describe_class_domains, {.example = "ogive class domains --group evening"}),
      described_command<ListMostMissed>(describe_most_missed, {.example = "ogive class missed --csv"}),
      described_command<ListGroups>(describe_groups, {.example = "ogive class groups"}),
      described_command<SetAssignment>(
          describe_set_form, {.arguments = {"FORM"},
                              .example = "ogive assignment set 'Practice exam 1' --group evening --due 2027-04-18"}),
      described_command<ListAssignments>(describe_assignments, {.example = "ogive assignment list"}),
      described_command<ShowAssignment>(describe_assignment,
                                        {.arguments = {"ID"}, .example = "ogive assignment show a1 --late"}),
      described_command<RemoveAssignment>(describe_withdrawn_form,
                                          {.arguments = {"ID"}, .example = "ogive assignment remove a1"}),
      described_command<ListAssignedWork>(describe_work_due, {.example = "ogive assignment due --learner ada"})};
}

}  // namespace ogive::tools
