#include "ogive/data/records/choice.hpp"

#include "ogive/data/vectors.hpp"

namespace ogive::data {

std::optional<Choice> Choice::parse(std::string_view letters) {
  Choice choice;
  for (const char c : letters) {
    const auto option = static_cast<std::size_t>(c - (c >= 'a' ? 'a' : 'A'));
    if (option < kMostOptions && !choice.contains(option)) {
      choice = choice.with(option);
    } else if (std::string_view(" \t,;+&/|").find(c) == std::string_view::npos) {
      return std::nullopt;
    }
  }
  return choice;
}

std::string Choice::letters() const {
  std::string text;
  for (std::size_t option = 0; !fits(option); ++option) {
    if (contains(option)) {
      text += option_label(option);
    }
  }
  return text;
}

std::vector<std::string> Choice::labels() const {
  return vector_of(letters(), [](char letter) { return std::string(1, letter); });
}

}  // namespace ogive::data
