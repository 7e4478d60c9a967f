#include "ogive/engine/calibration/import_parameters.hpp"

#include <vector>

#include "ogive/data/records/wrong_answers.hpp"
#include "ogive/data/store/bank/calibrations.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/engine/bank/calibrated_bank.hpp"

namespace ogive::engine {
namespace {

/// Counts the items and names the simplest model that describes them all.
void summarise_adopted(data::Calibration& calibration) {
  bool guesses = false;
  bool unit_slopes = true;
  bool nested = false;
  std::string step_model;
  calibration.summary.items = 0;
  for (const std::optional<data::ItemParameters>& item : calibration.items) {
    if (item) {
      ++calibration.summary.items;
      guesses = guesses || item->c > 0.0;
      unit_slopes = unit_slopes && item->a == 1.0;
      nested = nested || !item->wrong_answers.empty();
      step_model = std::max(step_model, item->step_model);
    }
  }
  calibration.summary.model = nested                                ? (guesses ? "nested-3pl" : "nested")
                              : guesses                             ? "3pl"
                              : step_model.empty()                  ? (unit_slopes ? "rasch" : "2pl")
                              : unit_slopes && step_model == "gpcm" ? "pcm"
                                                                    : step_model;
}

/// A few parameters join the active calibration, whose population, scale and doubts still hold for the other items.
/// Once most are imported, the scale is theirs.
data::CalibrationSummary inherited_summary(const data::Calibration& active, std::span<const KnownItem> known) {
  std::vector<bool> replaced(active.items.size());
  for (const KnownItem& entry : known) {
    replaced[entry.item] = true;
  }
  std::size_t kept = 0;
  for (std::size_t item = 0; item < replaced.size(); ++item) {
    kept += active.items[item] && !replaced[item] ? 1 : 0;
  }
  if (kept <= known.size()) {
    return {};
  }
  const data::CalibrationSummary& before = active.summary;
  return {.ability_mean = before.ability_mean,
          .ability_sd = before.ability_sd,
          .scale_settled = before.scale_settled,
          .discrimination_log_sd = before.discrimination_log_sd,
          .domain_sd = before.domain_sd,
          .topic_sd = before.topic_sd,
          .sitting_gain = before.sitting_gain,
          .sitting_sd = before.sitting_sd,
          .monthly_sd = before.monthly_sd,
          .learner_rates = before.learner_rates,
          .real_results = before.real_results,
          .exam_gap = before.exam_gap,
          .exam_gap_se = before.exam_gap_se};
}

}  // namespace

ParameterChanges adopt_parameters(const Exam& exam, std::span<const KnownItem> known, bool anchor) {
  data::Transaction transaction(exam.database(), data::Transaction::write);
  const auto bank = exam.bank();
  data::Calibration calibration = exam.active_calibration() ? exam.calibrated()->calibration : data::Calibration{};
  calibration.items.resize(bank->size());
  data::CalibrationSummary& summary = calibration.summary;
  summary = inherited_summary(calibration, known);

  ParameterChanges changes;
  for (const auto& [item, exact, model, shape] : known) {
    irt::ItemPosterior posterior = irt::known(exact);
    posterior.model = model;
    posterior.shape = shape;
    data::ItemParameters parameters = to_parameters(posterior, {summary.ability_mean, summary.ability_sd});
    parameters.options_fingerprint = parameters.wrong_answers.empty() ? 0 : data::fingerprint_of_options((*bank)[item]);
    parameters.a = exact.a == 0.0 ? parameters.a : exact.a;
    parameters.b = exact.b;
    parameters.anchor = anchor;
    std::optional<data::ItemParameters>& stored = calibration.items[item];
    ++(!stored ? changes.added : *stored == parameters ? changes.unchanged : changes.updated);
    stored = parameters;
  }
  if (changes.added + changes.updated > 0) {
    summary.created_at = exam.now();
    summary.basis = "imported";
    summary.evidence_revision = data::load_exam_state(exam.database(), exam.row()).evidence_revision;
    summarise_adopted(calibration);
    data::save_calibration(exam.database(), *bank, calibration);
    data::mark_bank_changed(exam.database(), exam.row());  // So that nothing of it stays cached after a rollback.
  }
  transaction.commit();
  return changes;
}

}  // namespace ogive::engine
