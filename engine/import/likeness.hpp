#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "ogive/data/records/item.hpp"

namespace ogive::engine {

/// How alike two texts are, from 0 to 1: the Dice coefficient of their pairs of neighbouring bytes.
[[nodiscard]] double text_similarity(std::string_view first, std::string_view second);

/// The letters and pictures of the options in `chosen`; or of all, with the prompts and choices of any parts.
[[nodiscard]] std::multiset<std::string> option_texts(const data::Item& item, std::optional<data::Choice> chosen = {});

/// How many options' texts the two have in common.
[[nodiscard]] std::size_t shared_options(const data::Item& first, const data::Item& second);

/// For two questions with parts: the share of their prompts or of their choices that they have in common, whichever is
/// less. It is 1 if they have neither.
[[nodiscard]] double share_of_parts(const data::Item& first, const data::Item& second);

/// What the file that a question came from accepts in its typed parts, or with `picks` in all of them.
[[nodiscard]] std::multiset<std::string> answer_texts(const data::Item& item, bool picks);

/// Whether they have typed parts, and accept nothing alike in them.
[[nodiscard]] bool typed_answers_differ(const data::Item& first, const data::Item& second);

/// A first option's letters without its label, tags, entities and signs, by which to look up what it may mend.
[[nodiscard]] std::string bare_letters(std::string_view letters);

/// Whether the question is the stored one as a better reader gives it: without its number, its options' letters, its
/// HTML tags, or what stood before or after its stem.
[[nodiscard]] bool mends(const data::Item& given, const data::Item& stored, bool same_id);

/// What to make of a question whose letters are, or nearly are, those of a stored one.
enum class Kinship : std::uint8_t {
  same,
  doubtful,  // A correction if its file is a new version of the stored one's, and else another question.
  other,
};

/// Weighs what letters leave out: pictures, emphasis, the case of symbols and the marks of maths. A difference counts
/// for more if the key is neither the stored one nor `imported_key`.
[[nodiscard]] Kinship kinship(const data::Item& given, const data::Item& stored, data::Choice imported_key);

}  // namespace ogive::engine
