#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

// What sites and authors call the parts of a question. A new layout is usually a new name here, and no new code.

namespace ogive::data {

enum class Role : std::uint8_t {
  none,
  stem,
  passage,
  code,
  pictures,
  options,
  distractors,
  key,
  suggested_key,  // A site's own, which yields to another that the file states.
  pick,           // The answer that most of the community chose.
  right_mark,     // A results page prints it above each right option.
  explanation,
  reason,  // For the option above it.
  trap,
  votes,
  vote_total,
  vote,  // One voter's answer, in a comment.
  comments,
  id,
  kind,
  domain,
  topics,
  difficulty,
  source,
  byline,     // Who sent the question in. What stands above it is a teaser.
  variation,  // Another wording of the question above.
  noise,      // A line or member that holds nothing of the question.
  aside,      // The same, with the text below it.
};

struct Label {
  Role role = Role::none;
  std::size_t end = 0;   // Of the name in the line.
  bool is_lead = false;  // It runs on without a colon, as in "The correct answer is B".
};

/// The longest name that opens a line, after any symbols. Case, accents and punctuation do not matter.
[[nodiscard]] Label label_of(std::string_view line);

struct MemberName {
  Role role = Role::none;
  std::size_t rank = 0;  // Of two members with one role, the lower rank counts.
};

/// The rank of a name that is not in the table, and whose words only suggest its role.
inline constexpr std::size_t kGuessedRank = 1'000'000;

/// Whose answer a name speaks of, as "most accepted answer" or "platform" does: a key, a suggested key or a pick.
[[nodiscard]] Role whose_answer(std::string_view name);

/// The role of a member of a JSON or YAML record.
[[nodiscard]] MemberName member_named(std::string_view name);

/// For "True", "No", "falsch" and their like.
[[nodiscard]] std::optional<bool> truth_named(std::string_view word);

/// Without the emoji, icons, bullets and punctuation at its front.
[[nodiscard]] std::string_view without_leading_symbols(std::string_view text);

[[nodiscard]] inline bool names_key(Role role) {
  return role == Role::key || role == Role::suggested_key || role == Role::pick;
}

}  // namespace ogive::data
