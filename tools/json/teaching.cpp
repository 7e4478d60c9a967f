#include "ogive/tools/json/teaching.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "ogive/engine/teaching/members.hpp"

namespace ogive::tools {

Json cohort_domain_json(const analytics::CohortDomain& pooled) {
  return {{"domain", or_null(pooled.domain.name)},
          {"weight", pooled.domain.weight},
          {"learners", pooled.scores.size()},
          {"answers", pooled.answers},
          {"share_right", or_null(pooled.share_right())},
          {"expected_score", or_null(pooled.expected_score())}};
}

Json class_domain_json(const analytics::ClassDomain& domain) {
  Json json = cohort_domain_json(domain);
  json.erase("learners");  // They are counted only under a calibration.
  json["teach_next"] = domain.teach_next;
  return json;
}

Json class_member_json(const analytics::ClassMember& member) {
  constexpr std::array kRisks{"", "low_chance", "stopped", "too_few_answers"};
  const analytics::Forecast forecast = member.readiness ? member.readiness->forecast : analytics::Forecast();
  const auto if_judged = [&](double value) { return member.pass_probability() ? Json(value) : Json(nullptr); };
  const bool at_risk = member.risk != analytics::Risk::none;
  return {{"learner", member.learner},
          {"name", member.name},
          {"group", or_null(member.group)},
          {"answers", member.answers},
          {"last_answered_at", time_or_null(member.last_answered_at)},
          {"idle_days", or_null(member.idle_days)},
          {"stopped", member.stopped},
          {"verdict", analytics::name_of(forecast.verdict)},
          {"pass_probability", if_judged(forecast.pass_probability)},
          {"expected_score", if_judged(forecast.score.value)},
          {"score_low", if_judged(forecast.score.low)},
          {"score_high", if_judged(forecast.score.high)},
          {"scaled_score", or_null(member.scaled_score())},
          {"exam_date", or_null(member.exam_date)},
          {"days_left", or_null(member.days_left)},
          {"pass_probability_on_date", or_null(member.chance_on_date)},
          {"risk", or_null(std::string(kRisks.at(static_cast<std::size_t>(member.risk))))},
          {"risk_text", at_risk ? Json(analytics::wording::why_at_risk(member)) : Json(nullptr)},
          {"passed", member.passed}};
}

Json missed_question_json(const analytics::MissedQuestion& question) {
  return {{"item", question.item},
          {"text", or_null(question.text)},
          {"domain", or_null(question.domain)},
          {"held", question.held},
          {"answers", question.answers},
          {"missed", question.missed},
          {"share_missed", static_cast<double>(question.missed) / static_cast<double>(question.answers)},
          {"key", or_null(question.key)},
          {"key_text", or_null(question.key_text)},
          {"wrong_answer", or_null(question.wrong_answer)},
          {"wrong_answer_text", or_null(question.wrong_text)},
          {"wrong_answer_count", question.wrong_count}};
}

Json class_view_json(const analytics::ClassView& view) {
  using enum engine::MemberFilter;
  const auto counted = [&](engine::MemberFilter filter) {
    return std::ranges::count_if(view.members, [&](const auto& member) { return engine::fits_filter(member, filter); });
  };
  const auto first_of = [](const std::vector<const analytics::ClassMember*>& members) {
    return json_array(std::views::take(members, kFindingsShown),
                      [](const analytics::ClassMember* member) { return class_member_json(*member); });
  };
  const analytics::ClassDomain* const next = view.teach_next();
  return {
      {"learners", view.members.size()},
      {"calibrated", view.calibrated},
      {"stopped_after_days", view.stopped_after_days},
      {"totals",
       {{"ready", counted(ready)},
        {"borderline", counted(borderline)},
        {"not_yet", counted(not_yet)},
        {"too_early", counted(too_early)},
        {"not_started", counted(not_started)},
        {"stopped", counted(stopped)},
        {"at_risk", counted(at_risk)},
        {"with_exam_date",
         std::ranges::count_if(view.members, [](const auto& member) { return member.days_left.value_or(-1) >= 0; })},
        {"missed_questions", view.missed.size()}}},
      {"teach_next", next == nullptr ? Json(nullptr) : Json(next->domain.name)},
      {"teach_next_text", next == nullptr ? Json(nullptr) : Json(analytics::wording::why_teach(*next))},
      {"domains", json_array(view.domains, class_domain_json)},
      {"most_missed", json_array(std::views::take(view.missed, kFindingsShown), missed_question_json)},
      {"at_risk", first_of(view.at_risk())},
      {"stopped", first_of(view.stopped())}};
}

Json assignment_json(const data::Assignment& assignment) {
  return {{"assignment", engine::assignment_id(assignment)},
          {"form", assignment.form},
          {"group", or_null(assignment.group)},
          {"due", assignment.due_date},
          {"late_from", data::format_time(assignment.late_from)},
          {"set_at", data::format_time(assignment.set_at)}};
}

Json assignment_progress_json(const engine::AssignmentProgress& progress) {
  Json json = assignment_json(progress.assignment);
  json.update({{"overdue", progress.overdue},
               {"learners", progress.learners},
               {"done", progress.done},
               {"late", progress.late},
               {"mean_share", or_null(progress.mean_share)}});
  return json;
}

Json assigned_work_json(const engine::AssignedWork& work) {
  const engine::SessionSummary sitting = work.sitting.value_or(engine::SessionSummary());
  const engine::SessionScore score = sitting.score.value_or(engine::SessionScore());
  const auto if_scored = [&](double value) { return work.share() ? Json(value) : Json(nullptr); };
  return {{"learner", work.learner.name},
          {"name", work.name},
          {"group", or_null(work.learner.group)},
          {"form", work.assignment.form},
          {"due", work.assignment.due_date},
          {"status", work.done()    ? "done"
                     : work.sitting ? "in_progress"
                                    : "not_started"},
          {"late", work.late},
          {"finished_at", time_or_null(sitting.finished_at)},
          {"points", if_scored(score.points)},
          {"max_points", if_scored(score.max_points)},
          {"share", or_null(work.share())},
          {"passed", or_null(score.passed)},
          {"session", or_null(sitting.id)}};
}

}  // namespace ogive::tools
