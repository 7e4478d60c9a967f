#include "ogive/engine/exam/modes.hpp"

#include <algorithm>
#include <array>

#include "ogive/engine/exam/form.hpp"
#include "ogive/engine/exam/kept_back.hpp"
#include "ogive/engine/exam/selection/rules.hpp"

namespace ogive::engine {

namespace {

using data::SessionRules;

Constraints common_constraints(const ItemPool& pool, const SessionRules& rules, const Circumstances& circumstances) {
  Constraints constraints{.stopping = {.min_length = rules.min_length,
                                       .max_length = rules.max_length,
                                       .precision = rules.precision,
                                       .confidence = rules.confidence,
                                       .chance_of_passing = circumstances.chance_of_passing},
                          .pilots = rules.pilots,
                          .barred = circumstances.unavailable};
  if (!rules.all_kinds) {
    constraints.barred.insert(constraints.barred.end(), pool.with_parts.begin(), pool.with_parts.end());
  }
  // Of an open mock's questions, those that it has not shown yet are the fresher.
  constexpr std::uint32_t kMeeting = 2;
  constraints.wear.resize(pool.items.size());
  std::ranges::transform(circumstances.standing->meetings, constraints.wear.begin(),
                         [](std::uint32_t meetings) { return kMeeting * meetings; });
  for (const data::MockQuestion& question : circumstances.open_mocks) {
    std::uint32_t& wear = constraints.wear[question.item];
    wear = question.shown ? wear + kMeeting : wear | 1U;
  }
  if (!circumstances.last_resort.empty()) {
    const std::uint32_t beyond_all = std::ranges::max(constraints.wear) + 1;
    for (const data::ItemIndex item : circumstances.last_resort) {
      constraints.wear[item] += beyond_all;
    }
  }
  return constraints;
}

Constraints exam_constraints(const ItemPool& pool, const SessionRules& rules, const Circumstances& circumstances) {
  Constraints constraints = common_constraints(pool, rules, circumstances);
  constraints.shares = pool.shares();
  constraints.shares_bind = !pool.bank().blueprint.domains.empty();
  constraints.exposure = circumstances.exposure;
  constraints.max_exposure = rules.max_exposure;
  if (needs_solver(pool, rules)) {
    constraints.shadowing = {.planned = circumstances.shadow_test, .all_kinds = rules.all_kinds};
  }
  return constraints;
}

PracticePlan plan_practice(const ItemPool& pool, const SessionRules& rules, const Circumstances& circumstances) {
  const Standing& standing = *circumstances.standing;
  PracticePlan plan{.final_week = circumstances.final_week, .shares = practice_shares(pool, rules, standing)};
  std::size_t in_reach = 0;
  for (data::ItemIndex item = 0; item < pool.items.size(); ++item) {
    if (!in_focus(pool.bank()[item], rules)) {
      plan.barred.push_back(item);
    } else if (!pool.bank()[item].is_retired() && (rules.all_kinds || pool.bank()[item].parts.empty())) {
      ++in_reach;
    }
  }
  // A topic is never kept back whole. A list of items is no topic, or it could fetch the kept ones one by one.
  std::vector<data::ItemIndex> kept = kept_back_from(pool, circumstances.learner, standing);
  std::erase_if(kept, [&](data::ItemIndex item) { return !in_focus(pool.bank()[item], rules); });
  if (circumstances.final_week) {
    kept.clear();
  }
  if (!rules.day.empty()) {
    plan.opening_reviews = opening_reviews(pool, standing, kept, rules.max_length);
  }
  if (kept.size() < in_reach) {
    plan.barred.insert(plan.barred.end(), kept.begin(), kept.end());
  }
  return plan;
}

Constraints practice_constraints(const ItemPool& pool, const SessionRules& rules, const Circumstances& circumstances) {
  std::optional<PracticePlan> own;
  std::optional<PracticePlan>& kept = circumstances.plan != nullptr ? *circumstances.plan : own;
  const PracticePlan& plan = kept && kept->final_week == circumstances.final_week
                                 ? *kept
                                 : kept.emplace(plan_practice(pool, rules, circumstances));
  Constraints constraints = common_constraints(pool, rules, circumstances);
  constraints.shares = plan.shares;
  constraints.allows_held = true;
  constraints.reviews = circumstances.standing->reviews;
  constraints.opening_reviews = plan.opening_reviews;
  constraints.barred.insert(constraints.barred.end(), plan.barred.begin(), plan.barred.end());
  keep_to_quiz(pool, rules, *circumstances.standing, constraints);
  // Feedback would give away a key of an open mock.
  for (const data::MockQuestion& question : circumstances.open_mocks) {
    constraints.barred.push_back(question.item);
  }
  return constraints;
}

Objective measuring(const ItemPool& pool, const SessionRules& rules, const Circumstances& circumstances) {
  constexpr double kRoomToSurprise = 0.5;  // So that the session's own answers soon take over.
  const data::SelectionRule rule = selection_rule_named(rules.select);
  std::optional<irt::Normal> prior = circumstances.standing->ability;
  if (prior) {
    prior->sd = std::max(prior->sd, kRoomToSurprise * pool.curves.population().sd);
  }
  return {.merit = [rule](const Progress& progress) { return merit_by_rule(rule, progress.ability, progress.seed); },
          .saves_scarce_items = rule == data::SelectionRule::automatic,
          .prior = prior,
          .seeks_information = rule != data::SelectionRule::random};
}

Objective imitating(const ItemPool& pool, const SessionRules& rules, const Circumstances& /*circumstances*/) {
  return typical_form(pool, rules.max_length);
}

Objective teaching(const ItemPool& pool, const SessionRules& rules, const Circumstances& circumstances) {
  Objective objective = within_reach(circumstances.standing);
  if (selection_rule_named(rules.select) != data::SelectionRule::automatic) {
    Objective measure = measuring(pool, rules, circumstances);
    objective.merit = std::move(measure.merit);
    objective.seeks_information = measure.seeks_information;
  }
  return objective;
}

// In the order of data::SessionMode: adaptive, mock, practice.
constexpr std::array kModes{
    Mode{.has_targets = true, .constraints = exam_constraints, .objective = measuring},
    Mode{.fixed_form = true, .constraints = exam_constraints, .objective = imitating},
    Mode{.teaches = true, .usual_length = 10, .constraints = practice_constraints, .objective = teaching},
};

}  // namespace

const Mode& mode_of(data::SessionMode mode) { return kModes.at(static_cast<std::size_t>(mode)); }

Assembler assembler_for(const ItemPool& pool, const SessionRules& rules, const Circumstances& circumstances) {
  const Mode& mode = mode_of(rules.mode);
  return {pool, mode.constraints(pool, rules, circumstances), mode.objective(pool, rules, circumstances), rules.seed};
}

std::vector<data::ItemIndex> suggest_practice(const ItemPool& pool, const Circumstances& circumstances, int count) {
  Constraints constraints =
      practice_constraints(pool, {.min_length = count, .max_length = count, .all_kinds = true}, circumstances);
  constraints.reviews.clear();
  constraints.allows_held = false;
  const std::vector<bool>& last_right = circumstances.standing->last_right;
  for (data::ItemIndex item = 0; item < pool.items.size(); ++item) {
    if ((!last_right.empty() && last_right[item]) || pool.domains[pool.items[item].domain].share == 0.0) {
      constraints.barred.push_back(item);
    }
  }
  std::vector<data::ItemIndex> items;
  for (const Ask question :
       Assembler(pool, std::move(constraints), within_reach(circumstances.standing), 0).ask_all()) {
    items.push_back(question.item);
  }
  return items;
}

}  // namespace ogive::engine
