#include "ogive/engine/calibration/history.hpp"

#include <algorithm>
#include <cmath>

#include "ogive/data/error.hpp"
#include "ogive/data/store/bank/calibrations.hpp"
#include "ogive/engine/bank/calibrated_bank.hpp"
#include "ogive/irt/population.hpp"

namespace ogive::engine {
namespace {

int number_before(const CalibratedBank& calibrated) {
  const int number = calibrated.calibration.summary.number;
  if (number == 1) {
    throw data::Error::conflict("calibration 1 is the first; there is none before it");
  }
  return number - 1;
}

}  // namespace

CalibrationHistory calibration_history(const Exam& exam) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  return {.calibrations = data::list_calibrations(exam.database(), exam.row()), .active = exam.active_calibration()};
}

CalibrationDifference compare_calibrations(const Exam& exam, std::optional<int> from, std::optional<int> to) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto later = exam.calibrated(to);
  const auto earlier = exam.calibrated(from ? *from : number_before(*later));
  CalibrationDifference difference{.from = earlier->calibration.summary, .to = later->calibration.summary};
  for (data::ItemIndex item = 0; item < later->bank->size(); ++item) {
    const std::string& id = (*later->bank)[item].id;
    const std::optional<data::ItemParameters>& before = earlier->calibration.items[item];
    const std::optional<data::ItemParameters>& after = later->calibration.items[item];
    if (before && after) {
      const auto share = [&](const data::ItemParameters& parameters) {
        return irt::share_right(to_posterior(parameters), earlier->population()).value;
      };
      difference.moves.push_back({id, *before, *after, share(*after) - share(*before)});
    } else if (before || after) {
      (after ? difference.added : difference.dropped).push_back(id);
    }
  }
  std::ranges::stable_sort(difference.moves, {}, [](const ItemMove& move) { return -std::abs(move.share_change); });
  return difference;
}

data::CalibrationSummary activate_calibration(const Exam& exam, std::optional<int> number) {
  data::Transaction transaction(exam.database(), data::Transaction::write);
  data::activate_calibration(exam.database(), exam.row(), number ? *number : number_before(*exam.calibrated()));
  data::CalibrationSummary summary = exam.calibrated()->calibration.summary;
  transaction.commit();
  return summary;
}

}  // namespace ogive::engine
