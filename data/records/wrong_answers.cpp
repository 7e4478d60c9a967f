#include "ogive/data/records/wrong_answers.hpp"

#include <algorithm>
#include <bit>

namespace ogive::data {
namespace {

constexpr std::size_t kMostOptionsToList = 5;
constexpr std::size_t kLettersOfBareItem = 8;
constexpr int kFarthestClass = 3;  // It takes in all that are further off.

WrongAnswerClass measured_against(Choice key, Choice answer) {
  return {.answer = answer,
          .missed = std::popcount(key.bits() & ~answer.bits()),
          .extra = std::popcount(answer.bits() & ~key.bits())};
}

Choice choice_with_bits(std::uint32_t bits) {
  Choice choice;
  for (; bits != 0; bits &= bits - 1) {
    choice = choice.with(static_cast<std::size_t>(std::countr_zero(bits)));
  }
  return choice;
}

}  // namespace

std::vector<WrongAnswerClass> wrong_answers_to(const Item& item) {
  std::vector<WrongAnswerClass> answers;
  const auto list = [&](Choice answer) {
    if (answer != item.key) {
      answers.push_back(measured_against(item.key, answer));
    }
  };
  if (item.is_bare()) {  // Its options and its key are not known, so any of the first letters may be a wrong answer.
    for (std::size_t option = 0; option < kLettersOfBareItem; ++option) {
      answers.push_back({.answer = Choice::of(option), .missed = 1, .extra = 1});
    }
  } else if (item.key.size() == 1) {
    for (std::size_t option = 0; option < item.options.size(); ++option) {
      list(Choice::of(option));
    }
    answers.insert(answers.end(), {{.extra = 1}, {.missed = 1, .extra = 2}});
  } else if (item.options.size() <= kMostOptionsToList) {
    for (std::uint32_t bits = 1; bits < 1U << item.options.size(); ++bits) {
      list(choice_with_bits(bits));
    }
  } else {
    for (int number = 1; number < (kFarthestClass + 1) * (kFarthestClass + 1); ++number) {
      answers.push_back({.missed = number / (kFarthestClass + 1), .extra = number % (kFarthestClass + 1)});
    }
  }
  return answers;
}

std::optional<std::size_t> wrong_answer_number(const Item& item, Choice answer) {
  if (item.is_bare() && answer.size() == 1 && answer.fits(kLettersOfBareItem)) {
    return std::countr_zero(answer.bits());
  }
  if (answer.empty() || answer == item.key || item.key.empty() || !answer.fits(item.options.size())) {
    return std::nullopt;
  }
  const WrongAnswerClass off = measured_against(item.key, answer);
  const std::size_t past_key = answer > item.key ? 1 : 0;
  if (item.key.size() == 1) {
    return answer.size() == 1 ? std::countr_zero(answer.bits()) - past_key : item.options.size() - 1 + off.missed;
  }
  if (item.options.size() <= kMostOptionsToList) {
    return answer.bits() - 1 - past_key;
  }
  return std::min(off.missed, kFarthestClass) * (kFarthestClass + 1) + std::min(off.extra, kFarthestClass) - 1;
}

std::uint32_t fingerprint_of_options(const Item& item) {
  std::uint32_t hash = 2166136261U;  // FNV-1a, which is the same in every build.
  for (std::size_t number = 0; const Option& option : item.options) {
    for (const char c : option.text.source + (item.key.contains(number++) ? '*' : '\n')) {
      hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
    }
  }
  return hash;
}

}  // namespace ogive::data
