#include "ogive/tools/operations/sessions.hpp"

#include <fmt/core.h>

#include "ogive/data/store/learners/learners.hpp"
#include "ogive/engine/access/names.hpp"
#include "ogive/engine/exam/practice.hpp"
#include "ogive/engine/exam/rules.hpp"
#include "ogive/engine/exam/selection/rules.hpp"

namespace ogive::tools {

Fields SessionDesign::fields() {
  constexpr Range kLengths{1, engine::kLongestSession};
  constexpr Range kNames{0, 200};
  const auto read_mode = [this](std::string_view word) {
    names_mode = true;
    return data::parse_session_mode(word);
  };
  const auto read_kinds = [this](std::string_view word) {
    names_kinds = true;
    return word == "all";
  };
  return {{"mode", word_into(options.mode, data::session_mode_names(), read_mode), "",
           "The kind of session (default: adaptive)"},
          {"today", into(options.today), "", "Start or resume the next part of the learner's work for today"},
          {"form", into(form), "NAME", "Sit a mock on this named form"},
          {"kinds", word_into(options.all_kinds, Words{"choice", "all"}, read_kinds), "",
           "With all, also questions whose answers are typed, ordered or matched (default: choice)"},
          {"length", into(options.length), "N", "Ask exactly N scored questions", kLengths},
          {"precision", into(options.precision), "SE",
           "Stop once the ability's standard error is this small (default: 0.3)"},
          {"confidence", into(options.confidence), "P", "Stop once pass or fail is this certain, such as 0.95"},
          {"min_length", into(options.min_length), "N", "But ask at least N (default: 10)", kLengths},
          {"max_length", into(options.max_length), "N",
           "And at most N (default: 30; with a target of yours, the real exam's length)", kLengths},
          {"select", word_into(select, engine::selection_rule_names(), engine::selection_rule_named), "",
           "How questions are chosen (default: auto)"},
          {"max_exposure", into(options.max_exposure), "R",
           "Show no question in more than this share of sessions (default: 0.25)"},
          {"pilots", into(pilots), "N", "Add N unscored questions, to calibrate them"},
          {"minutes", into(options.minutes), "M", "The time limit; 0 for none (a mock's default: the blueprint's)"},
          {"shuffle_options", into(options.shuffle_options), "", "Shuffle each question's options"},
          {"domain", into(options.domain), "NAME", "Practise only this domain"},
          {"topic", into(options.topic), "NAME", "Practise only this topic"},
          {"only", enum_into<engine::PracticeSource>(options.only, engine::kPracticeSources), "",
           "Practise only such questions; missed means that the latest answer was wrong (default: all)"},
          {"domains", into(options.domains), "", "Practise only these domains", kNames},
          {"topics", into(options.topics), "", "Practise only questions with one of these topics", kNames},
          {"items", into(options.items), "", "Practise only these questions, by id", kNames},
          {"seed", into(options.seed), "N", "Make whatever is random repeat exactly"}};
}

engine::SessionOptions SessionDesign::options_for(const data::Token& caller) const {
  constexpr int kLongestForLearners = 200;  // Assembling a long mock holds up everyone's answers.
  engine::SessionOptions chosen = options;
  chosen.select = select.value_or(options.select);
  chosen.pilots = pilots.value_or(options.pilots);
  if (options.today && names_mode) {
    throw data::Error::invalid("today's work chooses its own mode");
  }
  if (form) {
    if (names_mode && options.mode != data::SessionMode::mock) {
      throw data::Error::invalid(engine::kFormIsMock);
    }
    if (names_kinds && !options.all_kinds) {
      throw data::Error::invalid("a form asks all its questions, so it cannot be limited to choice questions");
    }
    chosen.form = engine::checked_name("a form", std::string(data::trim(*form)));
  }
  if (caller.is_owner()) {
    return chosen;
  }
  chosen.by_learner = true;
  // With these a learner could choose their questions, or wear out the bank's best.
  if (select || pilots || chosen.select != data::SelectionRule::automatic || chosen.pilots > 0 || chosen.max_exposure ||
      chosen.seed) {
    throw Forbidden(R"("select", "max_exposure", "pilots" and "seed" each need the owner's token)");
  }
  if (std::max({chosen.length, chosen.min_length, chosen.max_length}) > kLongestForLearners) {
    throw data::Error::invalid(fmt::format("a learner's token allows a length from 1 to {}", kLongestForLearners));
  }
  return chosen;
}

engine::SessionView as_shown_to(const data::Token& caller, engine::SessionView view) {
  if (!caller.is_owner() && view.all_kinds && !view.done() && view.mode == data::SessionMode::adaptive) {
    view.ability.reset();
  }
  return view;
}

engine::SessionView StartSession::run(const Context& context) const {
  const engine::SessionOptions options = design.options_for(context.caller);
  if (context.caller.id.empty()) {
    return engine::try_start_session(context.exam(), learner, options, context.request_key, context.solved.get());
  }
  // Keys are private to a token.
  return as_shown_to(
      context.caller,
      engine::try_start_session(context.exam(), engine::checked_learner(context.exam(), learner), options,
                                context.request_key.empty() ? "" : context.caller.id + ":" + context.request_key,
                                context.solved.get()));
}

Listing<engine::SessionSummary> ListSessions::run(const Context& context) const {
  const engine::Exam exam = context.exam();
  if (must_be_known) {
    static_cast<void>(data::require_learner(exam.database(), exam.row(), learner));
  }
  return listing(context.page, engine::list_sessions(exam, learner));
}

std::optional<std::string> session_to_resume(const std::vector<engine::SessionSummary>& newest_first,
                                             std::optional<data::SessionMode> mode, std::string_view form) {
  const auto open = std::ranges::find_if(newest_first, [&](const auto& one) {
    return !one.done() && one.mode == mode.value_or(one.mode) &&
           (form.empty() || data::fold(one.form) == data::fold(form));
  });
  return open == newest_first.end() ? std::nullopt : std::optional(open->id);
}

}  // namespace ogive::tools
