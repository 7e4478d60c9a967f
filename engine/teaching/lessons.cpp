#include "ogive/engine/teaching/lessons.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "ogive/analytics/html/text.hpp"
#include "ogive/analytics/readiness/advice.hpp"
#include "ogive/analytics/readiness/score_distribution.hpp"
#include "ogive/data/markup/show_text.hpp"
#include "ogive/data/records/typed_answer.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/learners/histories.hpp"
#include "ogive/engine/readiness/cohort.hpp"

namespace ogive::engine {
namespace {

using analytics::ClassDomain;

/// Repeats are left out, since they show what was remembered, and so are answers that came too fast to have been read.
template <typename Visit>
void for_each_first_answer(const Exam& exam, const data::Bank& bank, std::string_view group, const Visit& visit) {
  data::require_group(exam.database(), exam.row(), group);
  const HistoryReader histories(exam, bank);
  for (const data::Learner& learner :
       data::load_roster(exam.database(), exam.row(), group, {}, data::RosterOrder::as_added)) {
    const History history = histories.read(learner.row);
    for (const Attempt& attempt : history.attempts) {
      if (attempt.calibrates()) {
        visit(attempt);
      }
    }
  }
}

double score_in(const ClassDomain& domain) {
  return domain.expected_score().value_or(domain.share_right().value_or(2.0));
}

std::vector<ClassDomain> counted_domains(const Exam& exam, std::string_view group) {
  const auto bank = exam.bank();
  std::map<std::string, ClassDomain> by_name;
  for (const data::DomainWeight& share : data::domain_shares(*bank)) {
    by_name[share.domain].domain.weight += share.weight;
  }
  for_each_first_answer(exam, *bank, group, [&](const Attempt& attempt) {
    if (attempt.speaks_of_learner) {
      ClassDomain& domain = by_name[(*bank)[attempt.item].domain];
      ++domain.answers;
      domain.right += attempt.is_right() ? 1 : 0;
    }
  });
  std::vector<ClassDomain> domains;
  domains.reserve(by_name.size());
  for (auto& [name, domain] : by_name) {
    domain.domain.name = name;
    domains.push_back(std::move(domain));
  }
  std::ranges::stable_sort(domains, {}, score_in);
  return domains;
}

/// As in a learner's own plan: the domain whose weight, times its distance from the goal, is the greatest.
void choose_domain_to_teach(const analytics::PassRule& rule, std::vector<ClassDomain>& domains) {
  const auto is_known = [](const ClassDomain& one) {
    return one.answers >= analytics::kFewestAnswers && one.domain.weight > 0.0;
  };
  double weight = 0.0;
  double score = 0.0;
  for (const ClassDomain& one : domains) {
    weight += is_known(one) ? one.domain.weight : 0.0;
    score += is_known(one) ? one.domain.weight * score_in(one) : 0.0;
  }
  if (domains.size() < 2 || weight <= 0.0) {
    return;
  }
  const double goal = analytics::study_goal(rule, {.score = {.value = score / weight}});
  const auto gain = [&](const ClassDomain& one) {
    return is_known(one) && !one.domain.name.empty() ? one.domain.weight * (goal - score_in(one)) : 0.0;
  };
  ClassDomain& best = *std::ranges::max_element(domains, {}, gain);
  best.teach_next = gain(best) > 0.0;
}

struct Misses {
  struct Given {
    std::string typed;  // As the first learner spelled it.
    std::size_t learners = 0;
  };
  std::size_t answers = 0;
  std::size_t missed = 0;
  std::map<std::pair<data::Choice, std::string>, Given> wrong;
};

constexpr std::size_t kOpeningBytes = 400;

std::string opening_of(const data::Text& text) {
  return analytics::html::opening_words(data::bare_words(text), kOpeningBytes);
}

std::string texts_of_options(const data::Item& item, data::Choice choice) {
  std::vector<std::string> texts;
  for (std::size_t option = 0; option < item.options.size(); ++option) {
    if (choice.contains(option)) {
      texts.push_back(opening_of(item.options[option].text));
    }
  }
  return data::join(texts, " + ");
}

/// Written as a typed answer is.
std::string best_answer_to(const data::Item& item) {
  return data::join_answer(data::vector_of(item.parts, [](const data::Part& part) {
    const auto best = std::ranges::max_element(part.accepted, {}, &data::Accepted::score);
    if (best == part.accepted.end()) {
      return std::string();
    }
    return part.choices.empty() ? data::describe(*best)
                                : opening_of(part.choices.at(static_cast<std::size_t>(best->answer.front() - 'A')));
  }));
}

analytics::MissedQuestion describe_misses(const data::Item& item, const Misses& misses) {
  analytics::MissedQuestion question{
      .item = item.id,
      .text = opening_of(item.text),
      .domain = item.domain,
      .held = item.status == data::ItemStatus::held,
      .answers = misses.answers,
      .missed = misses.missed,
      .key = item.key.letters(),
      .key_text = item.parts.empty() ? texts_of_options(item, item.key) : best_answer_to(item)};
  const auto commonest =
      std::ranges::max_element(misses.wrong, {}, [](const auto& one) { return one.second.learners; });
  if (commonest != misses.wrong.end()) {
    const data::Choice choice = commonest->first.first;
    question.wrong_answer = choice.letters();
    question.wrong_text = choice.empty() ? analytics::html::opening_words(commonest->second.typed, kOpeningBytes)
                                         : texts_of_options(item, choice);
    question.wrong_count = commonest->second.learners;
  }
  return question;
}

}  // namespace

std::vector<ClassDomain> class_domains(const Exam& exam, std::string_view group) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  std::vector<ClassDomain> domains;
  if (exam.active_calibration()) {
    domains = data::vector_of(assess_cohort(exam, group).domains,
                              [](const analytics::CohortDomain& pooled) { return ClassDomain{pooled}; });
  } else {
    domains = counted_domains(exam, group);
  }
  choose_domain_to_teach(analytics::pass_rule_of(exam.bank()->blueprint), domains);
  return domains;
}

std::vector<analytics::MissedQuestion> most_missed(const Exam& exam, std::string_view group) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto bank = exam.bank();
  std::vector<Misses> by_item(bank->size());
  for_each_first_answer(exam, *bank, group, [&](const Attempt& attempt) {
    Misses& misses = by_item[attempt.item];
    ++misses.answers;
    misses.missed += attempt.is_right() ? 0 : 1;
    if (!attempt.is_right() && (!attempt.answer.empty() || !attempt.typed.empty())) {
      ++misses.wrong.try_emplace({attempt.answer, data::comparable_answer(attempt.typed)}, Misses::Given{attempt.typed})
            .first->second.learners;
    }
  });
  std::vector<analytics::MissedQuestion> questions;
  for (std::size_t item = 0; item < by_item.size(); ++item) {
    if (by_item[item].missed > 0 && !(*bank)[item].is_retired()) {
      questions.push_back(describe_misses((*bank)[item], by_item[item]));
    }
  }
  // As if a few more had answered each one rightly, so that 1 of 1 does not come before 25 of 30.
  constexpr double kImaginedRight = 5.0;
  std::ranges::stable_sort(questions, std::greater<>(), [](const analytics::MissedQuestion& question) {
    return static_cast<double>(question.missed) / (static_cast<double>(question.answers) + kImaginedRight);
  });
  return questions;
}

analytics::ClassView view_class(const Exam& exam, const ClassScope& scope) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  return {.stopped_after_days = scope.stopped_after_days,
          .calibrated = exam.active_calibration().has_value(),
          .members = list_members(exam, {.scope = scope}).entries,
          .domains = class_domains(exam, scope.group),
          .missed = most_missed(exam, scope.group)};
}

}  // namespace ogive::engine
