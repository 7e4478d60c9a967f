#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/chrono.h>

#include "ogive/analytics/audit/checks/checks.hpp"
#include "ogive/analytics/audit/checks/option_checks.hpp"
#include "ogive/analytics/audit/statistics/significance.hpp"
#include "ogive/analytics/html/format.hpp"
#include "ogive/irt/quadrature.hpp"

namespace ogive::analytics::audit {
namespace {

constexpr double kFalseDiscoveryRate = 0.05;

/// One item's test. It holds a finding if the effect would matter, should the test prove significant.
struct TestedItem {
  double p = 1.0;
  std::optional<Finding> finding;
};

/// What follows a percentage of learners or, with part marks, of the marks.
const char* success_words(const ItemStatistics& statistics) {
  return statistics.top_score > 1 ? "of the marks are earned" : "get it right";
}

std::string describe_curve(const ItemStatistics& statistics) {
  std::string shares;
  for (const CurvePoint& point : statistics.curve) {
    shares += (shares.empty() ? "" : ", ") + html::percent(point.share_of_marks);
  }
  return fmt::format("From the weakest learners to the strongest, {} {} ({}).", shares, success_words(statistics),
                     html::counted(statistics.responses, "response"));
}

std::optional<TestedItem> test_discrimination(const ItemStatistics& statistics, double typical_slope) {
  if (!statistics.slope) {
    return std::nullopt;
  }
  // Relative to the bank, because real exams differ: a slope that is poor in one is typical of another.
  const auto [slope, se] = *statistics.slope;
  TestedItem test{.p = irt::normal_tail((std::min(0.6, 0.6 * typical_slope) - slope) / se)};
  if (slope < std::min(0.3, 0.4 * typical_slope)) {
    const bool reversed = slope < -2.0 * se;
    test.finding = {.flag = AuditFlag::low_discrimination,
                    .severity = reversed ? Severity::high : Severity::medium,
                    .rank = -slope,
                    .message = fmt::format("{} {}",
                                           reversed ? "Weak learners do better on it than strong ones."
                                                    : "Strong learners do little or no better on it than weak ones.",
                                           describe_curve(statistics)),
                    .advice = reversed ? "Check the key, then look for misleading wording. Rewrite or retire it."
                                       : "Look for vague wording, or a fact that is off the syllabus. Rewrite or "
                                         "retire it.",
                    .effect = slope};
  }
  return test;
}

std::optional<TestedItem> test_shape(const ItemStatistics& statistics) {
  if (!statistics.shape) {
    return std::nullopt;
  }
  TestedItem test{.p = statistics.shape->p};
  if (const double rmsd = statistics.shape->rmsd; rmsd >= 0.04) {
    test.finding = {.flag = AuditFlag::misfit,
                    .severity = rmsd >= 0.08 ? Severity::medium : Severity::low,
                    .rank = rmsd,
                    .message = fmt::format("Its results do not rise with ability in the usual way, so predictions for "
                                           "it are off by about {:.0f} points in 100. {}",
                                           100 * rmsd, describe_curve(statistics)),
                    .advice = "Look for a clue that helps weak learners, or a subtlety that trips strong ones.",
                    .effect = rmsd};
  }
  return test;
}

std::optional<TestedItem> test_contrast(const std::optional<Contrast>& contrast,
                                        const std::function<Finding(const Contrast&)>& describe) {
  if (!contrast) {
    return std::nullopt;
  }
  TestedItem test{.p = contrast->p};
  if (contrast->ets_class() != 'A') {
    test.finding = describe(*contrast);
    test.finding->severity = contrast->ets_class() == 'C' ? Severity::medium : Severity::low;
    test.finding->rank = std::abs(contrast->log_odds);
    test.finding->effect = contrast->log_odds;
  }
  return test;
}

Finding describe_dif(const Contrast& contrast, const ItemStatistics& item, const std::vector<std::string>& groups) {
  const std::string others = groups.size() == 2 ? fmt::format("\"{}\"", groups[2 - contrast.group]) : "other groups";
  return {.flag = AuditFlag::dif,
          .message = fmt::format(
              "It is {} for \"{}\": {} {}, against {} expected from equally able learners in {} ({} and {}; "
              "a {} difference, ETS class {}).",
              contrast.log_odds > 0.0 ? "easier" : "harder", groups[contrast.group - 1],
              html::percent(contrast.share_right), success_words(item), html::percent(contrast.matched_share_right),
              others, html::grouped(contrast.responses), html::counted(contrast.other_responses, "response"),
              contrast.ets_class() == 'C' ? "large" : "moderate", contrast.ets_class()),
          .advice = "Look for language or background that the exam does not mean to test. Reword or retire it."};
}

Finding describe_drift(const Contrast& contrast, const ItemStatistics& item) {
  const bool easier = contrast.log_odds > 0.0;
  return {.flag = AuditFlag::drift,
          .message = fmt::format(
              "It has become {}: since about {:%Y-%m-%d}, {} {}, against {} expected from equally able "
              "learners before ({} and {}).",
              easier ? "easier" : "harder", fmt::gmtime(static_cast<std::time_t>(contrast.since)),
              html::percent(contrast.share_right), success_words(item), html::percent(contrast.matched_share_right),
              html::grouped(contrast.responses), html::counted(contrast.other_responses, "response")),
          .advice = easier ? "It may have leaked. Retire it and write a new one on the same point."
                           : "It may be out of date. Check it and its key against today's syllabus."};
}

double typical_slope_of(const BankStatistics& statistics) {
  std::vector<double> slopes;
  for (const ItemStatistics& item : statistics.items) {
    if (item.slope) {
      slopes.push_back(item.slope->value);
    }
  }
  return std::max(0.0, median(std::move(slopes)));
}

/// Runs one test on every item in use and returns the discoveries.
std::vector<Finding> discoveries(std::span<const data::Item> items,
                                 const std::function<std::optional<TestedItem>(std::size_t)>& test) {
  std::vector<double> p_values;
  std::vector<TestedItem> candidates;
  for (std::size_t item = 0; item < items.size(); ++item) {
    if (std::optional<TestedItem> tested = items[item].is_retired() ? std::nullopt : test(item)) {
      p_values.push_back(tested->p);
      if (tested->finding) {
        tested->finding->index = item;
        candidates.push_back(std::move(*tested));
      }
    }
  }
  const double threshold = discovery_threshold(std::move(p_values), kFalseDiscoveryRate);
  std::vector<Finding> findings;
  for (TestedItem& candidate : candidates) {
    if (candidate.p <= threshold) {
      findings.push_back(std::move(*candidate.finding));
    }
  }
  return findings;
}

}  // namespace

std::vector<Finding> check_responses(std::span<const data::Item> items, std::span<const data::Tally> tallies,
                                     const BankStatistics& statistics, const std::optional<Model>& model) {
  std::vector<Finding> findings;
  std::vector<bool> miskeyed(items.size());
  for (std::size_t item = 0; item < items.size(); ++item) {
    const ChoiceProfile& choices = statistics.items[item].choices;
    if (items[item].is_retired()) {
      continue;
    }
    const std::optional<Finding> key = check_key(items[item], tallies[item], choices);
    miskeyed[item] = dispute_key(choices, items[item].key).has_value();
    // What counts as a distractor is unknown while the key is in doubt.
    std::vector<Finding> found = key ? std::vector{*key} : check_options(items[item], tallies[item], choices);
    if (model && !key && std::ranges::count(found, AuditFlag::two_answers, &Finding::flag) == 0) {
      if (auto rising = find_rising_answer(items[item], choices, model->items[item], model->population)) {
        found.push_back(std::move(*rising));
      }
    }
    for (Finding& finding : check_typed_answers(items[item], statistics.items[item].parts)) {
      miskeyed[item] = miskeyed[item] || finding.severity == Severity::high;
      found.push_back(std::move(finding));
    }
    for (Finding& finding : found) {
      finding.index = item;
      findings.push_back(std::move(finding));
    }
  }

  const double typical_slope = typical_slope_of(statistics);
  const auto add = [&](const std::function<std::optional<TestedItem>(const ItemStatistics&)>& test) {
    for (Finding& finding : discoveries(items, [&](std::size_t item) { return test(statistics.items[item]); })) {
      if (miskeyed[finding.index]) {
        finding.severity = Severity::low;
        finding.advice = "Settle its key first: a wrong key would explain this.";
      }
      findings.push_back(std::move(finding));
    }
  };
  add([&](const ItemStatistics& item) { return test_discrimination(item, typical_slope); });
  add(test_shape);
  add([&](const ItemStatistics& item) {
    return test_contrast(item.dif,
                         [&](const Contrast& found) { return describe_dif(found, item, statistics.group_names); });
  });
  add([](const ItemStatistics& item) {
    return test_contrast(item.drift, [&](const Contrast& found) { return describe_drift(found, item); });
  });
  return findings;
}

}  // namespace ogive::analytics::audit
