#include "ogive/analytics/reports/class_view.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/analytics/readiness/scaled_score.hpp"
#include "ogive/analytics/reports/wording.hpp"

namespace ogive::analytics {
namespace {

template <typename Wanted, typename Key>
std::vector<const ClassMember*> members_in_order(const ClassView& view, Wanted is_wanted, Key key) {
  std::vector<const ClassMember*> found;
  for (const ClassMember& member : view.members) {
    if (is_wanted(member)) {
      found.push_back(&member);
    }
  }
  std::ranges::stable_sort(found, {}, [&](const ClassMember* member) { return key(*member); });
  return found;
}

}  // namespace

std::optional<double> ClassMember::scaled_score() const {
  const std::optional<irt::Range> scaled = readiness && pass_probability() ? scaled_forecast(*readiness) : std::nullopt;
  return scaled ? std::optional(scaled->value) : std::nullopt;
}

std::vector<const ClassMember*> ClassView::at_risk() const {
  return members_in_order(
      *this, [](const ClassMember& member) { return member.risk != Risk::none; },
      [](const ClassMember& member) {
        return std::pair(member.days_left.value_or(0), member.chance_on_date.value_or(0.0));
      });
}

std::vector<const ClassMember*> ClassView::stopped() const {
  return members_in_order(
      *this, [](const ClassMember& member) { return member.stopped; },
      [](const ClassMember& member) { return member.idle_days.value_or(0); });
}

const ClassDomain* ClassView::teach_next() const {
  const auto found = std::ranges::find(domains, true, &ClassDomain::teach_next);
  return found == domains.end() ? nullptr : &*found;
}

namespace wording {

std::string why_teach(const ClassDomain& domain) {
  const std::optional<double> expected = domain.expected_score();
  return fmt::format("This is where the class has the most marks to gain. It is {} of the exam, and {}.",
                     html::percent(domain.domain.weight),
                     expected ? fmt::format("today they would get about {} of it right", percent(*expected))
                              : fmt::format("so far {} of their answers to it were right",
                                            html::percent(domain.share_right().value_or(0.0))));
}

std::string why_at_risk(const ClassMember& member) {
  const auto days = static_cast<std::size_t>(member.days_left.value_or(0));
  const std::string when = days == 0 ? "today" : days == 1 ? "tomorrow" : "in " + counted(days, "day");
  if (!member.chance_on_date) {
    return fmt::format("Exam {}. {}", when,
                       member.answers == 0 ? "They have not started."
                       : member.stopped ? "They have stopped studying, with too few answers to tell where they stand."
                                        : "They have answered too little to tell where they stand.");
  }
  return fmt::format("Exam {}. {} chance of passing is {}.", when,
                     member.stopped ? "They have stopped studying, and their"
                     : days == 0    ? "Their"
                                    : "If they keep to their study plan, their",
                     percent(*member.chance_on_date));
}

std::string lettered(const std::string& letters, const std::string& text) {
  return fmt::format("{}{}{}", letters, letters.empty() || text.empty() ? "" : ": ", text);
}

}  // namespace wording
}  // namespace ogive::analytics
