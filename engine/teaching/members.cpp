#include "ogive/engine/teaching/members.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "ogive/data/store/learners/learner_search.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/study/study_plans.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/learners/histories.hpp"
#include "ogive/engine/learners/sittings.hpp"
#include "ogive/engine/readiness/forecaster.hpp"
#include "ogive/engine/study/study.hpp"
#include "ogive/irt/parallel.hpp"

namespace ogive::engine {
namespace {

using analytics::ClassMember;
using analytics::Risk;

/// This near their exam, a learner of whom too little is known is at risk.
constexpr int kDaysToFindOut = 14;

ClassMember member_from(const Exam& exam, const data::Learner& learner, const History& history,
                        const ClassScope& scope) {
  const data::StudyPlan plan = data::load_study_plan(exam.database(), learner.row);
  ClassMember member{.learner = learner.name,
                     .name = data::distinct_name(exam.database(), exam.row(), learner),
                     .group = learner.group,
                     .answers = history.attempts.size(),
                     .passed = data::has_passed(exam.database(), learner.row),
                     .exam_date = plan.exam_date};
  for (const Attempt& attempt : history.attempts) {
    if (attempt.time) {
      member.last_answered_at = std::max(member.last_answered_at.value_or(*attempt.time), *attempt.time);
    }
  }
  if (member.last_answered_at) {
    const data::Time idle = std::max<data::Time>(0, exam.now() - *member.last_answered_at) / data::kSecondsPerDay;
    member.idle_days = static_cast<int>(idle);
    member.stopped = !member.passed && idle >= scope.stopped_after_days;
  }
  if (!plan.exam_date.empty()) {
    member.days_left =
        static_cast<int>((parse_date(plan.exam_date) - TimeZone(plan.time_zone).date_at(exam.now())).count());
  }
  return member;
}

/// The learner's own page projects their chance at the pace of their plan. That says nothing of one who has stopped.
void judge_risk(const Exam& exam, ClassMember& member) {
  const int days = member.days_left.value_or(-1);
  if (days < 0 || member.passed) {
    return;
  }
  const std::optional<double> today = member.pass_probability();
  if (!today) {
    const bool too_little_known = (member.readiness || member.answers == 0) && days <= kDaysToFindOut;
    member.risk = member.stopped ? Risk::stopped : too_little_known ? Risk::too_few_answers : Risk::none;
    return;
  }
  if (member.stopped) {
    member.chance_on_date = today;
  } else if (const std::optional<irt::Range> projected = show_study(exam, member.learner).on_date) {
    member.chance_on_date = projected->value;
  }
  if (member.chance_on_date && !is_ready_as_shown(*member.chance_on_date)) {
    member.risk = member.stopped ? Risk::stopped : Risk::low_chance;
  }
}

std::vector<ClassMember> describe_members(const Exam& exam, std::span<const data::Learner> learners,
                                          const ClassScope& scope) {
  constexpr std::size_t kLearnersPerTask = 32;
  const auto bank = exam.bank();
  std::vector<ClassMember> members;
  std::vector<analytics::CountedAnswers> counted;
  members.reserve(learners.size());
  counted.reserve(learners.size());
  for (const data::Learner& learner : learners) {
    const History history = load_history(exam, *bank, learner.row);
    members.push_back(member_from(exam, learner, history, scope));
    counted.push_back(counted_answers(history));
  }
  if (exam.active_calibration()) {
    const auto forecaster = exam.derived<Forecaster>();
    const data::Time now = exam.now();
    irt::parallel_for(learners.size(), kLearnersPerTask, [&](std::size_t at) {
      members[at].readiness = forecaster->assess(learners[at], counted[at], now);
    });
  }
  for (ClassMember& member : members) {
    judge_risk(exam, member);
  }
  return members;
}

template <typename Entry>
std::vector<Entry> entries_in(const std::vector<Entry>& all, data::RowRange range) {
  const auto rest = std::span(all).subspan(std::min(range.offset, all.size()));
  const auto part = rest.first(std::min(range.limit, rest.size()));
  return {part.begin(), part.end()};
}

/// Reads the roster, or those in it that a search finds, a part at a time.
class Candidates {
 public:
  Candidates(const Exam& exam, const MemberQuery& query) : exam_(exam), group_(query.scope.group) {
    if (data::trim(query.search).empty()) {
      return;
    }
    std::vector<data::Learner> found =
        data::vector_of(data::search_learners(exam.database(), exam.row(), query.search),
                        [&](data::RowId row) { return data::load_learner(exam.database(), row); });
    std::erase_if(found, [&](const data::Learner& one) { return !group_.empty() && one.group != group_; });
    std::ranges::stable_sort(found, {}, [](const data::Learner& one) { return data::fold(one.shown_name()); });
    found_ = std::move(found);
  }

  [[nodiscard]] std::size_t size() const {
    return found_ ? found_->size() : data::count_class(exam_.database(), exam_.row(), group_);
  }

  [[nodiscard]] std::vector<data::Learner> read(data::RowRange range) const {
    return found_ ? entries_in(*found_, range) : data::load_roster(exam_.database(), exam_.row(), group_, range);
  }

 private:
  const Exam& exam_;
  std::string group_;
  std::optional<std::vector<data::Learner>> found_;
};

}  // namespace

bool fits_filter(const ClassMember& member, MemberFilter filter) {
  using analytics::Verdict;
  const Verdict verdict = member.readiness ? member.readiness->forecast.verdict : Verdict::too_early;
  switch (filter) {
    case MemberFilter::at_risk:
      return member.risk != Risk::none;
    case MemberFilter::stopped:
      return member.stopped;
    case MemberFilter::not_started:
      return member.answers == 0;
    case MemberFilter::ready:
      return verdict == Verdict::ready;
    case MemberFilter::borderline:
      return verdict == Verdict::borderline;
    case MemberFilter::not_yet:
      return verdict == Verdict::not_yet;
    case MemberFilter::too_early:
      break;
  }
  return verdict == Verdict::too_early;
}

MemberPage list_members(const Exam& exam, const MemberQuery& query, data::RowRange range) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  data::require_group(exam.database(), exam.row(), query.scope.group);
  const Candidates candidates(exam, query);
  const auto is_wanted = [&](const ClassMember& member) { return !query.only || fits_filter(member, *query.only); };
  const auto page_among = [&](data::RowRange rows, data::RowRange page) {
    const auto read = [&](data::RowRange batch) {
      batch = {.offset = rows.offset + batch.offset, .limit = std::min(batch.limit, rows.limit - batch.offset)};
      return describe_members(exam, candidates.read(batch), query.scope);
    };
    return filtered_page<ClassMember>(rows.limit, page, read, is_wanted);
  };
  const std::size_t size = candidates.size();
  if (query.order == MemberOrder::chance) {
    MemberPage all = page_among({.limit = size}, {});
    std::ranges::stable_sort(all.entries, {}, [](const ClassMember& one) {
      return std::pair(one.passed, one.pass_probability().value_or(2.0));
    });
    return {.entries = entries_in(all.entries, range), .total = all.total};
  }
  if (query.only) {
    return page_among({.limit = size}, range);
  }
  // The names alone say who is on the page, so nobody else's answers are read.
  range.limit = std::min(range.limit, size - std::min(size, range.offset));
  return {.entries = page_among(range, {}).entries, .total = size};
}

}  // namespace ogive::engine
