#include "ogive/analytics/answers/choices.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace ogive::analytics {

AnswerProfile ChoiceProfile::of(data::Choice answer) const {
  const auto found = std::ranges::find(answers, answer, &AnswerProfile::answer);
  return found == answers.end() ? AnswerProfile{.answer = answer} : *found;
}

std::size_t ChoiceProfile::picks(std::size_t option) const {
  std::size_t sum = 0;
  for (const AnswerProfile& profile : answers) {
    sum += profile.answer.contains(option) ? profile.count : 0;
  }
  return sum;
}

double ability_gap(const AnswerProfile& one, const AnswerProfile& other, double ability_sd) {
  constexpr double kLeastSpread = 0.02;
  if (one.count == 0 || other.count == 0 || ability_sd < kLeastSpread) {
    return 0.0;
  }
  return (one.mean_ability - other.mean_ability) /
         (ability_sd * std::sqrt(1.0 / static_cast<double>(one.count) + 1.0 / static_cast<double>(other.count)));
}

ChoiceProfile profile_choices(std::span<const Observation> observations) {
  ChoiceProfile profile;
  profile.count = observations.size() -
                  static_cast<std::size_t>(std::ranges::count(observations, data::Choice(), &Observation::choice));
  if (profile.count == 0) {
    return profile;
  }
  profile.strong_count = (profile.count + 2) / 3;
  const auto count = static_cast<double>(profile.count);
  std::map<data::Choice, AnswerProfile> answers;
  std::size_t remaining = profile.count;
  double mean_square = 0.0;
  for (const Observation& observation : observations) {
    if (!observation.choice.empty()) {
      const double ability = observation.rest_ability;
      AnswerProfile& answer = answers[observation.choice];
      ++answer.count;
      answer.strong_count += remaining-- <= profile.strong_count ? 1 : 0;
      answer.mean_ability += ability;
      profile.mean_ability += ability / count;
      mean_square += ability * ability / count;
    }
  }
  profile.ability_sd = std::sqrt(std::max(0.0, mean_square - profile.mean_ability * profile.mean_ability));
  for (auto& [choice, answer] : answers) {
    answer.answer = choice;
    answer.mean_ability /= static_cast<double>(answer.count);
    profile.answers.push_back(answer);
  }
  return profile;
}

std::vector<CurvePoint> option_curves(std::span<const Observation> observations, std::size_t option_count,
                                      std::size_t top_score) {
  const std::size_t bands = std::min<std::size_t>(5, observations.size() / 10);
  std::vector<CurvePoint> curve(bands);
  for (std::size_t band = 0; band < bands; ++band) {
    const std::size_t first = observations.size() * band / bands;
    CurvePoint& point = curve[band];
    point.responses = observations.size() * (band + 1) / bands - first;
    const std::span<const Observation> members = observations.subspan(first, point.responses);
    point.score_shares.resize(top_score > 1 ? top_score + 1 : 0);
    for (const Observation& observation : members) {
      point.ability += observation.rest_ability;
      point.share_right += observation.correct;
      point.share_of_marks += observation.credit();
      if (top_score > 1) {
        const auto score = static_cast<std::size_t>(std::lround(observation.credit() * static_cast<double>(top_score)));
        point.score_shares[score] += 1.0 / static_cast<double>(point.responses);
      }
    }
    point.ability /= static_cast<double>(point.responses);
    point.share_right /= static_cast<double>(point.responses);
    point.share_of_marks /= static_cast<double>(point.responses);
    const ChoiceProfile choices = profile_choices(members);
    for (std::size_t option = 0; option < option_count && choices.count > 0; ++option) {
      point.option_shares.push_back(static_cast<double>(choices.picks(option)) / static_cast<double>(choices.count));
    }
  }
  return curve;
}

}  // namespace ogive::analytics
