#include "ogive/data/records/question_kind.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace ogive::data {
namespace {

// In the order of their enumerations.
constexpr std::array<std::string_view, 6> kQuestionKindNames{"choice",   "number",   "text",
                                                             "ordering", "matching", "blanks"};
constexpr std::array<std::string_view, 3> kPartKindNames{"pick", "text", "number"};

template <typename Kind>
std::optional<Kind> kind_named(std::string_view name, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional(static_cast<Kind>(found - names.begin()));
}

}  // namespace

std::string_view name_of(QuestionKind kind) { return kQuestionKindNames.at(static_cast<std::size_t>(kind)); }
std::string_view name_of(PartKind kind) { return kPartKindNames.at(static_cast<std::size_t>(kind)); }

std::optional<QuestionKind> question_kind_named(std::string_view name) {
  return kind_named<QuestionKind>(name, kQuestionKindNames);
}

std::optional<PartKind> part_kind_named(std::string_view name) { return kind_named<PartKind>(name, kPartKindNames); }

}  // namespace ogive::data
