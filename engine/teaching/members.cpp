#include "ogive/engine/teaching/members.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "ogive/data/store/study/study_plans.hpp"
#include "ogive/data/text/unicode.hpp"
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

std::string searched_form(std::string_view text) {
  return data::in_form(data::fold(text), data::UnicodeForm::unaccented);
}

/// Reads the roster, or those in it that a search finds, a stretch at a time.
class Candidates {
 public:
  Candidates(const Exam& exam, const MemberQuery& query) : exam_(exam), group_(query.scope.group) {
    if (const std::string wanted = searched_form(query.search); !wanted.empty()) {
      found_ = data::load_roster(exam.database(), exam.row(), group_);
      std::erase_if(*found_, [&](const data::Learner& learner) {
        return searched_form(learner.name).find(wanted) == std::string::npos &&
               searched_form(learner.display_name).find(wanted) == std::string::npos;
      });
    }
  }

  [[nodiscard]] std::size_t size() const {
    return found_ ? found_->size() : data::count_class(exam_.database(), exam_.row(), group_);
  }

  [[nodiscard]] std::vector<data::Learner> read(data::Stretch stretch) const {
    if (!found_) {
      return data::load_roster(exam_.database(), exam_.row(), group_, stretch);
    }
    const auto rest = std::span(*found_).subspan(std::min(stretch.offset, found_->size()));
    const auto part = rest.first(std::min(stretch.limit, rest.size()));
    return {part.begin(), part.end()};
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

MemberPage list_members(const Exam& exam, const MemberQuery& query, data::Stretch stretch) {
  constexpr std::size_t kLargestBatch = 2048;  // Only a batch's answers are in memory at once.
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  data::require_group(exam.database(), exam.row(), query.scope.group);
  const Candidates candidates(exam, query);
  const std::size_t size = candidates.size();
  const bool by_name = query.order == MemberOrder::name;

  // Unless their standing decides who is on the page, those before and after it need not be looked at.
  const bool page_is_known = by_name && !query.only;
  const std::size_t end = page_is_known ? std::min(size, stretch.offset + stretch.limit) : size;
  const std::size_t skipped = page_is_known ? 0 : stretch.offset;
  std::size_t next = page_is_known ? stretch.offset : 0;
  std::vector<ClassMember> kept;
  while (next < end && (!by_name || kept.size() <= skipped + stretch.limit)) {
    // While a filter is filling its page, each batch is as large as all before it.
    const std::size_t batch = std::min({end - next, kLargestBatch, by_name ? std::max(stretch.limit, next) : size});
    for (ClassMember& member : describe_members(exam, candidates.read({next, batch}), query.scope)) {
      if (!query.only || fits_filter(member, *query.only)) {
        kept.push_back(std::move(member));
      }
    }
    next += batch;
  }
  if (!by_name) {
    std::ranges::stable_sort(kept, {},
                             [](const ClassMember& member) { return member.pass_probability().value_or(2.0); });
  }

  MemberPage page;
  if (page_is_known || next >= end) {
    page.total = page_is_known ? size : kept.size();
  }
  kept.resize(std::min(kept.size(), skipped + stretch.limit));
  kept.erase(kept.begin(), kept.begin() + static_cast<std::ptrdiff_t>(std::min(skipped, kept.size())));
  page.members = std::move(kept);
  return page;
}

}  // namespace ogive::engine
