#include "ogive/engine/calibration/calibrate.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/records/wrong_answers.hpp"
#include "ogive/data/store/bank/calibrations.hpp"
#include "ogive/data/store/imports/added_items.hpp"
#include "ogive/data/store/slices/long_work.hpp"
#include "ogive/engine/calibration/due.hpp"
#include "ogive/engine/calibration/fit_messages.hpp"
#include "ogive/engine/calibration/from_logs.hpp"
#include "ogive/engine/calibration/from_votes.hpp"
#include "ogive/engine/calibration/learning.hpp"
#include "ogive/engine/calibration/scale.hpp"
#include "ogive/engine/calibration/suspects.hpp"
#include "ogive/engine/keys/holds.hpp"
#include "ogive/irt/models/named_models.hpp"
#include "ogive/irt/parallel.hpp"

namespace ogive::engine {
namespace {

/// A calibration that is not stored yet, and what to tell the owner about it.
struct DraftCalibration {
  data::Calibration calibration;
  CalibrateResult result;
};

DraftCalibration draft_from_votes(const Evidence& evidence, const CalibrateOptions& options) {
  const bool automatic = !options.model;
  return {
      .calibration = calibrate_from_votes(evidence, options.model.value_or(irt::Model::three_pl)),
      .result = {.model_reason = automatic ? "Until there are responses, guessing follows the number of options and "
                                             "every question is taken to tell learners apart about equally well."
                                           : "As asked.",
                 .scale = describe_own_scale(evidence)}};
}

std::vector<std::string> fit_warnings(const Evidence& evidence, const irt::FitResult& fit) {
  std::vector<std::string> warnings;
  for (irt::FitWarning warning : fit.warnings) {
    // Votes and imported parameters already speak for an item that the log says little about.
    const bool about_items = !warning.items.empty();
    if (warning.kind == irt::FitWarningKind::unseen || warning.kind == irt::FitWarningKind::all_right ||
        warning.kind == irt::FitWarningKind::all_wrong) {
      std::erase_if(warning.items, [&](std::size_t item) {
        const bool too_few_to_surprise = evidence.response_counts[item] > 0 && evidence.response_counts[item] < 5;
        return evidence.votes[item].total > 0.0 || keeps_parameters(evidence, item) || too_few_to_surprise;
      });
    }
    // Learners who were left out have a warning of their own.
    const bool about_learners = warning.kind == irt::FitWarningKind::empty_learners;
    warning.count -= about_learners ? evidence.left_out.size() : 0;
    if (about_learners && warning.count == 0) {
      continue;
    }
    if (!about_items || !warning.items.empty()) {
      warnings.push_back(
          describe_warning(warning, fit.groups, [&](std::size_t item) { return (*evidence.bank)[item].id; }));
    }
  }
  return warnings;
}

DraftCalibration draft_from_logs(const Evidence& evidence, JointFit joint, const CalibrateOptions& options) {
  const std::vector<std::optional<irt::ItemPosterior>>& anchors = joint.options.anchors;
  const analytics::Study study =
      evidence.learners < kLearnersForPopulation ? analytics::Study() : allow_for_learning(evidence, joint, options);
  const ScaleDecision scale = anchors.empty()
                                  ? link_to_previous(evidence, joint.fit, joint.model)
                                  : ScaleDecision{.description = "That of the imported parameters.", .settled = true};
  const bool keeps_population = scale.settled && evidence.previous && evidence.learners < kLearnersForPopulation;
  const irt::Normal population =
      keeps_population ? evidence.previous->population() : scale.change(joint.fit.population);

  DraftCalibration draft{.result = {.model_reason = joint.choice ? describe_choice(*joint.choice) : "As asked.",
                                    .scale = scale.description,
                                    .warnings = fit_warnings(evidence, joint.fit)}};
  draft.result.learning = describe_study(study);
  for (GroupAbility& group : joint.groups) {
    group.ability = scale.change(group.ability);
  }
  draft.result.groups = joint.groups;
  if (scale.warning) {
    draft.result.remedies[draft.result.warnings.size()] = scale.remedy;
    draft.result.warnings.push_back(*scale.warning);
  }
  draft.calibration.summary = {
      .model = std::string(irt::name_of(joint.model)),
      .converged = joint.fit.converged,
      .ability_mean = population.mean,
      .ability_sd = population.sd,
      .scale_settled = scale.settled,
      .discrimination_log_sd = !anchors.empty()            ? 0.0
                               : joint.options.hold_slopes ? kTypicalSlopeLogSd
                                                           : joint.fit.log_slope_se,
      .voter_offset = joint.voter_offset ? std::optional(*joint.voter_offset * population.sd) : std::nullopt,
      .vote_worth = joint.vote_worth};
  analytics::store_rates(study.rates, study.shown, draft.calibration.summary);
  // The fit's priors differ a little from those of votes alone, and one learner's arrival must not shift every
  // forecast.
  if (evidence.voters_set_the_scale() && !scale.settled) {
    draft.calibration = calibrate_from_votes(evidence, joint.model);
    return draft;
  }
  draft.calibration.items.resize(joint.fit.items.size());
  irt::parallel_for(joint.fit.items.size(), [&](std::size_t item) {
    draft.calibration.items[item] = to_parameters(scale.change(joint.fit.items[item]), population);
  });
  return draft;
}

/// Puts back the imported parameters that still hold, and returns how many those are.
std::size_t keep_imported_parameters(data::Calibration& calibration, const Evidence& evidence) {
  const irt::Normal population{calibration.summary.ability_mean, calibration.summary.ability_sd};
  std::size_t kept = 0;
  for (std::size_t item = 0; item < calibration.items.size(); ++item) {
    if (keeps_parameters(evidence, item)) {
      data::ItemParameters& parameters = calibration.items[item].emplace(*evidence.previous->calibration.items[item]);
      parameters.p_correct = to_parameters(evidence.previous->posteriors[item], population).p_correct;
      parameters.p_low = parameters.p_high = parameters.p_correct;
      ++kept;
    }
  }
  return kept;
}

void record_evidence(data::Calibration& calibration, const Evidence& evidence) {
  data::CalibrationSummary& summary = calibration.summary;
  for (std::size_t item = 0; item < calibration.items.size(); ++item) {
    data::ItemParameters& parameters = calibration.items[item].value();
    parameters.responses = evidence.response_counts[item];
    parameters.votes = std::llround(evidence.votes[item].total);
    parameters.key = keeps_parameters(evidence, item) ? data::Choice() : (*evidence.bank)[item].key;
    if (!parameters.wrong_answers.empty() && !keeps_parameters(evidence, item)) {
      parameters.options_fingerprint = data::fingerprint_of_options((*evidence.bank)[item]);
    }
    summary.responses += parameters.responses;
    summary.votes += parameters.votes;
  }
  summary.items = std::ssize(calibration.items);
  summary.learners = evidence.learners;
  summary.evidence_revision = evidence.revision;
  if (summary.responses > 0) {
    summary.basis = summary.votes > 0 ? "votes and logs" : "logs";
  } else {
    summary.basis = summary.votes > 0 ? "votes" : "prior";
  }
}

DraftCalibration draft_calibration(Evidence& evidence, const CalibrateOptions& options) {
  std::size_t too_fast = 0;
  for (const analytics::CountedAnswers& counted : evidence.histories) {
    too_fast += counted.set_aside.too_fast;
  }
  std::optional<JointFit> joint = fit_honest_learners(evidence, options);
  DraftCalibration draft =
      joint ? draft_from_logs(evidence, std::move(*joint), options) : draft_from_votes(evidence, options);
  const std::size_t kept = keep_imported_parameters(draft.calibration, evidence);
  record_evidence(draft.calibration, evidence);

  data::CalibrationSummary& summary = draft.calibration.summary;
  if (kept > 0) {
    draft.result.scale += fmt::format(" Imported parameters were kept for {}.", data::count_of(kept, "question"));
  }
  if (2 * kept > draft.calibration.items.size() && evidence.learners == 0) {
    summary.basis = "imported";
    summary.discrimination_log_sd = 0.0;
  }
  if (too_fast > 0) {
    draft.result.warnings.push_back(
        fmt::format("Left out {} given before the question could have been read, in under 2 to 5 seconds.",
                    data::count_of(too_fast, "answer")));
  }
  if (!evidence.left_out.empty()) {
    draft.result.remedies[draft.result.warnings.size()] = data::Remedy::list_suspects;
    draft.result.warnings.push_back(
        fmt::format("Left out {} whose answers look like random clicks or copied keys, or came impossibly fast.",
                    data::count_of(evidence.left_out.size(), "learner")));
  }
  const auto names_wrong_answer = [](irt::Response answer) { return answer.outcome() > 1; };
  if (options.model && irt::named_model(*options.model).wrong_answers && summary.responses > 0 && summary.votes == 0 &&
      std::ranges::none_of(evidence.first_attempts.all(), names_wrong_answer)) {
    draft.result.warnings.emplace_back(
        "The responses do not say which wrong answers were given, so the nested model adds nothing. It needs an "
        "\"answer\" column in the log, or votes.");
  }
  if (summary.basis == "prior") {
    draft.result.warnings.emplace_back(
        "There are no votes or responses yet, so each difficulty is a guess with a wide range. Import some, or run "
        "exams and calibrate again.");
  }
  return draft;
}

}  // namespace

CalibrateResult calibrate(const Exam& exam, const CalibrateOptions& options) {
  const auto report = [&](const std::string& stage) {
    if (options.progress) {
      options.progress(stage);
    }
  };
  report("Reading votes and responses");
  Evidence evidence = gather_evidence(exam);
  if (evidence.bank->size() == 0) {
    throw data::Error::conflict("there are no questions to calibrate").with(data::Remedy::import_questions);
  }
  const int built_on = evidence.previous ? evidence.previous->calibration.summary.number : 0;
  if (options.new_scale) {
    evidence.previous = nullptr;
  }
  auto [calibration, result] = draft_calibration(evidence, options);
  result.real_exam = learn_from_real_results(evidence, calibration);
  calibration.summary.created_at = exam.now();

  report("Checking keys");
  const KeyDisputes disputes =
      find_key_disputes({evidence.bank, calibration},
                        {.marks = std::move(evidence.first_attempts), .choices = std::move(evidence.choices)});

  report("Storing");
  const data::LongWork turn(exam.database());  // A hold would make an import that is under way start again.
  data::Transaction transaction(exam.database(), data::Transaction::write);
  if (const int active = exam.active_calibration().value_or(0); active != built_on && is_owners_choice_active(exam)) {
    throw data::Error::conflict(fmt::format(
        "calibration {} was imported or activated meanwhile, and stays active. Calibrate again to build on it",
        active));
  }
  if (!data::has_kept_its_items(exam.database(), *evidence.bank, evidence.meanings)) {
    throw data::Error::conflict("a question was taken back or changed its meaning meanwhile. Calibrate again");
  }
  calibration.summary.number = data::save_calibration(exam.database(), *evidence.bank, calibration);
  if (const std::vector<std::string> held = update_holds(exam, *evidence.bank, disputes); !held.empty()) {
    result.remedies[result.warnings.size()] = data::Remedy::audit;
    result.warnings.push_back(describe_holds(held));
  }
  transaction.commit();
  result.summary = calibration.summary;
  return result;
}

}  // namespace ogive::engine
