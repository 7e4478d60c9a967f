#include "ogive/engine/exam/specification/broken_rules.hpp"

#include <algorithm>
#include <map>

namespace ogive::engine {

std::vector<std::string> broken_rules(const Specification& specification, const ItemList& questions, int length) {
  std::vector<int> counts(specification.rules().size());
  std::map<std::uint32_t, int> passage_sizes;
  bool passage_split = false;
  bool out_of_order = false;
  std::uint32_t reached = 0;
  for (std::size_t at = 0; at < questions.size(); ++at) {
    for (const std::uint32_t rule : specification.rules_of(questions[at])) {
      ++counts[rule];
    }
    const std::uint32_t passage = specification.passages().of_item[questions[at]];
    const bool goes_on = at > 0 && passage != 0 && passage == specification.passages().of_item[questions[at - 1]];
    passage_split |= passage != 0 && passage_sizes[passage]++ > 0 && !goes_on;
    const std::uint32_t place = specification.place_of(questions[at]);
    out_of_order |= place < (goes_on ? specification.place_of(questions[at - 1]) : reached);
    reached = goes_on ? reached : place;
  }

  std::vector<std::string> broken;
  for (std::size_t number = 0; number < counts.size(); ++number) {
    const Rule& rule = specification.rules()[number];
    const auto fits = [bounds = specification.bounds(rule, length)](std::ptrdiff_t count) {
      return count >= bounds.min && count <= bounds.max;
    };
    const bool holds = rule.is_a_count() ? rule.kind == Rule::Kind::mix || fits(counts[number])
                       : rule.kind == Rule::Kind::together
                           ? counts[number] == 0 || counts[number] == std::ssize(rule.items)
                       : rule.kind == Rule::Kind::passage_count
                           ? fits(std::ssize(passage_sizes))
                           : std::ranges::all_of(passage_sizes, [&](const auto& size) { return fits(size.second); });
    if (!holds) {
      broken.push_back(rule.words);
    }
  }
  if (passage_split) {
    broken.emplace_back("a passage's questions follow each other");
  }
  if (out_of_order) {
    broken.push_back("order_by = \"" + specification.bank().blueprint.assembly.order_by + "\"");
  }
  return broken;
}

}  // namespace ogive::engine
