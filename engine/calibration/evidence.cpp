#include "ogive/engine/calibration/evidence.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "ogive/data/store/bank/votes.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/engine/learners/first_attempts.hpp"

namespace ogive::engine {
namespace {

/// A little under blind chance, since distractors are written to attract. A bare item is taken to have four options.
double prior_guessing(const data::Item& item) {
  constexpr double kShareOfChance = 0.8;
  if (item.is_bare()) {
    return kShareOfChance / 4.0;
  }
  double answers = 1.0;  // options choose key size
  for (std::size_t chosen = 0; chosen < item.key.size(); ++chosen) {
    answers *= static_cast<double>(item.options.size() - chosen) / static_cast<double>(chosen + 1);
  }
  return kShareOfChance / std::max(2.0, answers);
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
  const bool option_by_option = std::ranges::all_of(
      tally.counts, [](const data::VoteCount& count) { return count.answer.size() <= 1 || count.votes == 0; });
  if (item.key.size() == 1 || !option_by_option) {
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

}  // namespace

bool Evidence::has_votes() const {
  return std::ranges::any_of(votes, [](const irt::Votes& item) { return item.total > 0.0; });
}

Evidence gather_evidence(const Exam& exam) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  HistorySample sample;
  analytics::Log log = load_first_attempts(exam, {.visit = std::bind_front(&HistorySample::offer, &sample)});
  Evidence evidence{.bank = exam.bank(),
                    .previous = exam.active_calibration() ? exam.calibrated() : nullptr,
                    .revision = data::load_exam_state(exam.database(), exam.row()).evidence_revision,
                    .first_attempts = std::move(log.marks),
                    .choices = std::move(log.choices),
                    .too_fast = log.too_fast,
                    .sample = std::move(sample)};
  const data::Bank& bank = *evidence.bank;
  const std::vector<data::Tally> tallies = data::load_tallies(exam.database(), bank);
  data::StringMap<std::size_t> domains;
  for (data::ItemIndex index = 0; index < bank.size(); ++index) {
    const data::Item& item = bank[index];
    evidence.votes.push_back(votes_for_key(item, tallies[index]));
    evidence.traits.push_back(
        {.domain = domains.try_emplace(item.domain, domains.size()).first->second, .label = label_of(item)});
    evidence.guessing.push_back(prior_guessing(item));
  }
  evidence.response_counts.resize(bank.size());
  for (const irt::Response response : evidence.first_attempts.all()) {
    ++evidence.response_counts[response.item()];
  }
  for (std::size_t learner = 0; learner < evidence.first_attempts.learner_count(); ++learner) {
    evidence.learners += evidence.first_attempts.of(learner).empty() ? 0 : 1;
  }
  return evidence;
}

}  // namespace ogive::engine
