# The installed headers, which are promised for good. They include only each other and the standard library.
set(OGIVE_PUBLIC_HEADERS
  irt/irt.hpp
  irt/distributions.hpp
  irt/fit/fit.hpp
  irt/item_form.hpp
  irt/logistic.hpp
  irt/model.hpp
  irt/responses.hpp
  irt/scoring.hpp
  irt/votes/vote_posterior.hpp)

if(TARGET ogive::engine)
  list(APPEND OGIVE_PUBLIC_HEADERS
    engine/engine.hpp
    engine/calibration/calibrate.hpp
    engine/exam/options.hpp
    engine/import/import.hpp
    engine/readiness/readiness.hpp
    engine/readiness/reports.hpp
    engine/session/session.hpp
    engine/session/views.hpp
    engine/workspace.hpp
    analytics/readiness/readiness.hpp
    data/error.hpp
    data/input/reading_notes.hpp
    data/records/calibration_summary.hpp
    data/records/choice.hpp
    data/records/passage.hpp
    data/records/question_kind.hpp
    data/records/session_terms.hpp
    data/records/text.hpp
    data/records/time.hpp
    data/records/vendor_scale.hpp)
endif()
