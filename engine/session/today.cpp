#include "ogive/engine/session/today.hpp"

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/engine/exam/pool.hpp"
#include "ogive/engine/exam/rules.hpp"
#include "ogive/engine/session/present.hpp"
#include "ogive/engine/study/days_work.hpp"
#include "ogive/engine/study/student.hpp"

namespace ogive::engine {

LiveSession take_up_today(const Exam& exam, const data::Learner& learner, SessionOptions options,
                          std::string_view request_key, const Solved* solved) {
  check_options(options);
  const Student student(exam, learner.row);
  const DaysWork work = days_work(exam, student);
  if (!work.next) {
    throw data::Error::conflict(
        fmt::format("today's work is done, with {} answered. Come back tomorrow, or start practice for more",
                    data::count_of(static_cast<std::size_t>(work.answered), "question")));
  }
  if (work.next->session != 0) {
    return LiveSession::load(exam, session_id(work.next->session));
  }
  for (const data::RowId row : work.left_open) {
    LiveSession::load(exam, session_id(row)).submit();
  }
  options.today = false;
  options.mode = work.next->mode;
  options.length = work.next->questions;
  try {
    return LiveSession::start(exam, learner, options, request_key, solved, format_date(student.today));
  } catch (NeedsSolver& need) {
    if (options.mode == data::SessionMode::mock) {
      need.solve = [solve = need.solve, pool = exam.derived<ItemPool>()]() -> std::shared_ptr<const Solved> {
        try {
          return solve();
        } catch (const data::Error&) {
          if (!pool->has_constraints() || !pool->real_exam().was_refused()) {
            throw;
          }
          return nullptr;  // The blueprint allows no mock. The next try knows that, and gives practice.
        }
      };
    }
    throw;
  }
}

}  // namespace ogive::engine
