#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/banks/parts/draft.hpp"

// Kinds of question, numbers, orders and pairs as people write them in records, cells and lines.

namespace ogive::data {

enum class WrittenKind : std::uint8_t { number, text, blanks, ordering, matching, statements };

/// For "numerical", "Short Answer", "fill_in_the_blank" and their like. Empty for a choice, an essay and so on.
[[nodiscard]] std::optional<WrittenKind> written_kind(std::string_view name);

[[nodiscard]] inline bool is_typed(WrittenKind kind) { return kind <= WrittenKind::blanks; }

/// Reads "3.14", "3,14", "1/3", "3.14 ± 0.01", "200 +- 5%", "1..5" or "[1, 5]". `decimal_mark` only settles "1,500",
/// which is otherwise refused. Throws BadParts.
[[nodiscard]] DraftAnswer number_answer(std::string_view text, char decimal_mark = '.');
/// The same with a tolerance that stands apart, and may be empty.
[[nodiscard]] DraftAnswer number_answer(std::string_view text, std::string_view tolerance, char decimal_mark = '.');
[[nodiscard]] DraftAnswer number_between(double low, double high);

/// An answer that is right wherever it stands in what the learner types.
[[nodiscard]] DraftAnswer contained_answer(std::string_view text);

/// One blank for each of the answers if the stem has several gaps, and else one text that any of them answers.
[[nodiscard]] PartsDraft draft_of_filling(const Text& stem, const std::vector<std::string>& answers);

/// The entries of "B, A, C", "2-1-3", "BAC" or "first > second".
[[nodiscard]] std::vector<std::string> split_sequence(std::string_view text);

/// The ordering whose key lists the entries by label, text, letter or number. Empty if the key does not.
[[nodiscard]] std::optional<PartsDraft> ordering_by_key(const std::vector<Text>& entries,
                                                        const std::vector<std::string>& key,
                                                        const std::vector<std::string>& labels = {});

/// Reads "France -> Paris" or "France = Paris". Throws BadParts.
[[nodiscard]] MatchingPair split_pair(const Text& text);

}  // namespace ogive::data
