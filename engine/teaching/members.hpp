#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/analytics/reports/class_view.hpp"
#include "ogive/engine/teaching/class_page.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

inline constexpr int kUsualStoppedAfterDays = 7;

/// Whom a look at the class is about. A group that has nobody in it is Error::not_found.
struct ClassScope {
  std::string group;  // Empty for the whole class.
  int stopped_after_days = kUsualStoppedAfterDays;
};

enum class MemberFilter { at_risk, stopped, not_started, ready, borderline, not_yet, too_early };

enum class MemberOrder {
  name,
  /// Of passing today: the lowest first, then those who have none, then those who have passed the real exam. It takes a
  /// forecast for everyone.
  chance,
};

struct MemberQuery {
  ClassScope scope;
  std::string search;  // The starts of words in a name or an id.
  std::optional<MemberFilter> only;
  MemberOrder order = MemberOrder::name;
};

using MemberPage = ClassPage<analytics::ClassMember>;

/// It works before the first calibration too.
[[nodiscard]] MemberPage list_members(const Exam& exam, const MemberQuery& query, data::RowRange range = {});

[[nodiscard]] bool fits_filter(const analytics::ClassMember& member, MemberFilter filter);

}  // namespace ogive::engine
