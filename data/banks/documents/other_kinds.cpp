#include "ogive/data/banks/documents/other_kinds.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/banks/documents/cues.hpp"
#include "ogive/data/banks/parts/gaps.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/markup/show_text.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

bool is_jumble(std::string_view type) { return scan::is_any(type, {"JUM", "jumbled sentence"}); }

/// "A [rose, flower] by any other [name]". In a jumbled sentence, each gap offers the words of all.
PartsDraft draft_of_brackets(const WrittenAnswers& answers, Text& stem) {
  std::vector<Gap> gaps = find_possible_gaps(stem.source);
  std::erase_if(gaps, [&](const Gap& gap) {
    return stem.source[gap.at] != '[' || stem.source.compare(gap.at + gap.size, 6, "(data:") == 0;
  });
  check_part_count(gaps.size());
  std::vector<Text> choices = vector_of(gaps, [](const Gap& gap) { return Text{std::string(trim(gap.name))}; });
  choices.insert(choices.end(), answers.entries.begin(), answers.entries.end());
  // Sorted, or their order would tell the key.
  std::ranges::sort(choices, {}, &Text::source);
  PartsDraft draft{.parts = vector_of(gaps, [&](const Gap& gap) {
                     return is_jumble(answers.type)
                                ? draft_of_pick(choices, {std::string(trim(gap.name))})
                                : DraftPart{.answers = vector_of(split(gap.name, ','), [](const std::string& text) {
                                              return DraftAnswer{{text}};
                                            })};
                   })};
  number_gaps(stem, gaps);
  return draft;
}

}  // namespace

bool is_respondus_code(std::string_view type) {
  return type == "F" || type == "S" || type == "FMB" || type == "MT" || type == "ORD" || type == "JUM";
}

std::optional<WrittenKind> kind_of_type_line(std::string_view type) {
  return type == "F" || type == "S"         ? WrittenKind::text
         : type == "FMB" || is_jumble(type) ? WrittenKind::blanks
         : type == "MT"                     ? WrittenKind::matching
                                            : written_kind(type);
}

std::optional<WrittenAnswers> number_in_line(std::string_view line) {
  if (!scan::take(line, {"= ", "=\t"}) || line.empty() ||
      line.find_first_not_of("0123456789.,_eE+-±%[] \t") != scan::kNowhere) {
    return std::nullopt;
  }
  WrittenAnswers answers{.kind = WrittenKind::number, .key = std::string(line)};
  std::erase(answers.key, '_');
  return answers;
}

std::optional<WrittenAnswers> take_closing_answers(Document& stem, bool stars) {
  if (std::optional<WrittenAnswers> number =
          stem.size() > 1 && !stem.back().is_code() ? number_in_line(stem.back().text) : std::nullopt) {
    stem.pop_back();
    return number;
  }
  WrittenAnswers answers;
  for (; stars && stem.size() > 1 && !stem.back().is_code() && scan::starts(stem.back().text, {"* ", "*\t"});
       stem.pop_back()) {
    answers.entries.insert(answers.entries.begin(), {std::string(trim(stem.back().text.substr(1)))});
  }
  return answers.entries.empty() ? std::nullopt : std::optional(answers);
}

std::vector<Text> take_lone_entry(Document& stem) {
  const Cue cue = stem.size() > 1 ? cue_of(stem.back()) : Cue();
  if (!cue.is_letter() || cue.number != 0) {
    return {};
  }
  std::vector<Text> entries{{stem.back().text.substr(cue.start)}};
  stem.pop_back();
  return entries;
}

PartsDraft draft_of_written(const WrittenAnswers& answers, Text& stem) {
  const std::vector<std::string> typed =
      answers.entries.empty() ? split_list(answers.key) : vector_of(answers.entries, bare_words);
  if (answers.type == "FMB" || is_jumble(answers.type)) {
    return draft_of_brackets(answers, stem);
  }
  if (answers.kind == WrittenKind::number) {
    return draft_of_one({.kind = PartKind::number,
                         .answers = vector_of(typed, [](const std::string& text) { return number_answer(text); })});
  }
  if (answers.kind == WrittenKind::text) {
    return draft_of_one({.answers = vector_of(typed, [](const std::string& text) { return DraftAnswer{{text}}; })});
  }
  if (answers.kind == WrittenKind::blanks) {
    return draft_of_filling(stem, typed);
  }
  if (answers.kind == WrittenKind::matching) {
    return draft_of_matching(vector_of(answers.entries, split_pair));
  }
  const std::vector<std::string> key = split_sequence(answers.key);
  if (answers.kind == WrittenKind::ordering) {
    const std::optional<PartsDraft> draft =
        key.empty() ? draft_of_ordering(answers.entries) : ordering_by_key(answers.entries, key);
    if (!draft) {
      throw BadParts::unfit(
          fmt::format("has the answer {}, which does not list its entries in an order.", in_quotes(answers.key)));
    }
    return *draft;
  }
  if (key.size() != answers.entries.size() ||
      !std::ranges::all_of(key, [](const std::string& word) { return parse_yes_no(word).has_value(); })) {
    throw BadParts::unfit("needs a line such as \"Answer: yes, no\", with a word for each statement.");
  }
  PartsDraft draft;
  for (const std::string& word : key) {
    draft.parts.push_back(draft_of_statement(answers.entries[draft.parts.size()], *parse_yes_no(word)));
  }
  return draft;
}

}  // namespace ogive::data
