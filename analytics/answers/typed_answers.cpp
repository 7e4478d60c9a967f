#include "ogive/analytics/answers/typed_answers.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "ogive/data/records/marking.hpp"
#include "ogive/data/records/typed_answer.hpp"

namespace ogive::analytics {
namespace {

/// What the spellings of one answer share.
std::string meaning_of(const data::Part& part, const std::string& text) {
  const std::vector<double> numbers =
      part.kind == data::PartKind::number ? data::numbers_meant(text) : std::vector<double>();
  return numbers.empty() ? "text " + data::comparable_answer(text, part.match_case || part.kind == data::PartKind::pick)
                         : fmt::format("number {}", fmt::join(numbers, " "));
}

PartProfile group_spellings(const data::Part& part, const std::map<std::string, AnswerProfile>& spellings) {
  PartProfile profile;
  std::map<std::string, std::pair<TypedAnswer, std::size_t>> groups;  // With the count of the commonest spelling.
  for (const auto& [text, givers] : spellings) {
    auto& [answer, commonest] = groups[meaning_of(part, text)];
    if (givers.count > commonest) {
      commonest = givers.count;
      answer.text = text;
    }
    answer.givers = pooled(answer.givers, givers);
    profile.everyone = pooled(profile.everyone, givers);
  }
  profile.answers.reserve(groups.size());
  for (auto& [meaning, group] : groups) {
    TypedAnswer& answer = profile.answers.emplace_back(std::move(group.first));
    answer.score = data::mark_part(part, answer.text);
    answer.text = data::comparable_answer(answer.text, true);
  }
  std::ranges::stable_sort(profile.answers, std::greater(), [](const TypedAnswer& one) { return one.givers.count; });
  return profile;
}

}  // namespace

AnswerProfile pooled(const AnswerProfile& one, const AnswerProfile& other) {
  const std::size_t count = one.count + other.count;
  const double weight = count == 0 ? 0.0 : static_cast<double>(other.count) / static_cast<double>(count);
  return {.count = count,
          .strong_count = one.strong_count + other.strong_count,
          .mean_ability = one.mean_ability + weight * (other.mean_ability - one.mean_ability)};
}

std::vector<PartProfile> profile_parts(const data::Item& item,
                                       const std::map<std::string, AnswerProfile>& whole_answers) {
  std::vector<std::map<std::string, AnswerProfile>> spellings(item.parts.size());
  for (const auto& [typed, givers] : whole_answers) {
    const std::vector<std::string> texts = data::split_answer(typed, item.parts.size());
    for (std::size_t place = 0; texts.size() == spellings.size() && place < texts.size(); ++place) {
      AnswerProfile& so_far = spellings[place][texts[place]];
      so_far = pooled(so_far, givers);
    }
  }
  std::vector<PartProfile> profiles(spellings.size());
  std::ranges::transform(item.parts, spellings, profiles.begin(), group_spellings);
  return profiles;
}

std::vector<PartProfile> profile_parts(const data::Item& item, std::span<const Observation> observations,
                                       const Log& log) {
  if (item.parts.empty()) {
    return {};
  }
  std::vector<std::pair<const std::string*, double>> known;  // By rising ability, as the observations are.
  for (const Observation& observation : observations) {
    const std::size_t position = observation.position;
    const auto found = std::ranges::lower_bound(log.typed, position, {}, &TypedResponse::position);
    if (found != log.typed.end() && found->position == position) {
      known.emplace_back(&found->typed, observation.rest_ability);
    }
  }
  std::map<std::string, AnswerProfile> whole_answers;
  double mean = 0.0;
  double mean_square = 0.0;
  for (std::size_t rank = 0; rank < known.size(); ++rank) {
    const auto [typed, ability] = known[rank];
    const bool strong = known.size() - rank <= (known.size() + 2) / 3;
    AnswerProfile& givers = whole_answers[*typed];
    givers = pooled(givers, {.count = 1, .strong_count = strong ? 1U : 0U, .mean_ability = ability});
    mean += ability / static_cast<double>(known.size());
    mean_square += ability * ability / static_cast<double>(known.size());
  }
  std::vector<PartProfile> profiles = profile_parts(item, whole_answers);
  for (PartProfile& profile : profiles) {
    profile.ability_sd = std::sqrt(std::max(0.0, mean_square - mean * mean));
  }
  return profiles;
}

bool is_acceptable(const data::Part& part, const TypedAnswer& answer) {
  return part.kind != data::PartKind::pick && !answer.text.empty() && answer.text.size() <= data::kLongestTypedAnswer &&
         answer.score < data::max_score(part) &&
         (part.kind == data::PartKind::text || !data::numbers_meant(answer.text).empty());
}

}  // namespace ogive::analytics
