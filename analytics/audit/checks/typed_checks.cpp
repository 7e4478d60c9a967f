
#include <fmt/core.h>

#include "ogive/analytics/audit/checks/checks.hpp"
#include "ogive/analytics/html/format.hpp"

namespace ogive::analytics::audit {
namespace {

/// Fewer learners than this give no level to compare with.
constexpr std::size_t kFewestToCompare = 5;

/// A common mistake draws strong learners too, but those who make it are as weak as others who are wrong.
bool behaves_as_right(const AnswerProfile& rival, const AnswerProfile& right, const AnswerProfile& wrong,
                      const PartProfile& part) {
  const bool above_wrong = ability_gap(rival, wrong, part.ability_sd) >= 2.0;
  if (right.count < kFewestToCompare) {
    return above_wrong || 2 * rival.strong_count >= part.everyone.strong_count;
  }
  if (wrong.count < kFewestToCompare) {
    const double behind = ability_gap(right, rival, part.ability_sd);
    return behind != 0.0 && behind < 1.0;
  }
  return above_wrong && rival.mean_ability - wrong.mean_ability >= 0.7 * (right.mean_ability - wrong.mean_ability);
}

Finding describe_unaccepted(const data::Item& item, std::size_t place, const PartProfile& part,
                            const TypedAnswer& answer, const AnswerProfile& right) {
  const auto strong = static_cast<double>(part.everyone.strong_count);
  const double share = static_cast<double>(answer.givers.strong_count) / strong;
  return {.flag = AuditFlag::unaccepted_answer,
          .severity = share >= 0.25 && answer.givers.strong_count >= 10 ? Severity::high : Severity::medium,
          .rank = share,
          .message = fmt::format("{} typed \"{}\"{}, which earns nothing. Of the {} strongest who answered, {} gave it "
                                 "and {} an accepted answer.",
                                 html::counted(answer.givers.count, "learner"), answer.text,
                                 item.parts.size() > 1 ? fmt::format(" in part {}", place + 1) : "",
                                 part.everyone.strong_count, html::percent(share),
                                 html::percent(static_cast<double>(right.strong_count) / strong)),
          .advice = "If it is right, accept it, and stored answers are marked again. If not, dismiss this.",
          .effect = share,
          .part = place,
          .suggested_answer = answer.text};
}

}  // namespace

std::vector<Finding> check_typed_answers(const data::Item& item, std::span<const PartProfile> parts) {
  std::vector<Finding> findings;
  for (std::size_t place = 0; place < parts.size(); ++place) {
    const PartProfile& part = parts[place];
    for (const TypedAnswer& answer : part.answers) {
      const std::size_t strong = answer.givers.strong_count;
      if (answer.score > 0 || strong < 3 || 20 * strong < part.everyone.strong_count ||
          !is_acceptable(item.parts[place], answer)) {
        continue;
      }
      AnswerProfile right;
      AnswerProfile wrong;
      for (const TypedAnswer& other : part.answers) {
        AnswerProfile& side = other.score > 0 ? right : wrong;
        side = &other == &answer ? side : pooled(side, other.givers);
      }
      if (behaves_as_right(answer.givers, right, wrong, part)) {
        findings.push_back(describe_unaccepted(item, place, part, answer, right));
      }
    }
  }
  return findings;
}

}  // namespace ogive::analytics::audit
