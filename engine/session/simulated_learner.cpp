#include "ogive/engine/session/simulated_learner.hpp"

#include "ogive/data/store/database.hpp"
#include "ogive/engine/exam/shuffle.hpp"
#include "ogive/engine/session/live_session.hpp"
#include "ogive/irt/item_model.hpp"
#include "ogive/irt/models/forms.hpp"
#include "ogive/irt/random.hpp"

namespace ogive::engine {
namespace {

SessionAnswer simulated_answer(const LiveSession& live, const Question& question, double ability, irt::Random& random) {
  const data::SessionItem& asked = live.stored().items[question.position - 1];
  const data::Item& item = live.pool().bank()[asked.item];
  const irt::ItemPosterior& curves = live.pool().curves.items()[asked.item];
  const std::size_t outcome = irt::draw_outcome(curves, ability, random);
  const auto score = static_cast<int>(irt::score_of_outcome(outcome, static_cast<std::size_t>(question.max_score)));
  if (item.is_bare()) {
    return {.item = item.id, .score = score};
  }
  const bool right = outcome == 1;
  const data::Choice key = OptionOrder(item, asked.option_order).as_shown(item.key);
  data::Choice choice = key;
  while (!right && choice == key && item.options.size() > 1) {
    choice = data::Choice::of(random.below(item.options.size()));
  }
  return {.item = item.id, .letters = choice.letters()};
}

}  // namespace

SessionView sit_simulated_session(const Exam& exam, std::string_view session, double ability, std::uint64_t seed) {
  data::Transaction transaction(exam.database(), data::Transaction::write);
  irt::Random random(seed);
  SessionView view = show_session(exam, session);
  while (view.question && view.answered < view.max_length) {
    view = answer_question(exam, session,
                           simulated_answer(LiveSession::load(exam, session), *view.question, ability, random));
  }
  view = submit_session(exam, session);
  transaction.commit();
  return view;
}

}  // namespace ogive::engine
