#include "ogive/engine/exam/modes.hpp"

#include <array>

#include "ogive/engine/exam/form.hpp"
#include "ogive/engine/exam/selection/rules.hpp"

namespace ogive::engine {

namespace {

using data::SessionRules;

Constraints common_constraints(const SessionRules& rules, const Circumstances& circumstances) {
  Constraints constraints{.stopping = {.min_length = rules.min_length,
                                       .max_length = rules.max_length,
                                       .precision = rules.precision,
                                       .confidence = rules.confidence,
                                       .chance_of_passing = circumstances.chance_of_passing},
                          .pilots = rules.pilots,
                          .barred = circumstances.unavailable};
  const History& history = circumstances.history;
  constraints.seen.reserve(history.attempts.size() + history.mock_questions.size());
  for (const Attempt& attempt : history.attempts) {
    constraints.seen.push_back(attempt.item);
  }
  for (const data::MockQuestion& question : history.mock_questions) {
    constraints.seen.push_back(question.item);
  }
  return constraints;
}

Constraints exam_constraints(const ItemPool& pool, const SessionRules& rules, const Circumstances& circumstances) {
  Constraints constraints = common_constraints(rules, circumstances);
  constraints.shares = pool.shares();
  constraints.shares_bind = !pool.bank().blueprint.domains.empty();
  constraints.exposure = circumstances.exposure;
  constraints.max_exposure = rules.max_exposure;
  return constraints;
}

Constraints practice_constraints(const ItemPool& pool, const SessionRules& rules, const Circumstances& circumstances) {
  const History& history = circumstances.history;
  Constraints constraints = common_constraints(rules, circumstances);
  constraints.shares = practice_shares(pool, rules, history.attempts);
  constraints.allows_held = true;
  constraints.reviews = due_for_review(pool.bank(), history.attempts, circumstances.started_at);
  for (data::ItemIndex item = 0; item < pool.items.size(); ++item) {
    if (!in_focus(pool.bank()[item], rules)) {
      constraints.barred.push_back(item);
    }
  }
  // Feedback would give away a key of an open mock.
  for (const data::MockQuestion& question : history.mock_questions) {
    if (!question.key_shown_at) {
      constraints.barred.push_back(question.item);
    }
  }
  return constraints;
}

Objective measuring(const ItemPool& /*pool*/, const SessionRules& rules, const Circumstances& /*circumstances*/) {
  const data::SelectionRule rule = selection_rule_named(rules.select);
  return {.merit = [rule](const Progress& progress) { return merit_by_rule(rule, progress.ability, progress.seed); },
          .saves_scarce_items = rule == data::SelectionRule::automatic};
}

Objective imitating(const ItemPool& pool, const SessionRules& rules, const Circumstances& /*circumstances*/) {
  return typical_form(pool, rules.max_length);
}

Objective teaching(const ItemPool& pool, const SessionRules& rules, const Circumstances& circumstances) {
  Objective objective = within_reach(circumstances.standing);
  if (selection_rule_named(rules.select) != data::SelectionRule::automatic) {
    objective.merit = measuring(pool, rules, circumstances).merit;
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
  Constraints constraints = practice_constraints(pool, {.min_length = count, .max_length = count}, circumstances);
  constraints.reviews.clear();
  constraints.allows_held = false;
  std::vector<bool> last_right(pool.items.size());
  for (const Attempt& attempt : circumstances.history.attempts) {
    last_right[attempt.item] = attempt.is_right();
  }
  for (data::ItemIndex item = 0; item < last_right.size(); ++item) {
    if (last_right[item] || pool.domains[pool.items[item].domain].share == 0.0) {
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
