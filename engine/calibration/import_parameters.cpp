#include "ogive/engine/calibration/import_parameters.hpp"

#include "ogive/data/store/calibrations.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/engine/calibrated_bank.hpp"

namespace ogive::engine {
namespace {

/// Counts the items and names the simplest model that describes them all.
void summarise_adopted(data::Calibration& calibration) {
  bool guesses = false;
  bool unit_slopes = true;
  calibration.summary.items = 0;
  for (const std::optional<data::ItemParameters>& item : calibration.items) {
    if (item) {
      ++calibration.summary.items;
      guesses = guesses || item->c > 0.0;
      unit_slopes = unit_slopes && item->a == 1.0;
    }
  }
  calibration.summary.model = guesses ? "3pl" : unit_slopes ? "rasch" : "2pl";
}

}  // namespace

ParameterChanges adopt_parameters(const Exam& exam, std::span<const KnownItem> known, bool anchor) {
  data::Transaction transaction(exam.database(), data::Transaction::write);
  const auto bank = exam.bank();
  data::Calibration calibration = exam.active_calibration() ? exam.calibrated()->calibration : data::Calibration{};
  calibration.items.resize(bank->size());

  ParameterChanges changes;
  for (const auto& [item, exact] : known) {
    data::ItemParameters parameters = to_parameters(irt::known(exact), {});
    parameters.a = exact.a == 0.0 ? parameters.a : exact.a;
    parameters.b = exact.b;
    parameters.anchor = anchor;
    std::optional<data::ItemParameters>& stored = calibration.items[item];
    ++(!stored ? changes.added : *stored == parameters ? changes.unchanged : changes.updated);
    stored = parameters;
  }
  if (changes.added + changes.updated > 0) {
    calibration.summary = {.created_at = exam.now(),
                           .basis = "imported",
                           .evidence_revision = data::load_exam_state(exam.database(), exam.row()).evidence_revision};
    summarise_adopted(calibration);
    data::save_calibration(exam.database(), *bank, calibration);
  }
  transaction.commit();
  return changes;
}

}  // namespace ogive::engine
