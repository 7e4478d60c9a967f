#include "ogive/data/records/session_terms.hpp"

#include <algorithm>
#include <array>
#include <span>

#include <fmt/format.h>

#include "ogive/data/error.hpp"

namespace ogive::data {
namespace {

// In the order of their enumerations.
constexpr std::array<std::string_view, 3> kSessionModeNames{"adaptive", "mock", "practice"};
constexpr std::array<std::string_view, 5> kSelectionRuleNames{"auto", "mfi", "mpwi", "mepv", "random"};
constexpr std::array<std::string_view, 5> kStopReasonNames{"length", "precision", "decision", "time", "pool_exhausted"};

std::size_t position_of_word(std::string_view what, std::string_view word, std::span<const std::string_view> words) {
  const auto found = std::ranges::find(words, word);
  if (found == words.end()) {
    throw Error::invalid(fmt::format("the {} is \"{}\", but must be one of: {}", what, word, fmt::join(words, ", ")));
  }
  return static_cast<std::size_t>(found - words.begin());
}

}  // namespace

std::string_view name_of(SessionMode mode) { return kSessionModeNames.at(static_cast<std::size_t>(mode)); }
std::string_view name_of(SelectionRule rule) { return kSelectionRuleNames.at(static_cast<std::size_t>(rule)); }
std::string_view name_of(StopReason reason) { return kStopReasonNames.at(static_cast<std::size_t>(reason)); }

std::vector<std::string> session_mode_names() { return {kSessionModeNames.begin(), kSessionModeNames.end()}; }

SessionMode parse_session_mode(std::string_view name) {
  return static_cast<SessionMode>(position_of_word("mode", name, kSessionModeNames));
}

SelectionRule parse_selection_rule(std::string_view name) {
  return static_cast<SelectionRule>(position_of_word("selection rule", name, kSelectionRuleNames));
}

StopReason parse_stop_reason(std::string_view name) {
  return static_cast<StopReason>(position_of_word("stop reason", name, kStopReasonNames));
}

}  // namespace ogive::data
