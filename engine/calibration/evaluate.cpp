#include "ogive/engine/calibration/evaluate.hpp"

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/engine/calibration/from_logs.hpp"
#include "ogive/engine/files/marked_log.hpp"
#include "ogive/engine/history/first_attempt_rule.hpp"

namespace ogive::engine {
namespace {

analytics::SplitLog hold_some_out(const irt::Responses& responses, const EvaluateOptions& options) {
  analytics::SplitLog log = analytics::split_at_random(responses, options.held_out_share, options.seed);
  if (log.training.size() == 0 || log.held_out.size() == 0) {
    throw data::Error::conflict(fmt::format("The log has {}, too few to hold {:g}% out and calibrate on the rest.",
                                            data::count_of(responses.size(), "response"),
                                            100 * options.held_out_share));
  }
  return log;
}

/// The number of each of `names` in a list that starts with `known` and goes on with the new ones.
std::vector<std::size_t> continue_numbering(std::span<const std::string> known, std::span<const std::string> names,
                                            std::size_t& total) {
  data::StringMap<std::size_t> numbers;
  for (const std::string& name : known) {
    numbers.emplace(name, numbers.size());
  }
  std::vector<std::size_t> result;
  for (const std::string& name : names) {
    result.push_back(numbers.try_emplace(name, numbers.size()).first->second);
  }
  total = numbers.size();
  return result;
}

analytics::SplitLog number_alike(const data::ResponseLog& training, const irt::Responses& earlier,
                                 const data::ResponseLog& held_out) {
  std::size_t item_count = 0;
  std::size_t learner_count = 0;
  const std::vector<std::size_t> items = continue_numbering(training.items, held_out.items, item_count);
  const std::vector<std::size_t> learners = continue_numbering(training.learners, held_out.learners, learner_count);

  const irt::Responses later = mark_log(held_out, irt::Model::two_pl).first_attempts;
  std::vector<std::span<const irt::Response>> later_by_learner(learner_count);
  for (std::size_t learner = 0; learner < learners.size(); ++learner) {
    later_by_learner[learners[learner]] = later.of(learner);
  }

  analytics::SplitLog log{irt::Responses(item_count), irt::Responses(item_count)};
  FirstAttemptRule rule;
  for (std::size_t learner = 0; learner < learner_count; ++learner) {
    log.training.add_learner(learner < earlier.learner_count() ? earlier.of(learner) : std::span<irt::Response>{});
    rule.start_learner(item_count);
    for (const irt::Response response : log.training.of(learner)) {
      rule.counts(response.item());
    }
    std::vector<irt::Response> fresh;
    for (const irt::Response response : later_by_learner[learner]) {
      if (rule.counts(items[response.item()])) {
        fresh.emplace_back(items[response.item()], response.correct());
      }
    }
    log.held_out.add_learner(fresh);
  }
  return log;
}

/// `fitted` is a LogFit or a JointFit of log.training.
template <typename Fitted>
Evaluation judge_fit(const analytics::SplitLog& log, const Fitted& fitted, const EvaluateOptions& options) {
  options.progress("Predicting the held-out responses");
  return {.model = fitted.model,
          .choice = fitted.choice,
          .converged = fitted.fit.converged,
          .training_responses = log.training.size(),
          .held_out_responses = log.held_out.size(),
          .scores = analytics::score_model(log, fitted.fit.items, fitted.fit.population),
          .baselines = analytics::score_baselines(log)};
}

Evaluation evaluate_split(const analytics::SplitLog& log, std::vector<irt::ItemForm> forms,
                          const EvaluateOptions& options) {
  forms.resize(log.training.item_count());
  return judge_fit(
      log, fit_log(log.training, {.model = options.model, .progress = options.progress, .forms = std::move(forms)}),
      options);
}

}  // namespace

Evaluation evaluate(const Exam& exam, const EvaluateOptions& options) {
  Evidence evidence = gather_evidence(exam);
  const analytics::SplitLog log = hold_some_out(evidence.first_attempts, options);
  evidence.first_attempts = log.training;
  evidence.count_responses();
  const CalibrateOptions calibrating{.model = options.model, .progress = options.progress};
  return judge_fit(log, fit_votes_and_logs(evidence, {}, calibrating), options);
}

Evaluation evaluate(const data::ResponseLog& log, const EvaluateOptions& options) {
  const MarkedLog marked = mark_log(log, options.model);
  return evaluate_split(hold_some_out(marked.first_attempts, options), marked.forms, options);
}

Evaluation evaluate(const data::ResponseLog& training, const data::ResponseLog& held_out,
                    const EvaluateOptions& options) {
  const MarkedLog marked = mark_log(training, options.model);
  const analytics::SplitLog log = number_alike(training, marked.first_attempts, held_out);
  if (log.training.size() == 0) {
    throw data::Error::invalid({training.file}, "there are no responses to calibrate on");
  }
  if (log.held_out.size() == 0) {
    throw data::Error::invalid({held_out.file}, "it has no response that the training log lacks");
  }
  return evaluate_split(log, marked.forms, options);
}

}  // namespace ogive::engine
