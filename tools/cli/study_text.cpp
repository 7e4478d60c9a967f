#include "ogive/tools/cli/study_text.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ogive/analytics/reports/wording.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/engine/teaching/members.hpp"
#include "ogive/tools/json/study.hpp"

namespace ogive::tools {

std::string pace_text(const engine::Study& study) {
  using analytics::wording::percent;
  const int days = study.days_left.value_or(0);
  std::string text;
  if (days != 0) {
    text = days < 0 ? fmt::format("Your exam was on {}. ", study.plan.exam_date)
                    : fmt::format("Your exam is on {}, in {}. ", study.plan.exam_date,
                                  data::count_of(static_cast<std::size_t>(days), "day"));
  }
  if (study.on_date && study.advice != engine::StudyAdvice::too_early) {
    text += fmt::format(
        "At {} a day, your chance of passing on that day is {} (likely {} to {}). ",
        data::count_of(static_cast<std::size_t>(study.plan.minutes.value_or(engine::kUsualMinutes)), "minute"),
        percent(study.on_date->value), percent(study.on_date->low), percent(study.on_date->high));
  }
  return text + study_advice_text(study);
}

std::string class_totals_text(const analytics::ClassView& view) {
  const auto counted = [&](engine::MemberFilter filter) {
    return std::ranges::count_if(view.members, [&](const auto& member) { return engine::fits_filter(member, filter); });
  };
  using enum engine::MemberFilter;
  return fmt::format("{}: {} ready, {} borderline, {} not yet, {} too early to tell.",
                     data::count_of(view.members.size(), "learner"), counted(ready), counted(borderline),
                     counted(not_yet), counted(too_early));
}

std::string teach_next_text(const analytics::ClassDomain& domain) {
  return fmt::format("Teach next: {}. {}", domain.domain.name, analytics::wording::why_teach(domain));
}

}  // namespace ogive::tools
