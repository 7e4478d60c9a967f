#include "ogive/engine/session/session_tables.hpp"

#include "ogive/engine/exam/pool.hpp"
#include "ogive/engine/readiness/forecaster.hpp"

namespace ogive::engine {

void derive_session_tables(const Exam& exam, int calibration) {
  static_cast<void>(exam.derived<ItemPool>(calibration));
  static_cast<void>(exam.derived<Forecaster>(calibration));
}

}  // namespace ogive::engine
