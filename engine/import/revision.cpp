#include "ogive/engine/import/revision.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/catalogue/attributes.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/matching/text_forms.hpp"
#include "ogive/data/records/marking.hpp"
#include "ogive/data/text/unmarked.hpp"
#include "ogive/engine/import/likeness.hpp"
#include "ogive/engine/import/part_revision.hpp"

namespace ogive::engine {
namespace {

/// Pairs the old options with the new by their text, the most alike first.
data::OptionMoves follow_options(const data::Item& stored, const data::Item& given) {
  constexpr double kLeastSimilarity = 0.6;
  data::OptionMoves moves{.positions = std::vector<std::optional<std::size_t>>(stored.options.size()),
                          .old_key = stored.key};
  std::vector<bool> taken(given.options.size());
  const auto pair_up = [&](const auto& form_of, const auto& score, double least) {
    const bool is_done =
        std::ranges::all_of(moves.positions, [](const auto& position) { return position.has_value(); });
    std::vector<std::string> forms;
    for (std::size_t to = 0; to < given.options.size() && !is_done; ++to) {
      forms.push_back(form_of(given.options[to].text));
    }
    std::vector<std::tuple<double, bool, std::size_t, std::size_t>> pairs;
    for (std::size_t from = 0; from < stored.options.size(); ++from) {
      const std::string form = moves.positions[from] ? "" : form_of(stored.options[from].text);
      for (std::size_t to = 0; to < given.options.size() && !form.empty(); ++to) {
        if (const double value = taken[to] ? 0.0 : score(form, forms[to]); value >= least) {
          pairs.emplace_back(-value, from != to, from, to);
        }
      }
    }
    std::ranges::sort(pairs);
    for (const auto& [value, moved, from, to] : pairs) {
      if (!moves.positions[from] && !taken[to]) {
        moves.positions[from] = to;
        taken[to] = true;
      }
    }
  };
  const auto equal = [](const std::string& x, const std::string& y) { return x == y ? 1.0 : 0.0; };
  pair_up([](const data::Text& text) { return text.source; }, equal, 1.0);
  pair_up(data::plain_form, equal, 1.0);
  pair_up([](const data::Text& text) { return data::without_spaces(data::unmarked(data::plain_form(text))); }, equal,
          1.0);
  pair_up([](const data::Text& text) { return data::fold(data::plain_form(text)); }, text_similarity, kLeastSimilarity);
  return moves;
}

/// An option that matches none, in a question where nothing moved, was rewritten where it stands.
void keep_rewritten_options(const data::Item& stored, const data::Item& given, Revision& revision) {
  auto& positions = revision.moves.positions;
  for (std::size_t option = 0; option < positions.size(); ++option) {
    if (positions[option].value_or(option) != option || given.options.size() < positions.size()) {
      return;
    }
  }
  for (std::size_t option = 0; option < positions.size(); ++option) {
    if (!positions[option]) {
      positions[option] = option;
      revision.warnings.push_back(fmt::format(
          "option {} was {} and is now {}; its votes and answers stay with it.", data::option_label(option),
          data::in_quotes(stored.options[option].text.source), data::in_quotes(given.options[option].text.source)));
    }
  }
}

void revise_options(const data::Item& stored, const data::Item& given, Revision& revision) {
  revision.moves = follow_options(stored, given);
  keep_rewritten_options(stored, given, revision);
  revision.item.options = given.options;
  revision.item.keeps_order = given.keeps_order;
  std::vector<std::string> changes;
  for (std::size_t option = 0; option < stored.options.size(); ++option) {
    const std::optional<std::size_t> position = revision.moves.positions[option];
    if (position && given.options[*position].explanation.empty()) {
      revision.item.options[*position].explanation = stored.options[option].explanation;
    }
    if (position != option) {
      changes.push_back(data::option_label(option) +
                        (position ? " is now " + data::option_label(*position) : " is gone"));
    }
  }
  if (!changes.empty() && given.parts.empty()) {
    revision.warnings.push_back(fmt::format(
        "its options changed ({}). Stored votes and answers follow their option's text; files that you import from "
        "now on must use the new letters.",
        data::join(changes, ", ")));
  }
}

void revise_marking(const data::Item& stored, const data::Item& given, Revision& revision) {
  data::Item& item = revision.item;
  // A question with parts says all of how it is marked. Of any other, results and parameters may have said more.
  const bool says_all = !given.is_bare() && !(given.parts.empty() && stored.parts.empty());
  item.part_marks = given.part_marks || says_all ? given.part_marks : stored.part_marks;
  item.points = given.points || says_all ? given.points : stored.points;
  if (given.is_bare()) {
    item.bare_max_score =
        stored.is_bare() ? std::max(stored.bare_max_score, given.bare_max_score) : stored.bare_max_score;
    return;
  }
  item.kind = given.kind;
  item.parts = revise_parts(stored, given, revision.warnings);
  if (!given.parts.empty() && stored.is_bare()) {
    item.bare_max_score = 1;
    if (const int top = data::max_score(item, {}); stored.bare_max_score > 1 && stored.bare_max_score != top) {
      revision.warnings.push_back(fmt::format("its top score was {} and is now {}. Check that its stored scores fit.",
                                              stored.bare_max_score, top));
    }
  }
  if (!stored.is_bare() && (stored.kind != given.kind || stored.parts.size() != given.parts.size())) {
    revision.warnings.emplace_back("it is now answered in another way. Stored answers keep the marks that they have.");
  }
}

/// Takes the file's value if it is news. One that merely agrees with the owner, as in an export, is not.
template <typename Value>
void merge_field(Value& current, Value& last_imported, const Value& given) {
  if (given != last_imported && given != current) {
    current = last_imported = given;
  }
}

void revise_owned_fields(const data::Item& given, Revision& revision) {
  data::Item& item = revision.item;
  data::ItemOrigin& origin = revision.origin;
  if (!given.variant_group.empty()) {
    merge_field(item.variant_group, origin.variant_group, given.variant_group);
  }
  if (data::name_of(given.status) != origin.status && given.status != item.status) {
    item.status = given.status;
    origin.status = data::name_of(given.status);
  }
  if (given.is_bare()) {
    return;
  }
  const data::Choice present_key = revision.moves.apply(item.key);
  origin.key = present_key.empty() ? data::Choice() : revision.moves.apply(origin.key);
  item.key = present_key;
  merge_field(item.key, origin.key, given.key);
  if (item.key != given.key) {
    revision.warnings.push_back(fmt::format("the file still has the key {}; it stays {}, as you changed it.",
                                            given.key.letters(), item.key.letters()));
  } else if (item.key != present_key && item.status == data::ItemStatus::held) {
    item.status = given.status;  // It was held for its key, which is now corrected.
  }
}

}  // namespace

data::ItemOrigin origin_of(const data::Item& given) {
  return {given.id, given.key, given.variant_group, data::name_of(given.status)};
}

Revision revise(const data::Item& stored, const std::optional<data::ItemOrigin>& origin, const data::Item& given) {
  Revision revision{.item = stored, .origin = origin.value_or(data::ItemOrigin{.key = stored.key})};
  const auto take_filled = [&](auto... fields) {
    ((revision.item.*fields = (given.*fields).empty() ? stored.*fields : given.*fields), ...);
  };
  take_filled(&data::Item::text, &data::Item::domain, &data::Item::explanation, &data::Item::trap,
              &data::Item::source_url, &data::Item::difficulty_label, &data::Item::passage);
  const auto words = [](const data::Item& item) { return data::fold(data::unmarked(data::plain_form(item.text))); };
  for (const auto& [name, value] : given.attributes) {
    data::set_attribute(revision.item, name, value);
  }
  const auto only_passage_moved = [&] {
    return stored.passage.empty() != given.passage.empty() &&
           (words(stored).ends_with(words(revision.item)) || words(revision.item).ends_with(words(stored)));
  };
  if (!stored.text.empty() && stored.text != revision.item.text && !only_passage_moved() &&
      text_similarity(words(stored), words(revision.item)) < 0.5) {
    revision.warnings.push_back(
        fmt::format("its text was {}, and its votes and answers stay. A new question needs an id of its own.",
                    data::in_quotes(stored.text.source)));
  }
  revision.item.topics = given.topics.empty() ? stored.topics : given.topics;
  if (!origin || (origin->given_id.empty() && given.id != stored.id)) {
    revision.origin.given_id = given.id;
  }
  if (!given.is_bare()) {
    revise_options(stored, given, revision);
  }
  revise_marking(stored, given, revision);
  revise_owned_fields(given, revision);
  return revision;
}

data::Tally moved_tally(const data::Tally& tally, const data::OptionMoves& moves) {
  data::Tally moved;
  for (const data::VoteCount& count : tally.counts) {
    moved.add(moves.apply(count.answer), count.votes);
  }
  return moved;
}

}  // namespace ogive::engine
