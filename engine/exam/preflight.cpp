#include "ogive/engine/exam/preflight.hpp"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "ogive/data/vectors.hpp"
#include "ogive/engine/exam/content.hpp"
#include "ogive/engine/exam/modes.hpp"
#include "ogive/engine/exam/specification/feasibility.hpp"
#include "ogive/engine/exam/topic_hint.hpp"

namespace ogive::engine {
namespace {

std::string questions_in_words(int count) { return data::count_of(static_cast<std::size_t>(count), "question"); }

std::string describe_missing_domain(const ItemPool& pool, const PoolDomain& missing) {
  std::vector<std::string> unweighted;
  for (const PoolDomain& domain : pool.domains) {
    if (domain.share == 0.0 && !domain.items.empty()) {
      unweighted.push_back(domain.name);
    }
  }
  return fmt::format("The blueprint has the domain \"{}\", but the bank has no question in it{}{}", missing.name,
                     data::suggest(missing.name, unweighted), topic_hint(pool.bank(), missing.name));
}

std::optional<std::string> domain_shortfall(const ItemPool& pool, const PoolDomain& domain, int needed,
                                            const data::SessionRules& rules) {
  if (domain.share > 0.0 && domain.items.empty()) {
    return describe_missing_domain(pool, domain);
  }
  const std::string subject = domain.name.empty() ? "The bank" : fmt::format("The domain \"{}\"", domain.name);
  const int capacity = rules.all_kinds ? domain.capacity : domain.choice_capacity;
  if (domain.name.empty() && needed > capacity && rules.min_length <= capacity) {
    return fmt::format("The bank can supply only {}, so the exam may end before its limit of {}.",
                       questions_in_words(capacity), rules.max_length);
  }
  if (needed > capacity) {
    return fmt::format("{} has too few questions: an exam of {} needs {}, and it can supply {}.", subject,
                       rules.max_length, needed, capacity);
  }
  if (rules.max_exposure && needed > *rules.max_exposure * capacity + 1e-9) {
    return fmt::format("{} has too few questions for an exposure cap of {:g}: each exam takes {} of its {}.", subject,
                       *rules.max_exposure, needed, questions_in_words(capacity));
  }
  return std::nullopt;
}

void warn_of_constraints(const RealExam& exam, const data::SessionRules& rules, std::vector<std::string>& warnings) {
  warnings.insert(warnings.end(), exam.doubts().begin(), exam.doubts().end());
  const data::Blueprint& blueprint = exam.bank().blueprint;
  if (has_counts(blueprint) && !exam.is_full_length(rules.max_length)) {
    warnings.push_back(fmt::format("The blueprint's counts are for {}. This session keeps to them in proportion.",
                                   questions_in_words(exam.length())));
  }
  if (has_counts(blueprint) && rules.min_length < rules.max_length) {
    warnings.emplace_back(blueprint.assembly.order_by.empty()
                              ? "This session may stop before it has met the blueprint's minimums."
                              : "The blueprint has both counts and an order, so this session cannot stop early.");
  }
  for (const Rule& rule : exam.rules()) {
    const auto active = std::ranges::count(rule.items, data::ItemStatus::active,
                                           [&](data::ItemIndex item) { return exam.bank()[item].status; });
    if (rules.max_exposure && rule.kind <= Rule::Kind::count &&
        exam.bounds(rule, rules.max_length).min > *rules.max_exposure * static_cast<double>(active) + 1e-9) {
      warnings.push_back(fmt::format("The exposure cap of {:g} gives way to {}, since the bank has only {} for it.",
                                     *rules.max_exposure, rule.words, questions_in_words(static_cast<int>(active))));
    }
  }
}

}  // namespace

std::vector<std::string> preflight(const ItemPool& pool, const data::SessionRules& rules) {
  std::vector<std::string> warnings;
  if (!rules.all_kinds && !pool.with_parts.empty()) {
    warnings.push_back(
        fmt::format("Only choice questions are asked, which leaves out {}. Ask for all kinds to include typed, ordered "
                    "and matched answers.",
                    data::count_of(pool.with_parts.size(), "question")));
  }
  if (mode_of(rules.mode).teaches) {
    return warnings;
  }
  if (needs_solver(pool, rules)) {
    warn_of_constraints(pool.real_exam(), rules, warnings);
    if (pool.real_exam().is_full_length(rules.max_length)) {
      return warnings;
    }
  }
  if (pool.bank().blueprint.domains.empty()) {
    PoolDomain whole_bank;
    for (const PoolDomain& domain : pool.domains) {
      whole_bank.capacity += domain.capacity;
      whole_bank.choice_capacity += domain.choice_capacity;
    }
    if (std::optional<std::string> warning = domain_shortfall(pool, whole_bank, rules.max_length, rules)) {
      warnings.push_back(std::move(*warning));
    }
    return warnings;
  }
  const std::vector<int> needed = apportion(pool.shares(), rules.max_length, rules.seed);
  int unweighted = 0;
  for (std::size_t domain = 0; domain < needed.size(); ++domain) {
    if (std::optional<std::string> warning = domain_shortfall(pool, pool.domains[domain], needed[domain], rules)) {
      warnings.push_back(std::move(*warning));
    }
    unweighted += pool.domains[domain].share == 0.0 ? pool.domains[domain].capacity : 0;
  }
  if (unweighted > 0 && !warnings.empty()) {
    warnings.push_back(fmt::format("The bank has {} outside the blueprint's domains, asked only when no other is left.",
                                   questions_in_words(unweighted)));
  }
  return warnings;
}

std::vector<std::string> thorough_preflight(const ItemPool& pool, const data::SessionRules& rules) {
  std::vector<std::string> warnings = preflight(pool, rules);
  if (!needs_solver(pool, rules)) {
    return warnings;
  }
  const RealExam& exam = pool.real_exam();
  const ItemList forced = forced_items(exam, rules.all_kinds, exam.example(rules.all_kinds));
  if (!forced.empty()) {
    const auto ids = data::vector_of(forced, [&](data::ItemIndex item) { return pool.bank()[item].id; });
    warnings.push_back(fmt::format("The constraints force {0} into every exam, so the exposure cap gives way for {1}.",
                                   data::join(ids, ", "), forced.size() == 1 ? "it" : "them"));
  }
  return warnings;
}

}  // namespace ogive::engine
