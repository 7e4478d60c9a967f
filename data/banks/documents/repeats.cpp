#include "ogive/data/banks/documents/repeats.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/matching/stable_id.hpp"
#include "ogive/data/records/option_moves.hpp"

namespace ogive::data {
namespace {

OptionMoves moves_between(const Item& from, const Item& to) {
  OptionMoves moves;
  for (const Option& option : from.options) {
    const auto same = std::ranges::find(to.options, option.text, &Option::text);
    const auto position = static_cast<std::size_t>(same - to.options.begin());
    moves.positions.push_back(same == to.options.end() ? std::nullopt : std::optional(position));
  }
  return moves;
}

/// One copy's votes under the letters that another gives the same options. Empty if a voted option is not there.
std::optional<Tally> votes_relabelled(const ReadQuestion& copy, const Item& other) {
  const OptionMoves moves = moves_between(copy.item, other);
  Tally tally;
  for (const auto& [answer, votes] : copy.tally->counts) {
    const Choice moved = moves.apply(answer);
    if (moved.size() != answer.size()) {
      return std::nullopt;
    }
    tally.add(moved, votes);
  }
  return tally;
}

/// Forums give a retired question's number to a new one.
bool is_same_question(const Item& first, const Item& second) {
  const auto shared =
      std::ranges::count_if(moves_between(first, second).positions, [](const auto& to) { return to.has_value(); });
  return (first.text == second.text && first.parts == second.parts) || (first.options.size() > 2 && shared >= 2);
}

}  // namespace

void merge_repeats(QuestionList& list, std::size_t first) {
  std::vector<ReadQuestion>& questions = list.questions;
  StringMap<std::size_t> positions;
  std::size_t count = first;
  for (std::size_t index = first; index < questions.size(); ++index) {
    ReadQuestion& question = questions[index];
    const std::string name =
        question.item.id + (question.id_is_global ? "" : stable_id(question.item) + question.item.passage);
    const std::size_t position = positions.try_emplace(name, count).first->second;
    ReadQuestion& kept = questions[position];
    const bool two_sources = kept.tally && question.tally && kept.vote_source != question.vote_source;
    if (position == count || two_sources || !is_same_question(kept.item, question.item)) {
      std::swap(questions[count++], question);
      continue;
    }
    list.skip(kept.place.line, kept.item,
              fmt::format("stands again on line {}; the two were merged.", question.place.line));
    if (!question.item.id.empty() || kept.item.options.empty() || kept.item.options.front().explanation.empty()) {
      std::swap(kept, question);
    }
    if (!kept.tally && question.tally) {
      kept.tally = votes_relabelled(question, kept.item);
      kept.vote_source = question.vote_source;
    }
    for (std::string Item::*field : {&Item::difficulty_label, &Item::variant_group}) {
      kept.item.*field = (kept.item.*field).empty() ? question.item.*field : kept.item.*field;
    }
  }
  questions.resize(count);
}

}  // namespace ogive::data
