#include "ogive/engine/session/crowds.hpp"

#include <algorithm>

#include "ogive/analytics/answers/key_disputes.hpp"
#include "ogive/analytics/audit/checks/checks.hpp"
#include "ogive/data/store/bank/fixes.hpp"
#include "ogive/data/store/marks/first_answers.hpp"
#include "ogive/engine/exam/shuffle.hpp"

namespace ogive::engine {
namespace {

std::vector<double> shares_as_shown(const data::Item& item, const OptionOrder& order, const data::Tally& tally,
                                    double people) {
  std::vector<double> shares(item.options.size());
  for (std::size_t shown = 0; shown < shares.size(); ++shown) {
    shares[shown] = std::min(1.0, static_cast<double>(tally.votes_including(order.in_bank(shown))) / people);
  }
  return shares;
}

/// The audit's rule, unless the owner has looked into the dispute and dismissed it.
data::Choice answer_preferred_by(const data::Tally& votes, const Exam& exam, const data::Bank& bank,
                                 data::ItemIndex item) {
  const auto finding = analytics::audit::check_key(bank[item], votes, {});
  if (!finding || finding->severity == analytics::Severity::low ||
      data::load_dismissals(exam.database(), bank).contains({item, std::string(analytics::kKeyDisputed)})) {
    return {};
  }
  return finding->suggested_key;
}

void add_community(const Exam& exam, const data::Bank& bank, data::ItemIndex index, const OptionOrder& order,
                   Crowds& crowds) {
  const data::Item& item = bank[index];
  const data::Tally votes = data::load_all_votes(exam.database(), bank, index);
  if (votes.total() == 0 || item.options.empty()) {
    return;
  }
  const auto total = static_cast<double>(votes.total());
  if (item.key.size() > 1 && votes.is_by_option()) {
    // Each voter counts once for each option that they chose, and nothing says which went together.
    crowds.community =
        AnswerShares{.answers = votes.total(),
                     .options = shares_as_shown(item, order, votes, total / static_cast<double>(item.key.size()))};
    return;
  }
  crowds.community = AnswerShares{.answers = votes.total(),
                                  .right = static_cast<double>(votes.votes_for(item.key)) / total,
                                  .options = shares_as_shown(item, order, votes, total)};
  crowds.community_prefers = order.as_shown(answer_preferred_by(votes, exam, bank, index));
}

std::optional<AnswerShares> shares_of_learners(const data::Item& item, const OptionOrder& order,
                                               const data::FirstAnswers& first) {
  if (first.learners < kFewestOtherLearners) {
    return std::nullopt;
  }
  AnswerShares shares{.answers = first.learners,
                      .right = static_cast<double>(first.right) / static_cast<double>(first.learners)};
  if (first.choices.total() >= kFewestOtherLearners) {
    shares.options = shares_as_shown(item, order, first.choices, static_cast<double>(first.choices.total()));
  }
  return shares;
}

}  // namespace

void add_crowds(const Exam& exam, const data::Bank& bank, const data::Session& session,
                std::span<ReviewedQuestion> questions) {
  for (ReviewedQuestion& reviewed : questions) {
    const data::SessionItem& asked = session.items[reviewed.question.position - 1];
    if (reviewed.withheld.empty() && !asked.superseded) {
      const OptionOrder order(bank[asked.item], asked.option_order);
      add_community(exam, bank, asked.item, order, reviewed.crowds);
      reviewed.crowds.learners = shares_of_learners(
          bank[asked.item], order, data::load_first_answers(exam.database(), bank, asked.item, session.learner.row));
    }
  }
}

}  // namespace ogive::engine
