#include "ogive/engine/exam/specification/feasibility.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/format.h>

#include "ogive/data/error.hpp"
#include "ogive/engine/exam/specification/choose_test.hpp"
#include "ogive/engine/exam/specification/conflict.hpp"

namespace ogive::engine {
namespace {

constexpr double kSecondsToFindTest = 10.0;
constexpr double kSecondsPerTrial = 1.0;

/// For any test at all. What follows from the exam's length binds only if the blueprint states one.
TestRequest any_test(const Specification& specification, bool all_kinds, double seconds) {
  TestRequest request{.length = specification.length(), .limits = {.seconds = seconds}};
  for (data::ItemIndex item = 0; item < specification.bank().size(); ++item) {
    if (is_usable(specification.bank()[item], all_kinds)) {
      request.candidates.push_back({.item = item});
    }
  }
  for (const Rule& rule : specification.rules()) {
    request.waived.push_back(rule.kind == Rule::Kind::mix ||
                             (rule.kind <= Rule::Kind::count && !specification.is_full_length(request.length)));
  }
  return request;
}

std::string describe_supply(const Specification& specification, const Rule& rule, bool all_kinds) {
  const data::Bank& bank = specification.bank();
  if (rule.kind == Rule::Kind::passage_count) {
    const auto has_usable = [&](const ItemList& items) {
      return std::ranges::any_of(items, [&](data::ItemIndex item) { return is_usable(bank[item], all_kinds); });
    };
    return fmt::format(" (the bank has {})", std::ranges::count_if(specification.passages().items, has_usable));
  }
  std::size_t usable = 0;
  std::size_t retired = 0;
  std::size_t held = 0;
  for (const data::ItemIndex item : rule.items) {
    usable += is_usable(bank[item], all_kinds) ? 1 : 0;
    retired += bank[item].is_retired() ? 1 : 0;
    held += bank[item].status == data::ItemStatus::held ? 1 : 0;
  }
  const std::size_t other_kinds = rule.items.size() - usable - retired - held;
  if (rule.kind == Rule::Kind::include) {
    return usable > 0 ? ""
                      : fmt::format(" ({})", retired > 0       ? "it is retired"
                                             : held > 0        ? "it is held"
                                             : other_kinds > 0 ? "it is no choice question"
                                                               : "there is no such question");
  }
  if (rule.kind > Rule::Kind::together || (rule.min == 0.0 && rule.kind != Rule::Kind::together)) {
    return "";
  }
  return fmt::format(" (the bank can supply {}{}{}{})", usable, retired > 0 ? fmt::format("; {} retired", retired) : "",
                     held > 0 ? fmt::format("; {} held", held) : "",
                     other_kinds > 0 ? fmt::format("; {} of other kinds than choice", other_kinds) : "");
}

std::string describe_conflict(const Specification& specification, bool all_kinds) {
  const TestRequest whole = any_test(specification, all_kinds, kSecondsPerTrial);
  RuleSet binding;
  for (std::size_t rule = 0; rule < whole.waived.size(); ++rule) {
    if (!whole.waived[rule]) {
      binding.push_back(rule);
    }
  }
  const auto hurry = std::chrono::steady_clock::now() + std::chrono::duration<double>(kSecondsToFindTest);
  const RuleSet conflict = smallest_conflict(binding, [&](const RuleSet& rules) {
    TestRequest trial = whole;
    trial.limits.seconds /= std::chrono::steady_clock::now() > hurry ? 20.0 : 1.0;
    trial.waived.assign(trial.waived.size(), true);
    for (const std::size_t rule : rules) {
      trial.waived[rule] = false;
    }
    const TestSolution solution = choose_test(specification, std::move(trial));
    return solution.proven && !solution.items;
  });
  std::string text = conflict.size() == 1 ? "no exam can meet this rule of the blueprint:\n"
                                          : "no exam can meet these rules of the blueprint at once:\n";
  for (const std::size_t number : conflict) {
    const Rule& rule = specification.rules()[number];
    text += fmt::format("  - {}{}\n", rule.words, describe_supply(specification, rule, all_kinds));
  }
  if (!all_kinds && choose_test(specification, any_test(specification, true, kSecondsPerTrial)).items) {
    return text + "That is because only choice questions were asked for. Ask for all kinds of question.";
  }
  return text + fmt::format("Loosen {}, or add or restore questions.", conflict.size() == 1 ? "it" : "one of them");
}

}  // namespace

ItemList require_feasible_test(const Specification& specification, bool all_kinds) {
  if (!specification.faults().empty()) {
    throw data::Error::conflict("the blueprint does not fit the bank. " + data::join(specification.faults(), "\n"));
  }
  TestSolution solution = choose_test(specification, any_test(specification, all_kinds, kSecondsToFindTest));
  if (solution.items) {
    return std::move(*solution.items);
  }
  throw data::Error::conflict(
      solution.proven
          ? describe_conflict(specification, all_kinds)
          : fmt::format("no exam that meets the blueprint was found in {} seconds. Loosen its tightest rules",
                        kSecondsToFindTest));
}

ItemList forced_items(const Specification& specification, bool all_kinds, const ItemList& test) {
  const data::IdList& included = specification.bank().blueprint.assembly.include;
  ItemList suspects = test;
  std::erase_if(suspects, [&](data::ItemIndex item) {
    return std::ranges::find(included, specification.bank()[item].id) != included.end();
  });
  ItemList forced;
  while (!suspects.empty()) {
    const data::ItemIndex tried = suspects.back();
    suspects.pop_back();
    TestRequest request = any_test(specification, all_kinds, kSecondsPerTrial);
    std::erase_if(request.candidates, [tried](const Candidate& candidate) { return candidate.item == tried; });
    // A test that avoids the other suspects clears them too.
    for (Candidate& candidate : request.candidates) {
      candidate.worth = std::ranges::binary_search(suspects, candidate.item) ? -1.0 : 0.0;
    }
    request.limits.gap = static_cast<double>(test.size());
    const TestSolution other = choose_test(specification, std::move(request));
    if (other.items) {
      std::erase_if(suspects, [&](data::ItemIndex item) { return !std::ranges::binary_search(*other.items, item); });
    } else if (other.proven) {
      forced.insert(forced.begin(), tried);
    }
  }
  return forced;
}

}  // namespace ogive::engine
