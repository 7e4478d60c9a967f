#include "ogive/engine/upkeep/version_effect.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/store/sessions/forms.hpp"
#include "ogive/engine/exam/preflight.hpp"
#include "ogive/engine/exam/rules.hpp"

namespace ogive::engine {
namespace {

/// Domains in the order in which they were first asked for.
class DomainRows {
 public:
  VersionDomain& operator[](const std::string& name) {
    const auto [position, added] = positions_.try_emplace(data::fold(name), rows.size());
    if (added) {
      rows.push_back({.name = name});
    }
    return rows[position->second];
  }

  std::vector<VersionDomain> rows;

 private:
  data::StringMap<std::size_t> positions_;
};

void tabulate_domains(const data::Bank& before, const data::Bank& after, VersionEffect& effect) {
  DomainRows domains;
  DomainRows dropped;
  for (const data::DomainWeight& share : data::domain_shares(after)) {
    domains[share.domain].share += share.weight;
  }
  for (const data::DomainMove& move : effect.version.moves) {
    if (move.to.empty()) {
      dropped[move.from];
    }
  }
  for (std::size_t item = 0; item < before.size(); ++item) {
    const std::string& was = before[item].domain;
    if (!after[item].is_retired()) {
      VersionDomain& domain = domains[after[item].domain];
      ++domain.questions;
      effect.moved += was != after[item].domain ? 1 : 0;
      if (std::ranges::count(domain.was, was) == 0) {
        domain.was.push_back(was);
      }
    } else if (!before[item].is_retired()) {
      ++dropped[was].questions;
      ++effect.retired;
    }
  }
  effect.domains = std::move(domains.rows);
  effect.dropped = std::move(dropped.rows);
}

/// Where there is a calibration, warn_of_supply tells of the domains without questions.
void warn_of_domains(bool is_calibrated, VersionEffect& effect) {
  for (const VersionDomain& domain : effect.domains) {
    if (domain.share > 0.0 && domain.questions == 0 && !is_calibrated) {
      effect.warnings.push_back(
          fmt::format("No question is in the domain {} yet. Until you add some, mocks leave it out.",
                      data::in_quotes(domain.name)));
    } else if (domain.share == 0.0 && domain.questions > 0 && !domain.name.empty()) {
      effect.warnings.push_back(
          fmt::format("The domain {} has {} but no share of the new exam. If it has a new name, rename it; if it is "
                      "gone, drop it.",
                      data::in_quotes(domain.name), data::count_of(domain.questions, "question")));
    }
  }
}

void warn_of_forms(const Exam& exam, const data::Bank& before, const data::Bank& after, VersionEffect& effect) {
  for (const data::Form& form : data::load_forms(exam.database(), before)) {
    if (const std::size_t lost = form.active_items(before).size() - form.active_items(after).size(); lost > 0) {
      effect.warnings.push_back(fmt::format("The form {} loses {}. Build new forms for the new version.",
                                            data::in_quotes(form.name), data::count_of(lost, "question")));
    }
  }
}

/// Whether the bank can still supply a mock.
void warn_of_supply(const CalibratedBank& calibrated, data::Bank after, VersionEffect& effect) {
  const ItemPool pool(std::make_shared<const CalibratedBank>(std::make_shared<const data::Bank>(std::move(after)),
                                                             calibrated.calibration));
  try {
    const data::SessionRules mock = resolve_rules({.mode = data::SessionMode::mock, .all_kinds = true}, pool.bank());
    std::ranges::move(thorough_preflight(pool, mock), std::back_inserter(effect.warnings));
  } catch (const data::Error& error) {
    effect.warnings.push_back(fmt::format("No mock can start under the new version: {}", error.what()));
  }
}

}  // namespace

VersionEffect effect_of(const Exam& exam, data::ExamVersion version) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto before = exam.bank();
  data::Bank after = *before;
  after.blueprint = version.blueprint;
  for (data::Item& item : data::DomainMoves(version.moves).changed_items(*before)) {
    const data::RowId row = after.row_of(after.require(item.id));
    after.put(row, std::move(item));
  }
  const bool waits = version.starts_at > exam.now();
  VersionEffect effect{.version = std::move(version), .waits = waits};
  tabulate_domains(*before, after, effect);
  warn_of_domains(exam.active_calibration().has_value(), effect);
  warn_of_forms(exam, *before, after, effect);
  if (after.blueprint.assembly != before->blueprint.assembly) {
    effect.warnings.emplace_back(after.blueprint.assembly.empty()
                                     ? "Today's rules for choosing questions end with this version."
                                     : "The rules for choosing questions change too. Check them in the new blueprint.");
  }
  if (exam.active_calibration()) {
    warn_of_supply(*exam.calibrated(), std::move(after), effect);
  }
  return effect;
}

}  // namespace ogive::engine
