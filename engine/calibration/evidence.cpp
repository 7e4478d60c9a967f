#include "ogive/engine/calibration/evidence.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "ogive/data/store/bank/votes.hpp"
#include "ogive/data/store/changes/meanings.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/engine/bank/outcomes.hpp"
#include "ogive/engine/learners/first_attempts.hpp"
#include "ogive/engine/learners/sittings.hpp"
#include "ogive/engine/readiness/outcomes.hpp"

namespace ogive::engine {
namespace {

/// A bare item is taken to have four options.
double blind_chance(const data::Item& item) {
  if (item.is_bare()) {
    return 1.0 / 4.0;
  }
  double answers = 1.0;  // The ways to fill in the parts, or options choose key size.
  for (std::size_t place = 0; place < item.parts.size(); ++place) {
    constexpr double kLikelyTypedAnswers = 50.0;
    const data::Part& part = item.parts[place];
    const std::size_t used = item.kind == data::QuestionKind::ordering ? place : 0;
    answers *=
        part.kind == data::PartKind::pick ? static_cast<double>(part.choices.size() - used) : kLikelyTypedAnswers;
  }
  for (std::size_t chosen = 0; chosen < item.key.size(); ++chosen) {
    answers *= static_cast<double>(item.options.size() - chosen) / static_cast<double>(chosen + 1);
  }
  return 1.0 / std::max(2.0, answers);
}

irt::DifficultyLabel label_of(const data::Item& item) {
  using enum irt::DifficultyLabel;
  const std::string& label = item.difficulty_label;
  return label == "easy" ? easy : label == "medium" ? medium : label == "hard" ? hard : none;
}

/// How many voters chose the key. Where a multi-select question's votes are listed option by option, the least
/// popular option of the key stands for the whole.
irt::Votes votes_for_key(const data::Item& item, const data::Tally& tally) {
  if (item.key.empty()) {
    return {};
  }
  const auto total = static_cast<double>(tally.total());
  if (item.key.size() == 1 || !tally.is_by_option()) {
    return {.right = static_cast<double>(tally.votes_for(item.key)), .total = total};
  }
  irt::Votes votes{.right = total, .total = total / static_cast<double>(item.key.size())};
  for (std::size_t option = 0; option < item.options.size(); ++option) {
    const auto count = static_cast<double>(tally.votes_including(option));
    votes.total = std::max(votes.total, count);
    votes.right = item.key.contains(option) ? std::min(votes.right, count) : votes.right;
  }
  return votes;
}

/// With part marks, a vote is right by the share of them that it earns.
irt::Votes votes_on(const data::Bank& bank, data::ItemIndex index, const data::Tally& tally) {
  irt::Votes votes = votes_for_key(bank[index], tally);
  if (const int top = bank.max_score(index); top > 1 && votes.total > 0.0) {
    votes.right = 0.0;
    for (const data::VoteCount& count : tally.counts) {
      const data::Outcome earned = bank.mark(index, count.answer).value_or(data::Outcome::wrong);
      votes.right += static_cast<double>(count.votes * data::score_of(earned, top)) / top;
    }
  }
  return votes;
}

}  // namespace

void Evidence::count_responses() {
  response_counts.assign(first_attempts.item_count(), 0);
  for (const irt::Response response : first_attempts.all()) {
    ++response_counts[response.item()];
  }
  learners = 0;
  for (std::size_t learner = 0; learner < first_attempts.learner_count(); ++learner) {
    learners += first_attempts.of(learner).empty() ? 0 : 1;
  }
}

void Evidence::leave_out(std::span<const analytics::Suspect> suspects) {
  irt::Responses kept(first_attempts.item_count());
  std::vector<data::Choice> kept_choices;
  std::span<const data::Choice> remaining = choices;
  for (std::size_t learner = 0; learner < first_attempts.learner_count(); ++learner) {
    const std::span<const irt::Response> answers = first_attempts.of(learner);
    const std::span<const data::Choice> own = remaining.first(std::min(answers.size(), remaining.size()));
    remaining = remaining.subspan(own.size());
    if (std::ranges::binary_search(suspects, learner, {}, &analytics::Suspect::learner)) {
      kept.add_learner({});
      histories[learner] = {};
    } else {
      kept.add_learner(answers);
      kept_choices.insert(kept_choices.end(), own.begin(), own.end());
    }
  }
  first_attempts = std::move(kept);
  choices = std::move(kept_choices);
  left_out.insert(left_out.end(), suspects.begin(), suspects.end());
  count_responses();
}

bool Evidence::has_votes() const {
  return std::ranges::any_of(votes, [](const irt::Votes& item) { return item.total > 0.0; });
}

Evidence gather_evidence(const Exam& exam) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  Evidence evidence{.bank = exam.bank(),
                    .previous = exam.active_calibration() ? exam.calibrated() : nullptr,
                    .revision = data::load_exam_state(exam.database(), exam.row()).evidence_revision,
                    .meanings = data::load_meanings(exam.database(), exam.row())};
  analytics::Log log = load_first_attempts(exam, {.visit = [&](const data::Learner& learner, const History& history) {
                                             evidence.roll.push_back(learner);
                                             evidence.histories.push_back(counted_answers(history));
                                           }});
  evidence.first_attempts = std::move(log.marks);
  evidence.choices = std::move(log.choices);
  const data::Bank& bank = *evidence.bank;
  const std::vector<data::Tally> tallies = data::load_tallies(exam.database(), bank);
  evidence.forms = forms_of(bank, evidence.first_attempts, tallies);
  data::StringMap<std::size_t> domains;
  for (data::ItemIndex index = 0; index < bank.size(); ++index) {
    const data::Item& item = bank[index];
    evidence.votes.push_back(votes_on(bank, index, tallies[index]));
    evidence.traits.push_back(
        {.domain = domains.try_emplace(item.domain, domains.size()).first->second, .label = label_of(item)});
    constexpr double kShareOfChance = 0.8;  // Distractors are written to attract.
    evidence.guessing.push_back(bank.max_score(index) > 1 ? 0.0 : kShareOfChance * blind_chance(item));
  }
  const HistoryReader histories(exam, bank);
  std::set<data::RowId> reporters;
  for (const data::StoredOutcome& outcome : data::load_outcomes(exam.database(), exam.row())) {
    // A learner could report a result every day, so only their first moves everyone's forecasts.
    if (outcome.self_reported && !reporters.insert(outcome.learner).second) {
      continue;
    }
    evidence.real_results.push_back(
        {outcome.passed, moment_of(outcome), counted_answers(histories.read_before(outcome))});
  }
  evidence.count_responses();
  return evidence;
}

std::vector<analytics::Suspect> screen_learners(const Evidence& evidence, std::span<const irt::ItemPosterior> items,
                                                const irt::Normal& population, analytics::Proof proof) {
  std::vector<std::size_t> too_fast(evidence.histories.size());
  std::ranges::transform(evidence.histories, too_fast.begin(),
                         [](const analytics::CountedAnswers& counted) { return counted.set_aside.too_fast; });
  std::vector<double> chances(items.size());
  std::ranges::transform(evidence.bank->items(), chances.begin(), blind_chance);
  return analytics::find_suspects({evidence.first_attempts, too_fast, items, chances, population, proof});
}

}  // namespace ogive::engine
