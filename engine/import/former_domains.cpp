#include "ogive/engine/import/former_domains.hpp"

#include <map>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "ogive/data/store/upkeep/exam_versions.hpp"

namespace ogive::engine {

FormerDomains::FormerDomains(const Exam& exam, data::Problems& problems) : problems_(problems) {
  std::map<std::string, std::string> heirs;  // By the folded former name.
  for (const data::ExamVersion& version : data::load_exam_versions(exam.database(), exam.row())) {
    if (!version.applied_at) {
      continue;
    }
    const data::DomainMoves moves(version.moves);
    for (auto& [former, heir] : heirs) {
      if (const data::DomainMove* move = moves.of(heir); move != nullptr && !move->to.empty()) {
        heir = move->to;
      }
    }
    for (const data::DomainMove& move : version.moves) {
      if (move.to.empty()) {
        dropped_.insert(data::fold(move.from));
      } else {
        heirs[data::fold(move.from)] = move.to;
      }
    }
  }
  if (heirs.empty() && dropped_.empty()) {
    return;
  }
  const auto bank = exam.bank();
  const auto keep = [&](const std::string& domain, bool is_asked) {
    const std::string folded = data::fold(domain);
    heirs.erase(folded);
    if (is_asked) {
      dropped_.erase(folded);
    }
  };
  for (const data::Item& item : bank->items()) {
    keep(item.domain, !item.is_retired());
  }
  for (const data::DomainWeight& entry : bank->blueprint.domains) {
    keep(entry.domain, true);
  }
  std::vector<data::DomainMove> renames;
  renames.reserve(heirs.size());
  for (const auto& [former, heir] : heirs) {
    renames.push_back({former, heir});
  }
  renamed_ = data::DomainMoves(renames);
}

std::string FormerDomains::today(const std::string& domain, const data::Place& place) {
  const data::DomainMove* move = renamed_.of(domain);
  if (move == nullptr) {
    return domain;
  }
  if (warned_.insert(move->from).second) {
    problems_.warn(place,
                   fmt::format("the domain {} is called {} since a new version of the exam, and was read as that.",
                               data::in_quotes(domain), data::in_quotes(move->to)));
  }
  return move->to;
}

void FormerDomains::retire_if_dropped(data::Item& item, const data::Place& place) {
  if (dropped_.empty() || item.is_retired() || !dropped_.contains(data::fold(item.domain))) {
    return;
  }
  item.status = data::ItemStatus::retired;
  if (warned_.insert(data::fold(item.domain)).second) {
    problems_.warn(place,
                   fmt::format("a new version of the exam dropped the domain {}, so its new questions are stored "
                               "as retired.",
                               data::in_quotes(item.domain)));
  }
}

void FormerDomains::rename_in(data::Blueprint& blueprint, const data::Place& place) {
  if (renamed_.empty()) {
    return;
  }
  for (const data::DomainWeight& entry : blueprint.domains) {
    static_cast<void>(today(entry.domain, place));
  }
  blueprint.domains = renamed_.carried_over(blueprint.domains);
  blueprint.assembly = renamed_.carried_over(std::move(blueprint.assembly), data::Bank());
}

}  // namespace ogive::engine
