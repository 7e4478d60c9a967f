#include "ogive/analytics/audit/bank_health.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "ogive/analytics/answers/model_curves.hpp"
#include "ogive/analytics/audit/checks/checks.hpp"
#include "ogive/analytics/html/format.hpp"

namespace ogive::analytics::audit {
namespace {

std::vector<std::string> notes_on_log(const BankHealth& health, const Log& log) {
  std::size_t keyed_choices = 0;
  std::size_t thin = 0;
  bool dif = false;
  bool drift = false;
  for (std::size_t item = 0; item < health.items.size(); ++item) {
    const ItemStatistics& statistics = health.statistics.items[item];
    keyed_choices += !health.items[item].key.empty() ? statistics.choices.count : 0;
    thin += !health.items[item].is_retired() && statistics.responses < 100 ? 1 : 0;
    dif = dif || statistics.dif;
    drift = drift || statistics.drift;
  }
  std::vector<std::string> notes;
  if (keyed_choices == 0 && log.typed.empty()) {
    notes.emplace_back(
        "Keys and options were not checked against the log: that needs the questions with their keys, and the option "
        "that each learner chose (an `answer` column).");
  }
  if (thin > 0) {
    notes.push_back(fmt::format("{} fewer than 100 responses, so only glaring faults can show.",
                                html::counted(thin, "question") + (thin == 1 ? " has" : " have")));
  }
  if (!dif) {
    notes.emplace_back(log.group_names.size() < 2
                           ? "Fairness between groups (DIF) was not checked: it needs a `group` column in the log."
                           : "Fairness between groups (DIF) was not checked: it needs 25 responses to a question from "
                             "a group and 25 from the others.");
  }
  if (!drift) {
    notes.emplace_back(log.times.empty() ? "Drift over time was not checked: it needs a `time` column in the log."
                                         : "Drift over time was not checked: it needs 25 earlier and 25 later "
                                           "responses to a question.");
  }
  return notes;
}

std::vector<std::string> notes_on_evidence(const BankHealth& health, const Log& log) {
  if (log.marks.size() > 0) {
    return notes_on_log(health, log);
  }
  const bool votes =
      std::ranges::any_of(health.tallies, [](const data::Tally& tally) { return !tally.counts.empty(); });
  std::vector<std::string> notes{fmt::format(
      "Only the text{} checked. These checks need response logs: telling a wrong key from a hard question, option "
      "curves, discrimination, misfit, fairness between groups (DIF) and drift.",
      votes ? " and the votes were" : " was")};
  if (!health.model) {
    notes.emplace_back("Advice on what to write needs a calibration.");
  }
  return notes;
}

std::vector<irt::ItemPosterior> curves_in_use(const std::vector<data::Item>& items, const Model& model) {
  std::vector<irt::ItemPosterior> curves;
  for (std::size_t item = 0; item < items.size(); ++item) {
    if (!items[item].is_retired()) {
      curves.push_back(at_centre(model.items[item]));
    }
  }
  return curves;
}

}  // namespace

BankHealth check_bank(std::vector<data::Item> items, std::vector<data::Tally> tallies, const Log& log,
                      std::optional<Model> model, const ExamTarget& target) {
  if (model ? model->items.size() != items.size() : log.marks.size() > 0) {
    throw std::invalid_argument("the audit needs a model with one curve for each item");
  }
  BankHealth health{.items = std::move(items), .tallies = std::move(tallies), .model = std::move(model)};
  health.statistics = measure_bank(log, health.model.value_or(Model()), health.items);
  if (health.model) {
    health.marginal_reliability =
        marginal_reliability(curves_in_use(health.items, *health.model), health.model->population);
    health.coverage = find_gaps(health.items, *health.model, target);
  }
  health.findings = check_responses(health.items, health.tallies, health.statistics, health.model);
  std::ranges::move(find_duplicates(health.items), std::back_inserter(health.findings));
  std::ranges::move(check_option_texts(health.items), std::back_inserter(health.findings));
  sort_worst_first(health.findings);
  health.notes = notes_on_evidence(health, log);
  return health;
}

}  // namespace ogive::analytics::audit
