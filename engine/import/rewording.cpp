#include "ogive/engine/import/rewording.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ogive/data/matching/stable_id.hpp"
#include "ogive/engine/changes/meaning.hpp"

namespace ogive::engine {

bool has_same_texts(const data::Item& first, const data::Item& second) {
  return first.text == second.text && first.parts == second.parts &&
         std::ranges::equal(first.options, second.options, {}, &data::Option::text, &data::Option::text);
}

bool is_reworded(const data::Item& stored, const data::Item& revised) {
  // A stem that only gains or loses its case study is put in another way, but not in other words.
  return stored.passage.empty() == revised.passage.empty() && data::stable_id(stored) != data::stable_id(revised);
}

RewordingDecisions::RewordingDecisions(const RewordingChoices& choices, const data::Bank& bank) : all_(choices.all) {
  for (const auto& [choice, ids] :
       {std::pair(Rewording::keep, &choices.keep), std::pair(Rewording::afresh, &choices.afresh),
        std::pair(Rewording::separate, &choices.separate)}) {
    for (const std::string& id : *ids) {
      static_cast<void>(bank.require(id));
      if (by_id_.try_emplace(id, choice).first->second != choice) {
        throw data::Error::invalid(fmt::format("there are two different choices for question {}", data::in_quotes(id)));
      }
      unused_.insert(id);
    }
  }
}

RewordingDecisions::Decision RewordingDecisions::decide(const data::Item& stored, const data::Item& revised,
                                                        std::optional<Resemblance::Strength> strength) {
  using enum Resemblance::Strength;
  const Resemblance::Strength likeness = strength.value_or(plain);
  Decision decision{.choice = all_.value_or(likeness == plain ? Rewording::keep : Rewording::separate),
                    .suggested = likeness == possible               ? Rewording::separate
                                 : changes_meaning(stored, revised) ? Rewording::afresh
                                                                    : Rewording::keep};
  if (const auto named = by_id_.find(stored.id); named != by_id_.end()) {
    decision.choice = named->second;
    unused_.erase(stored.id);
  } else if (decision.choice == Rewording::suggested) {
    decision.choice = decision.suggested;
  }
  return decision;
}

void RewordingDecisions::warn_of_unused_choices(const std::string& file, data::Problems& problems) const {
  for (const std::string& id : unused_) {
    problems.warn({file}, fmt::format("no question here is a rewording of {}, so the choice for it has no effect.",
                                      data::in_quotes(id)));
  }
}

}  // namespace ogive::engine
