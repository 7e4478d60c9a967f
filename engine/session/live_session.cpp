#include "ogive/engine/session/live_session.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/learners/responses.hpp"
#include "ogive/data/store/sessions/exposure.hpp"
#include "ogive/data/store/sessions/giving_up.hpp"
#include "ogive/data/store/sessions/sessions.hpp"
#include "ogive/data/store/sessions/unanswered.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/bank/outcomes.hpp"
#include "ogive/engine/exam/answerable.hpp"
#include "ogive/engine/exam/rules.hpp"
#include "ogive/engine/exam/shuffle.hpp"
#include "ogive/engine/readiness/readiness.hpp"
#include "ogive/engine/session/crowds.hpp"
#include "ogive/engine/session/form_sitting.hpp"
#include "ogive/engine/session/marking.hpp"
#include "ogive/engine/session/pictures.hpp"
#include "ogive/engine/session/present.hpp"
#include "ogive/engine/session/quiz.hpp"
#include "ogive/engine/session/session_event.hpp"
#include "ogive/engine/study/plan.hpp"
#include "ogive/irt/random.hpp"

namespace ogive::engine {

struct Solved {
  std::shared_ptr<const ItemPool> pool;
  std::size_t asked = 0;                                            // Before these.
  std::vector<Ask> questions;                                       // The next one, or a whole form.
  data::StopReason stop_reason = data::StopReason::pool_exhausted;  // If there is none.
  std::vector<data::ItemIndex> shadow;
};

LiveSession::LiveSession(const Exam& exam, data::Session session)
    : exam_(exam),
      session_(std::move(session)),
      pool_(exam.derived<ItemPool>(session_.calibration)),
      forecaster_(session_.rules.confidence ? exam.derived<Forecaster>(session_.calibration) : nullptr),
      allowance_(exam, session_.learner) {}

LiveSession LiveSession::start(const Exam& exam, const data::Learner& learner, const SessionOptions& options,
                               std::string_view request_key, const Solved* solved, std::string_view day) {
  data::Database& database = exam.database();
  data::Session session{
      .learner = learner,
      .calibration = exam.calibrated()->calibration.summary.number,
      .rules = options.form.empty() ? resolve_rules(options, *exam.bank()) : resolve_form_rules(exam, options),
      .started_at = exam.now()};
  session.rules.day = day;
  LiveSession live(exam, std::move(session));
  live.allowance_.check_start(live.session_);
  if ((options.only != PracticeSource::all || !options.items.empty()) &&
      fix_quiz_questions(exam, *live.pool_, learner.row, live.circumstances(), live.session_.rules) == 0) {
    throw data::Error::conflict(describe_empty_quiz(options));
  }
  if (data::SessionRules& rules = live.session_.rules; live.mode().teaches) {
    // A small topic is no fault: the session is simply as long as it can be.
    const int length = std::clamp(live.resume().questions_left(), 1, rules.max_length);
    if (length != rules.max_length) {
      live.standings().plan_of(learner.row).reset();
    }
    rules.min_length = rules.max_length = length;
  }
  live.session_.row = data::create_session(database, live.session_, request_key);
  if (options.by_learner) {
    data::mark_opened_by_learner(database, live.session_.row);
  }
  if (!live.mode().teaches && live.allowance_.counts()) {
    if (data::exposed_sessions(database, exam.row()) >= kExposureMemory) {
      data::halve_exposure(database, exam.row());
    }
    data::count_exposed_session(database, exam.row());
  }
  live.move_on(solved);
  if (live.session_.items.empty()) {
    if (live.mode().teaches && !live.withheld().items().empty()) {
      throw data::Error::conflict(
          "there is no question to practise outside your unfinished mock or exam; finish or discard it first");
    }
    if (!options.all_kinds && !live.pool_->with_parts.empty()) {
      throw data::Error::conflict("there is no choice question to ask; ask for all kinds of question");
    }
    if (!limits_practice(options)) {
      throw data::Error::conflict("there is no question to ask: all are retired or held")
          .with(data::Remedy::list_items);
    }
    throw data::Error::conflict("there is no question to practise in that domain and topic");
  }
  return live;
}

Circumstances LiveSession::circumstances_now(const Exam& exam, const data::Learner& learner,
                                             const data::SessionRules& rules) {
  return LiveSession(exam, {.learner = learner,
                            .calibration = exam.calibrated()->calibration.summary.number,
                            .rules = rules,
                            .started_at = exam.now()})
      .circumstances();
}

LiveSession LiveSession::load(const Exam& exam, std::string_view id) {
  const std::optional<data::RowId> row = session_row(id);
  std::optional<data::Session> session = row ? data::load_session(exam.database(), *exam.bank(), *row) : std::nullopt;
  if (!session) {
    throw data::Error::not_found(fmt::format(R"(exam "{}" has no session "{}")", exam.name(), id));
  }
  return {exam.as_at_session(*row), std::move(*session)};
}

SessionView LiveSession::view() const { return present_session(exam_, *pool_, session_, withheld()); }

bool LiveSession::is_overdue() const {
  const std::optional<data::Time> deadline = deadline_of(session_);
  return !session_.stop_reason && deadline && exam_.now() >= *deadline;
}

void LiveSession::finish_if_overdue() {
  if (is_overdue()) {
    finish(data::StopReason::time, *deadline_of(session_));
  }
}

void LiveSession::submit() {
  if (!session_.stop_reason) {
    finish(data::StopReason::length, exam_.now());
  }
}

void LiveSession::discard() {
  data::Database& database = exam_.database();
  if (!session_.stop_reason) {
    if (mode().has_targets) {  // An adaptive exam's answers are responses already, and now reach the forecast.
      seal_withheld(session_.items);
    }
    session_.stop_reason = data::StopReason::length;
    session_.finished_at = exam_.now();
    data::save_session_progress(database, session_);
    data::mark_discarded(database, session_.row);
    announce_end();
  } else if (*session_.stop_reason != data::StopReason::time && !data::is_discarded(database, session_)) {
    throw data::Error::conflict(
        fmt::format("session {} is finished, so it cannot be discarded", session_id(session_.row)));
  }
}

void LiveSession::skip(std::string_view item, const Solved* solved) {
  const data::Bank& bank = pool_->bank();
  const data::ItemIndex index = bank.require(item);
  if (is_answerable(bank[index])) {
    throw data::Error::conflict(
        fmt::format("question \"{}\" can be answered; only one without a text or a key can be skipped", item));
  }
  if (session_.stop_reason) {
    return;
  }
  if (mode().fixed_form) {
    move_past(position_of(item));
  } else if (session_.items.back().item == index) {  // Otherwise it has been skipped or answered already.
    data::drop_unanswerable_question(exam_.database(), session_);
    move_on(solved);
    if (session_.items.empty()) {
      finish(data::StopReason::pool_exhausted, exam_.now());
    }
  }
}

SessionView LiveSession::answer(const SessionAnswer& answer, const Solved* solved) {
  const std::size_t position = position_of(answer.item);
  const data::SessionItem before = session_.items[position];
  const data::SessionItem after = marked(before, pool_->bank(), session_.rules, answer, exam_.now());
  const bool resent = is_same_answer(before, after);
  const bool changeable = mode().fixed_form || !before.outcome.has_value();
  const bool too_late = !resent && changeable && session_.stop_reason == data::StopReason::time;
  if (!resent && !changeable) {
    throw data::Error::conflict(fmt::format(
        "question \"{}\" already has a different answer; answers can be changed only in a mock", answer.item));
  }
  if (!resent && !too_late) {
    record(position, after, solved);
  }
  if (mode().fixed_form && !session_.stop_reason && answer.advance) {
    move_past(position);
  }
  SessionView result = view();
  result.too_late = too_late;
  if (result.feedback && !too_late && result.feedback->question.position != position + 1) {
    result.feedback = with_pictures(exam_, review_question(pool_->bank(), session_, position, withheld()));
    add_crowds(exam_, pool_->bank(), session_, {&*result.feedback, 1});
  }
  return result;
}

void LiveSession::go_to(std::size_t position) {
  if (is_mock_in_time()) {
    if (position < 1 || position > session_.items.size()) {
      throw data::Error::invalid(
          fmt::format("there is no question {}: this mock has 1 to {}", position, session_.items.size()));
    }
    open_at(position - 1);
  }
}

void LiveSession::flag(std::string_view item, bool flagged) {
  if (is_mock_in_time()) {
    const std::size_t position = position_of(item);
    session_.items[position].flagged = flagged;
    data::save_session_item(exam_.database(), session_, position);
  }
}

void LiveSession::clear(std::string_view item) {
  if (is_mock_in_time()) {
    const std::size_t position = position_of(item);
    data::SessionItem& asked = session_.items[position];
    asked.outcome.reset();
    asked.answer = {};
    asked.typed.clear();
    asked.seconds.reset();
    asked.answered_at.reset();
    data::save_session_item(exam_.database(), session_, position);
  }
}

bool LiveSession::is_mock_in_time() const {
  if (!mode().fixed_form) {
    throw data::Error::conflict("only a mock lets you move between questions, flag them and clear answers");
  }
  if (session_.stop_reason && session_.stop_reason != data::StopReason::time) {
    throw data::Error::conflict(
        fmt::format("mock {} has been {}", session_id(session_.row),
                    data::is_discarded(exam_.database(), session_) ? "discarded" : "submitted"));
  }
  return !session_.stop_reason;
}

std::size_t LiveSession::position_of(std::string_view item) const {
  const data::Bank& bank = pool_->bank();
  const auto found =
      std::ranges::find_if(session_.items, [&](const data::SessionItem& asked) { return bank[asked.item].id == item; });
  if (found == session_.items.end()) {
    const bool waiting = !mode().fixed_form && !session_.stop_reason;
    throw data::Error::invalid(fmt::format(
        "question \"{}\" was not asked in session {}{}", item, session_id(session_.row),
        waiting ? fmt::format(", which is waiting for an answer to \"{}\"", bank[session_.items.back().item].id) : ""));
  }
  return static_cast<std::size_t>(found - session_.items.begin());
}

bool LiveSession::is_alone() const {
  return is_alone_ ? *is_alone_ : is_alone_.emplace(!data::has_open_or_newer_session(exam_.database(), session_));
}

const WithheldKeys& LiveSession::withheld() const {
  if (withheld_) {
    return *withheld_;
  }
  return is_alone() ? withheld_.emplace(pool_->bank())
                    : withheld_.emplace(exam_, pool_->bank(), session_.learner.row, session_.row);
}

const StandingCache& LiveSession::standings() const {
  if (!standings_) {
    standings_ = exam_.derived<StandingCache>(session_.calibration);
  }
  return *standings_;
}

Circumstances LiveSession::circumstances() const {
  data::Database& database = exam_.database();
  const data::Bank& bank = pool_->bank();
  const data::RowId learner = session_.learner.row;
  Circumstances result{.learner = static_cast<std::uint64_t>(learner)};
  if (!is_alone()) {
    result.open_mocks = data::load_mock_questions(database, bank, learner, data::Mocks::open)[learner];
  }
  if (std::vector<data::ItemIndex> open = mode().teaches ? withheld().items() : withheld().items_in_play();
      !open.empty() && !data::predates_withholding(database, session_.row)) {
    (mode().teaches ? result.unavailable : result.last_resort) = std::move(open);
  }
  if (!standing_) {
    standing_ = standings().before(exam_, bank, session_, result.open_mocks.size() + result.unavailable.size());
  }
  result.standing = standing_;
  if (const auto& unanswerable = pool_->unanswerable; !unanswerable.empty()) {
    // A caller that asks for all kinds puts the questions on a screen. A blueprint's constraints may need them even so.
    const bool skips = data::skips_unanswerable(database, session_.row);
    if (skips || (session_.rules.all_kinds && pool_->has_answerable)) {
      auto& avoided = !skips && needs_solver(*pool_, session_.rules) ? result.last_resort : result.unavailable;
      avoided.insert(avoided.end(), unanswerable.begin(), unanswerable.end());
    }
  }
  const std::vector<data::ItemIndex> closed = allowance_.closed_questions(bank, session_);
  result.unavailable.insert(result.unavailable.end(), closed.begin(), closed.end());
  result.final_week = !session_.rules.day.empty() &&
                      is_final_week(data::load_study_plan(database, learner), parse_date(session_.rules.day));
  if (session_.rules.confidence) {
    result.chance_of_passing = std::bind_front(&Forecaster::pass_probability_after, forecaster_);
  }
  if (!mode().teaches) {
    result.exposure = {.sessions = data::exposed_sessions(database, exam_.row()),
                       .count = [&](data::ItemIndex item) { return data::item_exposure(database, bank.row_of(item)); }};
  }
  if (needs_solver(*pool_, session_.rules)) {
    result.shadow_test = session_.shadow;
    result.exposure.count = [counts = data::item_exposures(database, bank)](data::ItemIndex item) {
      return counts[item];
    };
  }
  return result;
}

Assembler LiveSession::resume() const {
  Circumstances now = circumstances();
  if (mode().teaches) {
    now.plan = &standings().plan_of(session_.learner.row);
  }
  Assembler assembler = assembler_for(*pool_, session_.rules, now);
  for (const data::SessionItem& asked : session_.items) {
    const Ask question{.item = asked.item, .pilot = asked.pilot};
    assembler.ask(question);
    assembler.mark(question, whole_answer(pool_->bank(), as_response(session_, asked)));
  }
  return assembler;
}

void LiveSession::add_question(Ask question) {
  const data::Bank& bank = pool_->bank();
  data::SessionItem& asked = session_.items.emplace_back(data::SessionItem{
      .item = question.item, .pilot = question.pilot, .shown = !mode().fixed_form || session_.items.empty()});
  if (session_.rules.shuffle_options) {
    asked.option_order = shuffled_order(bank[question.item], irt::Random(~session_.rules.seed, question.item)());
  }
  data::add_last_session_item(exam_.database(), bank, session_);
  if (!mode().teaches && allowance_.counts()) {
    data::count_item_exposure(exam_.database(), bank.row_of(question.item));
  }
}

Solved LiveSession::choose(const Solved* solved) const {
  if (solved != nullptr && solved->pool == pool_ && solved->asked == session_.items.size()) {
    return *solved;
  }
  if (!session_.rules.form.empty()) {
    const data::Form form = data::require_form(exam_.database(), pool_->bank(), session_.rules.form);
    return {.questions = data::vector_of(form.active_items(pool_->bank()),
                                         [](data::ItemIndex item) { return Ask{.item = item}; })};
  }
  const bool shadowed = needs_solver(*pool_, session_.rules);
  const auto assemble = [assembler = std::make_shared<Assembler>(resume()), whole_form = mode().fixed_form, shadowed,
                         state = Solved{.pool = pool_, .asked = session_.items.size()}] {
    Solved chosen = state;
    if (whole_form) {
      chosen.questions = assembler->ask_all();
    } else if (const Step step = assembler->next(); std::holds_alternative<Ask>(step)) {
      chosen.questions = {std::get<Ask>(step)};
    } else {
      chosen.stop_reason = std::get<data::StopReason>(step);
    }
    chosen.shadow = shadowed ? assembler->shadow_test() : chosen.shadow;
    return chosen;
  };
  if (shadowed) {
    throw NeedsSolver([assemble] { return std::make_shared<const Solved>(assemble()); },
                      session_.items.empty() && !pool_->real_exam().has_example(session_.rules.all_kinds));
  }
  return assemble();
}

void LiveSession::move_on(const Solved* solved) {
  Solved chosen = choose(solved);
  if (!allowance_.spend(pool_->bank(), session_, data::vector_of(chosen.questions, &Ask::item))) {
    chosen.questions.clear();
  }
  for (const Ask question : chosen.questions) {
    add_question(question);
  }
  if (chosen.shadow != session_.shadow) {
    session_.shadow = chosen.shadow;
    data::save_shadow_test(exam_.database(), session_);
  }
  if (chosen.questions.empty() && !session_.items.empty()) {
    finish(chosen.stop_reason, exam_.now());
  }
}

void LiveSession::record(std::size_t position, const data::SessionItem& answered, const Solved* solved) {
  if (session_.stop_reason) {
    throw data::Error::conflict(
        fmt::format("session {} is finished and takes no more answers", session_id(session_.row)));
  }
  session_.items[position] = answered;
  session_.items[position].shown = true;
  data::save_session_item(exam_.database(), session_, position);
  if (!mode().fixed_form) {
    const data::Response response = as_response(session_, answered);
    data::ResponseWriter(exam_.database(), *exam_.as_today().bank()).append(session_.learner.row, {&response, 1});
    if (!is_alone()) {
      data::note_answer_after_keys(exam_.database(), pool_->bank(), session_, answered);
    }
    if (mode().teaches) {
      seal_withheld({&answered, 1});
    }
    move_on(solved);
  }
}

void LiveSession::move_past(std::size_t position) {
  for (std::size_t ahead = 1; ahead < session_.items.size(); ++ahead) {
    if (const std::size_t next = (position + ahead) % session_.items.size(); !session_.items[next].outcome) {
      position = next;
      break;
    }
  }
  open_at(position);
}

void LiveSession::open_at(std::size_t position) {
  session_.cursor = position;
  data::save_session_progress(exam_.database(), session_);
  if (!std::exchange(session_.items[position].shown, true)) {
    data::save_session_item(exam_.database(), session_, position);
  }
}

void LiveSession::seal_withheld(std::span<const data::SessionItem> questions) {
  bool sealed = false;
  for (const data::SessionItem& asked : questions) {
    if (asked.outcome.has_value() && withheld().withholds(asked.item)) {
      data::seal_answer(exam_.database(), pool_->bank(), session_, asked.item);
      sealed = true;
    }
  }
  if (sealed) {
    withheld_.reset();
  }
}

void LiveSession::finish(data::StopReason reason, data::Time time) {
  if (!mode().teaches) {
    seal_withheld(session_.items);
  }
  if (mode().fixed_form) {
    std::vector<data::Response> responses;
    int scored = 0;
    for (const data::SessionItem& asked : session_.items) {
      scored += asked.pilot ? 0 : 1;
      if (asked.outcome.has_value()) {
        responses.push_back(as_response(session_, asked));
      }
    }
    data::ResponseWriter(exam_.database(), *exam_.as_today().bank()).append(session_.learner.row, responses);
    if (reason == data::StopReason::length && scored < session_.rules.max_length) {
      reason = data::StopReason::pool_exhausted;
    }
  }
  session_.stop_reason = reason;
  session_.finished_at = time;
  data::save_session_progress(exam_.database(), session_);
  announce_end();
  standings().forget(session_.learner.row);
  if (allowance_.counts()) {
    record_readiness(exam_.as_today(), session_.learner.name, session_.calibration);
  }
}

void LiveSession::announce_end() const {
  tell_feed_of_end(exam_, session_.learner.row, summarise_session(exam_, pool_->bank(), session_, withheld()));
}

}  // namespace ogive::engine
