#include "ogive/engine/session/present.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "ogive/analytics/readiness/scaled_score.hpp"
#include "ogive/analytics/readiness/score_distribution.hpp"
#include "ogive/data/banks/checks/leftovers.hpp"
#include "ogive/data/catalogue/as_asked.hpp"
#include "ogive/data/markup/show_text.hpp"
#include "ogive/data/markup/writing/notations.hpp"
#include "ogive/data/records/marking.hpp"
#include "ogive/data/records/typed_answer.hpp"
#include "ogive/data/store/sessions/giving_up.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/bank/outcomes.hpp"
#include "ogive/engine/exam/answerable.hpp"
#include "ogive/engine/exam/equating.hpp"
#include "ogive/engine/exam/modes.hpp"
#include "ogive/engine/exam/session_estimate.hpp"
#include "ogive/engine/exam/shuffle.hpp"
#include "ogive/engine/learners/guest_allowance.hpp"
#include "ogive/engine/readiness/disclosed.hpp"
#include "ogive/engine/session/crowds.hpp"
#include "ogive/engine/session/part_answers.hpp"
#include "ogive/engine/session/pictures.hpp"
#include "ogive/engine/session/quiz.hpp"

namespace ogive::engine {
namespace {

std::string source_in(data::TextFormat format, const data::Text& text) {
  if (text.format == format) {
    return text.source;
  }
  return format == data::TextFormat::plain
             ? data::readable(text)
             : data::markup::write_markdown(data::markup::blocks_of(data::read_text(text)));
}

/// For a caller that knows only a question's text and options. The stem and its format stay as they are.
void move_passage_into_text(Question& question) {
  if (!question.passage || question.passage->text.empty() || question.text.empty()) {
    return;
  }
  std::vector<std::string> paragraphs{source_in(question.text_format, {question.passage->title}),
                                      source_in(question.text_format, std::exchange(question.passage->text, {})),
                                      question.text};
  std::erase(paragraphs, "");
  question.text = data::join(paragraphs, "\n\n");
}

Question present_question(const data::Bank& bank, const data::Session& session, std::size_t position) {
  const data::SessionItem& asked = session.items[position];
  const data::Item& item = data::item_asked(bank, asked);
  const OptionOrder order(item, asked.option_order);
  Question question{.position = position + 1,
                    .id = item.id,
                    .text = item.text.source,
                    .domain = item.domain,
                    .choose = std::max<std::size_t>(1, item.key.size()),
                    .text_format = item.text.format,
                    .kind = item.kind,
                    .parts = present_parts(item, session.rules),
                    .max_score = data::max_score_as_asked(bank, asked),
                    .passage = bank.passage_of(asked.item),
                    .answerable = is_answerable(item)};
  if (!session.rules.all_kinds) {
    move_passage_into_text(question);
  }
  for (std::size_t shown = 0; shown < item.options.size(); ++shown) {
    const data::Text& text = item.options[order.in_bank(shown)].text;
    question.options.push_back(text.source);
    question.option_formats.push_back(text.format);
  }
  return question;
}

std::vector<SheetEntry> present_sheet(const data::Bank& bank, const data::Session& session,
                                      const WithheldKeys& withheld) {
  std::vector<SheetEntry> sheet;
  sheet.reserve(session.items.size());
  for (const data::SessionItem& asked : session.items) {
    sheet.push_back({.position = sheet.size() + 1,
                     .item = bank[asked.item].id,
                     .answered = asked.outcome.has_value(),
                     .answer = OptionOrder(data::item_asked(bank, asked), asked.option_order).as_shown(asked.answer),
                     .flagged = asked.flagged});
    if (bank.passages.contains(bank[asked.item].passage)) {
      sheet.back().passage = bank[asked.item].passage;
    }
    if (withheld.withholds(asked.item)) {  // Beside a good score, the answers are the keys.
      sheet.back().answer = {};
    } else if (!asked.typed.empty()) {
      sheet.back().parts = data::vector_of(review_parts(data::item_asked(bank, asked), session.rules, asked.typed),
                                           &ReviewedPart::answer);
    }
  }
  return sheet;
}

/// Under today's key.
int score_today(const data::Bank& bank, const data::Session& session, const data::SessionItem& asked) {
  const data::Response response = as_response(session, asked);
  return data::score_of(asked.superseded ? response.outcome : bank.outcome_today(response),
                        data::max_score_as_asked(bank, asked));
}

SessionScore score_session(const Exam& exam, const data::Bank& bank, const data::Session& session,
                           const WithheldKeys& withheld) {
  const bool mock = mode_of(session.rules.mode).fixed_form;
  // A mock that a learner sat on screen cannot hold against them what it could not put to them.
  const bool on_screen =
      session.rules.all_kinds && std::ranges::any_of(session.items, [&](const data::SessionItem& asked) {
        return is_answerable(bank[asked.item]);
      });
  SessionScore score;
  std::vector<data::ItemIndex> counted;
  for (const data::SessionItem& asked : session.items) {
    if (!asked.pilot && withheld.seals(session.row, asked.item)) {
      ++score.withheld;
    } else if (!asked.pilot &&
               (asked.outcome.has_value() || (mock && (!on_screen || is_answerable(bank[asked.item]))))) {
      counted.push_back(asked.item);
      ++score.questions;
      const int earned = score_today(bank, session, asked);
      const int top = data::max_score_as_asked(bank, asked);
      const double points = data::item_asked(bank, asked).points.value_or(top);
      score.right += earned == top ? 1 : 0;
      score.points += points * earned / top;
      score.max_points += points;
    }
  }
  if (score.withheld > 0) {
    return score;
  }
  if (!session.rules.form.empty() && score.max_points > 0.0) {
    score.equated_share =
        equated_share(*exam.derived<ItemPool>(session.calibration), counted, score.points / score.max_points);
  }
  if (mock) {
    score.pass_mark = analytics::middle_mark(analytics::pass_rule_of(bank.blueprint));
    score.passed = score.equated_share ? analytics::is_pass(bank.blueprint, *score.equated_share, 1.0)
                                       : analytics::is_pass(bank.blueprint, score.points, score.max_points);
  }
  return score;
}

/// For a score that is judged against the pass mark.
void add_scaled_score(const data::Blueprint& blueprint, SessionScore& score) {
  if (blueprint.scale && score.passed.has_value() && score.max_points > 0.0) {
    score.scale = blueprint.scale;
    score.scaled_score = analytics::scaled_score(*blueprint.scale, analytics::pass_rule_of(blueprint),
                                                 score.equated_share.value_or(score.points),
                                                 score.equated_share ? 1.0 : score.max_points);
  }
}

irt::AbilityEstimate session_ability(const ItemPool& pool, const data::Session& session, const WithheldKeys& withheld) {
  irt::Posterior ability(pool.curves);
  for (const data::SessionItem& asked : session.items) {
    if (!asked.pilot && asked.outcome.has_value() && !withheld.seals(session.row, asked.item)) {
      ability.update(whole_answer(pool.bank(), as_response(session, asked)));
    }
  }
  return session_estimate(pool, ability);
}

/// Explanations are written for the bank's order of options.
std::string note_on_shuffled_letters(const data::Item& item, const OptionOrder& order) {
  const auto cites_letters = [&](std::string_view text) { return cites_option_letters(text, item.options.size()); };
  if (!order.is_shuffled() ||
      !(cites_letters(item.explanation.source) || cites_letters(item.trap.source) ||
        std::ranges::any_of(item.options, cites_letters,
                            [](const data::Option& each) -> const std::string& { return each.explanation.source; }))) {
    return {};
  }
  std::vector<std::string> moves;
  moves.reserve(item.options.size());
  for (std::size_t option = 0; option < item.options.size(); ++option) {
    moves.push_back(
        fmt::format("{} is your {}", data::option_label(option), order.as_shown(data::Choice::of(option)).letters()));
  }
  return fmt::format("{}The options were shuffled. In the explanations, {}.", item.explanation.empty() ? "" : "\n\n",
                     data::join(moves, ", "));
}

ReviewedQuestion withheld_question(const data::Bank& bank, const data::Session& session, std::size_t position,
                                   data::RowId open_exam) {
  const data::SessionItem& asked = session.items[position];
  const data::Item& item = data::item_asked(bank, asked);
  ReviewedQuestion reviewed{
      .question = present_question(bank, session, position),
      .answered = asked.outcome.has_value(),
      .topics = item.topics,
      .pilot = asked.pilot,
      .flagged = asked.flagged,
      .withheld = fmt::format("This question, or one like it, is in your unfinished exam ({}). Its "
                              "answer is shown once you finish or discard that.",
                              session_id(open_exam))};
  reviewed.option_explanations.resize(item.options.size());
  reviewed.option_explanation_formats.resize(item.options.size(), data::TextFormat::plain);
  reviewed.parts = data::vector_of(
      item.parts, [](const data::Part& part) { return ReviewedPart{.max_score = data::max_score(part)}; });
  return reviewed;
}

}  // namespace

std::string session_id(data::RowId row) { return "s" + std::to_string(row); }

std::optional<data::RowId> session_row(std::string_view id) {
  data::RowId row = 0;
  if (!id.empty()) {
    std::from_chars(id.data() + 1, id.data() + id.size(), row);
  }
  return session_id(row) == id ? std::optional(row) : std::nullopt;
}

std::optional<data::Time> deadline_of(const data::Session& session) {
  if (!session.rules.minutes) {
    return std::nullopt;
  }
  return session.started_at + std::max<data::Time>(1, std::llround(60.0 * *session.rules.minutes));
}

data::Response as_response(const data::Session& session, const data::SessionItem& answered) {
  return {.item = answered.item,
          .outcome = answered.outcome.value_or(data::Outcome::wrong),
          .answer = answered.answer,
          .seconds = answered.seconds,
          .time = answered.answered_at,
          .session = session.row,
          .typed = answered.typed,
          .superseded = answered.superseded != nullptr,
          .version = answered.version};
}

SessionSummary summarise_session(const Exam& exam, const data::Bank& bank, const data::Session& session) {
  return summarise_session(exam, bank, session, WithheldKeys(exam, bank, session.learner.row, session.row));
}

SessionSummary summarise_session(const Exam& exam, const data::Bank& bank, const data::Session& session,
                                 const WithheldKeys& withheld) {
  const data::SessionRules& rules = session.rules;
  const auto length = [&](int scored) {
    return mode_of(rules.mode).fixed_form ? session.items.size() : static_cast<std::size_t>(scored) + rules.pilots;
  };
  SessionSummary summary{.id = session_id(session.row),
                         .exam = exam.name(),
                         .learner = session.learner.name,
                         .mode = rules.mode,
                         .calibration = session.calibration,
                         .started_at = session.started_at,
                         .finished_at = session.finished_at,
                         .stop_reason = session.stop_reason,
                         .min_length = length(rules.min_length),
                         .max_length = length(rules.max_length),
                         .form = rules.form,
                         .discarded = data::is_discarded(exam.database(), session),
                         .limits = limits_of(bank, rules)};
  summary.at_guest_limit = session.stop_reason == data::StopReason::pool_exhausted &&
                           Allowance(exam, session.learner).is_used_up(session.learner.row);
  for (const data::SessionItem& asked : session.items) {
    summary.answered += asked.outcome.has_value() ? 1 : 0;
  }
  if (const std::optional<data::Time> deadline = deadline_of(session); deadline && !summary.done()) {
    summary.seconds_left = std::max<data::Time>(0, *deadline - exam.now());
  }
  if (!summary.discarded && (summary.done() || mode_of(rules.mode).teaches)) {
    summary.score = score_session(exam, bank, session, withheld);
  }
  if (summary.score) {
    add_scaled_score(bank.blueprint, *summary.score);
  }
  return summary;
}

SessionView present_session(const Exam& exam, const ItemPool& pool, const data::Session& session,
                            const WithheldKeys& withheld) {
  const data::Bank& bank = pool.bank();
  const bool mock = mode_of(session.rules.mode).fixed_form;
  SessionView view{summarise_session(exam, bank, session, withheld)};
  view.all_kinds = session.rules.all_kinds;
  const WithheldKeys nothing(bank);  // An open exam shows no marks, so it has none to hide.
  const WithheldKeys& hidden = view.done() || mode_of(session.rules.mode).teaches ? withheld : nothing;
  if (!view.discarded && (view.done() || !mock)) {
    view.ability = session_ability(pool, session, hidden);
  }
  if (!view.done()) {
    const std::size_t position = mock ? session.cursor : session.items.size() - 1;
    view.question = with_pictures(exam, present_question(bank, session, position));
    view.question_outdated = session.items[position].superseded || bank[session.items[position].item].is_retired();
  }
  if (mock) {
    view.sheet = present_sheet(bank, session, hidden);
  }
  if (mode_of(session.rules.mode).teaches && view.answered > 0 && !view.discarded) {
    view.feedback = with_pictures(exam, review_question(bank, session, view.answered - 1, withheld));
    add_crowds(exam, bank, session, {&*view.feedback, 1});
  }
  return view;
}

std::optional<ChanceThen> present_chance(const Exam& exam, const data::Session& session) {
  const std::optional<ReadinessThen> then = readiness_then(exam, session);
  if (!then) {
    return std::nullopt;
  }
  const auto chance_in = [](const Readiness& readiness) -> std::optional<double> {
    if (readiness.forecast.verdict == analytics::Verdict::too_early) {
      return std::nullopt;
    }
    return readiness.forecast.pass_probability;
  };
  const auto some = [&](std::size_t count) {
    return fmt::format("{} of the {} here", count, data::count_of(then->answers, "answer"));
  };
  std::vector<std::string> sentences;
  if (then->repeats > 0) {
    sentences.push_back(
        fmt::format("{} {} to questions that you had met before. Getting those right may be memory, so it moves your "
                    "chance less than new questions do, and hardly at all soon after you met them.",
                    some(then->repeats), then->repeats == 1 ? "was" : "were"));
  }
  if (then->too_fast > 0) {
    sentences.push_back(some(then->too_fast) + " came too fast to count toward your chance.");
  }
  return ChanceThen{
      .before = chance_in(then->without), .after = chance_in(then->with), .note = data::join(sentences, " ")};
}

ReviewedQuestion review_question(const data::Bank& bank, const data::Session& session, std::size_t position,
                                 const WithheldKeys& withheld) {
  const data::SessionItem& asked = session.items[position];
  if (withheld.withholds(asked.item)) {
    return withheld_question(bank, session, position, withheld.exam_with(asked.item));
  }
  const data::Item& item = data::item_asked(bank, asked);
  const OptionOrder order(item, asked.option_order);
  const int score = score_today(bank, session, asked);
  ReviewedQuestion reviewed{.question = present_question(bank, session, position),
                            .answered = asked.outcome.has_value(),
                            .answer = order.as_shown(asked.answer),
                            .correct = score == data::max_score_as_asked(bank, asked),
                            .key = order.as_shown(item.key),
                            .explanation = item.explanation.source + note_on_shuffled_letters(item, order),
                            .trap = item.trap.source,
                            .source_url = item.source_url,
                            .topics = item.topics,
                            .pilot = asked.pilot,
                            .flagged = asked.flagged,
                            .key_disputed = item.status == data::ItemStatus::held && data::giveaway_in(item).empty(),
                            .explanation_format = item.explanation.format,
                            .trap_format = item.trap.format,
                            .score = score,
                            .parts = review_parts(item, session.rules, asked.typed)};
  for (std::size_t shown = 0; shown < item.options.size(); ++shown) {
    const data::Text& explanation = item.options[order.in_bank(shown)].explanation;
    reviewed.option_explanations.push_back(explanation.source);
    reviewed.option_explanation_formats.push_back(explanation.format);
  }
  return reviewed;
}

}  // namespace ogive::engine
