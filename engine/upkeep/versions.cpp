#include "ogive/engine/upkeep/versions.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "ogive/data/blueprint/blueprint_file.hpp"
#include "ogive/data/error.hpp"
#include "ogive/engine/access/names.hpp"
#include "ogive/engine/study/calendar.hpp"
#include "ogive/engine/upkeep/version_effect.hpp"

namespace ogive::engine {
namespace {

/// The spelling of each domain of the bank and its blueprint, by its folded name.
data::StringMap<std::string> known_domains(const data::Bank& bank) {
  data::StringMap<std::string> known;
  for (const data::Item& item : bank.items()) {
    known.try_emplace(data::fold(item.domain), item.domain);
  }
  for (const data::DomainWeight& entry : bank.blueprint.domains) {
    known.try_emplace(data::fold(entry.domain), entry.domain);
  }
  known.erase("");
  return known;
}

[[noreturn]] void refuse_unknown_domain(const std::string& name, const data::StringMap<std::string>& known) {
  std::vector<std::string> names;
  names.reserve(known.size());
  for (const auto& [folded, spelling] : known) {
    names.push_back(spelling);
  }
  std::ranges::sort(names);
  throw data::Error::invalid(
      fmt::format("this exam has no domain {}{}", data::in_quotes(name), data::suggest(name, names)));
}

std::vector<data::DomainMove> checked_moves(const data::Bank& bank, const VersionOrder& order) {
  std::vector<data::DomainMove> moves;
  moves.reserve(order.renames.size() + order.drops.size());
  for (const data::DomainMove& rename : order.renames) {
    moves.push_back({rename.from, checked_name("a domain", std::string(data::trim(rename.to)))});
  }
  for (const std::string& drop : order.drops) {
    moves.push_back({.from = drop});
  }
  const data::StringMap<std::string> known = known_domains(bank);
  data::StringMap<std::string> staying = known;
  for (data::DomainMove& move : moves) {
    const auto found = known.find(data::fold(data::trim(move.from)));
    if (found == known.end()) {
      refuse_unknown_domain(move.from, known);
    }
    if (staying.erase(found->first) == 0) {
      throw data::Error::invalid(
          fmt::format("the domain {} is named twice; it can go only one way", data::in_quotes(move.from)));
    }
    move.from = found->second;
  }
  for (data::DomainMove& move : moves) {  // So that a merge leaves one spelling.
    move.to = staying.try_emplace(data::fold(move.to), move.to).first->second;
  }
  std::erase_if(moves, [](const data::DomainMove& move) { return move.from == move.to; });
  return moves;
}

void refuse_weights_of_old_domains(const data::Blueprint& blueprint, const std::vector<data::DomainMove>& moves) {
  std::set<std::string> new_names;
  for (const data::DomainMove& move : moves) {
    new_names.insert(data::fold(move.to));
  }
  const data::DomainMoves moving(moves);
  for (const data::DomainWeight& entry : blueprint.domains) {
    if (const data::DomainMove* move = moving.of(entry.domain);
        move != nullptr && !new_names.contains(data::fold(entry.domain))) {
      throw data::Error::invalid(fmt::format("the new blueprint still has the domain {}, which this version {}",
                                             data::in_quotes(entry.domain),
                                             move->to.empty() ? "drops" : "calls " + data::in_quotes(move->to)));
    }
  }
}

data::Blueprint new_blueprint(const data::Bank& bank, const VersionOrder& order,
                              const std::vector<data::DomainMove>& moves, data::Reading& reading) {
  const data::DomainMoves moving(moves);
  data::Blueprint blueprint = bank.blueprint;
  if (order.blueprint) {
    blueprint = data::read_blueprint({.name = order.blueprint_file, .bytes = *order.blueprint}, reading);
    refuse_weights_of_old_domains(blueprint, moves);
  } else {
    blueprint.domains = moving.carried_over(blueprint.domains);
  }
  if (order.blueprint && order.keep_rules && !blueprint.assembly.empty()) {
    throw data::Error::invalid("the new blueprint has its own rules for choosing questions, so today's cannot be kept");
  }
  if (!order.blueprint || order.keep_rules) {
    blueprint.assembly = moving.carried_over(bank.blueprint.assembly, bank);
  }
  return blueprint;
}

void refuse_while_one_waits(const std::vector<data::ExamVersion>& versions) {
  if (!versions.empty() && !versions.back().applied_at) {
    throw data::Error::conflict(fmt::format("the version {} is waiting for {}. Cancel it before you add another",
                                            data::in_quotes(versions.back().name), versions.back().starts_on));
  }
}

data::ExamVersion version_ordered(const Exam& exam, const VersionOrder& order, data::Reading& reading) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto bank = exam.bank();
  const TimeZone zone(order.time_zone);
  const Date day = order.from.empty() ? zone.date_at(exam.now()) : parse_date(order.from);
  const std::size_t number = data::load_exam_versions(exam.database(), exam.row()).size() + 2;
  data::ExamVersion version{
      .name = order.name.empty() ? fmt::format("Version {}", number) : checked_name("a version", order.name),
      .starts_on = format_date(day),
      .starts_at = zone.start_of(day),
      .moves = checked_moves(*bank, order)};
  version.blueprint = new_blueprint(*bank, order, version.moves, reading);
  if (version.moves.empty() && version.blueprint == bank->blueprint) {
    throw data::Error::invalid("this version changes nothing: give a new blueprint, or rename or drop a domain");
  }
  return version;
}

}  // namespace

VersionEffect add_exam_version(const Exam& exam, const VersionOrder& order) {
  data::Database& database = exam.database();
  data::Reading reading;
  VersionEffect effect = effect_of(exam, version_ordered(exam, order, reading));
  for (const data::Problem& skipped : reading.problems.skipped()) {
    effect.warnings.push_back(fmt::format("{}: {}", data::describe(skipped.place), skipped.reason));
  }

  data::Transaction transaction(database, data::Transaction::write);
  refuse_while_one_waits(data::load_exam_versions(database, exam.row()));
  data::save_exam_version(database, exam.row(), effect.version);
  if (!order.dry_run) {
    data::apply_due_version(database, exam.row(), exam.now());
    effect.version = data::load_exam_versions(database, exam.row()).back();
    transaction.commit();
  }
  return effect;
}

std::vector<data::ExamVersion> list_exam_versions(const Exam& exam) {
  return data::load_exam_versions(exam.database(), exam.row());
}

data::ExamVersion cancel_exam_version(const Exam& exam) {
  data::Transaction transaction(exam.database(), data::Transaction::write);
  std::vector<data::ExamVersion> versions = data::load_exam_versions(exam.database(), exam.row());
  if (versions.empty() || versions.back().applied_at) {
    throw data::Error::not_found("no version is waiting for its date. One that has taken effect can be undone");
  }
  data::delete_exam_version(exam.database(), versions.back().row);
  transaction.commit();
  return std::move(versions.back());
}

}  // namespace ogive::engine
