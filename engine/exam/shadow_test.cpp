#include "ogive/engine/exam/shadow_test.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "ogive/engine/exam/specification/choose_test.hpp"

namespace ogive::engine {

ShadowTest::ShadowTest(const Specification& specification, int length, ItemList planned)
    : specification_(specification), length_(length), worths_(specification.bank().size()) {
  plan(std::move(planned));
}

void ShadowTest::plan(ItemList items) {
  planned_ = std::move(items);
  std::ranges::sort(planned_);
}

void ShadowTest::ask(data::ItemIndex item, bool pilot) {
  reached_ = is_in_open_passage(item) ? reached_ : specification_.place_of(item);
  last_ = item;
  if (!pilot) {
    asked_.push_back(item);
    std::erase(planned_, item);
  }
}

bool ShadowTest::is_in_open_passage(data::ItemIndex item) const {
  return last_ && passage_of(item) != 0 && passage_of(item) == passage_of(*last_);
}

bool ShadowTest::is_in_order(data::ItemIndex item) const {
  return specification_.place_of(item) >= (is_in_open_passage(item) ? specification_.place_of(*last_) : reached_);
}

TestRequest ShadowTest::request(std::vector<Candidate> candidates) const {
  std::erase_if(candidates, [this](const Candidate& candidate) { return !is_in_order(candidate.item); });
  return {.length = length_,
          .strict = specification_.is_full_length(length_),
          .asked = asked_,
          .candidates = std::move(candidates),
          .start = planned_};
}

void ShadowTest::refresh(TestRequest request) {
  std::vector<bool> planned_passages(specification_.passages().items.size());
  std::size_t still_free = 0;
  for (const auto& [item, worth] : request.candidates) {
    worths_[item] = worth;
    if (std::ranges::binary_search(planned_, item)) {
      ++still_free;
      planned_passages[passage_of(item)] = true;
    }
  }
  // While a passage goes on, there is no need yet to choose the later ones again.
  TestRequest narrowed = request;
  if (still_free == planned_.size() &&
      std::ranges::any_of(planned_, [this](auto item) { return is_in_open_passage(item); })) {
    planned_passages[0] = true;
    std::erase_if(narrowed.candidates, [&](const Candidate& one) { return !planned_passages[passage_of(one.item)]; });
  }
  std::optional<ItemList> items = choose_test(specification_, std::move(narrowed)).items;
  const auto shortfall = [&](const ItemList& test) { return length_ - static_cast<int>(asked_.size() + test.size()); };
  if (!items || shortfall(*items) > 0) {
    request.strict = false;
    items = choose_test(specification_, request).items.value_or(ItemList());
  }
  if (shortfall(*items) > 0 && shortfall(planned_) == 0 && !asked_.empty()) {
    request.excess = shortfall(*items);
    items = choose_test(specification_, std::move(request)).items.value_or(*items);
  }
  planned_ = std::move(*items);
}

bool ShadowTest::is_owed(data::ItemIndex item) const {
  const auto was_asked = [this](data::ItemIndex other) { return std::ranges::find(asked_, other) != asked_.end(); };
  // An ordered exam that stopped early would always leave out the same content.
  const data::Blueprint& blueprint = specification_.bank().blueprint;
  return is_in_open_passage(item) || (has_counts(blueprint) && !blueprint.assembly.order_by.empty()) ||
         std::ranges::any_of(specification_.rules_of(item), [&](std::uint32_t number) {
           const Rule& rule = specification_.rules()[number];
           return rule.kind == Rule::Kind::include ||
                  (rule.kind == Rule::Kind::together && std::ranges::any_of(rule.items, was_asked));
         });
}

std::optional<data::ItemIndex> ShadowTest::next(bool only_owed) const {
  if (planned_.empty() || (only_owed && std::ranges::none_of(planned_, [this](auto item) { return is_owed(item); }))) {
    return std::nullopt;
  }
  const data::ItemIndex best = std::ranges::min(planned_, {}, [&](data::ItemIndex item) {
    return std::tuple(!is_in_open_passage(item), specification_.place_of(item), only_owed && !is_owed(item),
                      -worths_[item]);
  });
  if (passage_of(best) == 0) {
    return best;
  }
  // A passage's questions keep their author's order as far as they can, since a later one may build on an earlier.
  return std::ranges::min(planned_, {}, [&](data::ItemIndex item) {
    return std::pair(passage_of(item) != passage_of(best), specification_.place_of(item));
  });
}

bool ShadowTest::has_place_for(data::ItemIndex pilot, data::ItemIndex next) const {
  const auto is_planned = [this](data::ItemIndex item) { return std::ranges::binary_search(planned_, item); };
  const auto forbids = [&](std::uint32_t number) {
    const Rule& rule = specification_.rules()[number];
    return rule.kind == Rule::Kind::together || rule.max == 0.0 ||
           (rule.kind == Rule::Kind::enemies && std::ranges::any_of(rule.items, is_planned));
  };
  return !is_planned(pilot) && std::ranges::none_of(specification_.rules_of(pilot), forbids) && is_in_order(pilot) &&
         specification_.place_of(pilot) <= specification_.place_of(next);
}

}  // namespace ogive::engine
