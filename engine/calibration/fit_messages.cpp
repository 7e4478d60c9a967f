#include "ogive/engine/calibration/fit_messages.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ogive/data/input/problems.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::engine {
namespace {

/// "7 questions ("q1", "q2", "q3" and 4 more)".
std::string list_some_items(const std::vector<std::size_t>& items, const ItemNamer& id_of, std::size_t most) {
  std::vector<std::string> ids;
  for (const std::size_t item : std::span(items).first(std::min(most, items.size()))) {
    ids.push_back(data::in_quotes(id_of(item)));
  }
  return fmt::format("{} ({}{})", data::count_of(items.size(), "question"), data::join(ids, ", "),
                     items.size() > most ? fmt::format(" and {} more", items.size() - most) : "");
}

std::string describe_unlinked(const std::vector<std::vector<std::size_t>>& groups, const ItemNamer& id_of) {
  constexpr std::size_t kMostGroups = 4;
  std::vector<std::string> parts;
  for (const auto& group : std::span(groups).first(std::min(kMostGroups, groups.size()))) {
    parts.push_back(list_some_items(group, id_of, 2));
  }
  return fmt::format(
      "The questions fall into {} groups that no learner links: {}{}. Difficulties compare across groups only if "
      "each group's learners are equally able; have some learners answer questions from several.",
      groups.size(), data::join(parts, "; "), groups.size() > kMostGroups ? "; and more" : "");
}

}  // namespace

std::string describe_warning(const irt::FitWarning& warning, const std::vector<std::vector<std::size_t>>& groups,
                             const ItemNamer& id_of) {
  const std::string items = list_some_items(warning.items, id_of, 5);
  switch (warning.kind) {
    case irt::FitWarningKind::not_converged:
      return fmt::format("The fit did not converge in {}; the estimates are those of the last.",
                         data::count_of(warning.count, "cycle"));
    case irt::FitWarningKind::few_learners:
      return fmt::format("The log has answers from only {}, so the estimates are rough.",
                         data::count_of(warning.count, "learner"));
    case irt::FitWarningKind::empty_learners:
      return fmt::format("Left out {} with no answers.", data::count_of(warning.count, "learner"));
    case irt::FitWarningKind::unlinked_groups:
      return describe_unlinked(groups, id_of);
    case irt::FitWarningKind::unseen:
      return fmt::format("Nobody has answered {}, so the log adds nothing there.", items);
    case irt::FitWarningKind::all_right:
      return fmt::format("Every answer to {} is right, so the difficulty stays a guess.", items);
    case irt::FitWarningKind::all_wrong:
      return fmt::format("Every answer to {} is wrong, so the difficulty stays a guess. Check the key.", items);
    case irt::FitWarningKind::negative_slope:
      return fmt::format("Weak learners do better than strong ones on {}: a is negative. Check the key.", items);
    case irt::FitWarningKind::runaway_slope:
      return fmt::format("The discrimination of {} is implausibly high: too few answers, or one repeats another.",
                         items);
  }
  return {};
}

std::string describe_choice(const irt::ModelChoice& choice) {
  if (choice.reason == irt::ChoiceReason::too_few_responses) {
    return "There are too few responses to compare models.";
  }
  std::vector<std::string> losses;
  losses.reserve(choice.evidence.size());
  for (const irt::ModelEvidence& evidence : choice.evidence) {
    losses.push_back(fmt::format("{} {:.4f}", irt::name_of(evidence.model), evidence.log_loss));
  }
  return fmt::format("{} the answers of {} {} (log loss: {}).",
                     choice.reason == irt::ChoiceReason::predicts_best ? "It predicted" : "No other model predicted",
                     data::count_of(choice.held_out_learners, "held-out learner"),
                     choice.reason == irt::ChoiceReason::predicts_best ? "best" : "clearly better",
                     data::join(losses, ", "));
}

}  // namespace ogive::engine
