#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "ogive/data/banks/formats/formats.hpp"
#include "ogive/data/banks/formats/qti_items.hpp"
#include "ogive/data/banks/parts/written_answers.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

std::string qti_name_of(pugi::xml_node node) { return qti_name(local_name(node)); }
std::string identifier_of(pugi::xml_node node) { return node.attribute("identifier").value(); }

/// What an item says of the answers to one interaction.
struct Qti2Key {
  std::vector<std::pair<std::string, double>> rewards;  // The declared answers first, in their order.
  bool is_mapped = false;
  bool is_number = false;
  bool match_case = true;
  std::string tolerance;
  bool has_other_rules = false;

  [[nodiscard]] double reward_for(std::string_view answer) const {
    const auto found = std::ranges::find(rewards, answer, &std::pair<std::string, double>::first);
    return found == rewards.end() ? 0.0 : found->second;
  }
  [[nodiscard]] double best() const {
    double most = 0.0;
    for (const auto& each : rewards) {
      most = std::max(most, each.second);
    }
    return most;
  }
};

/// A pair's two identifiers may stand apart by any white space.
std::string tidy_value(std::string text) {
  std::ranges::replace_if(text, scan::is_space, ' ');
  return join(split(text, ' '), " ");
}

/// The score that the branch around a test sets; 0 if the test is turned round.
double reward_of_branch(pugi::xml_node test) {
  pugi::xml_node branch = test;
  while (branch && !scan::is_any(qti_name_of(branch), {"responseif", "responseelseif", "not"})) {
    branch = branch.parent();
  }
  double reward = 0.0;
  for (const pugi::xml_node outcome : qti_elements(branch, "setoutcomevalue")) {
    for (const pugi::xml_node value : qti_elements(outcome, "basevalue")) {
      reward = std::max(reward, scan::contains(identifier_of(outcome), "score") ? value.text().as_double() : 0.0);
    }
  }
  return reward;
}

void read_own_rules(pugi::xml_node processing, std::string_view response, Qti2Key& key) {
  for (const pugi::xml_node variable : qti_elements(processing, "variable")) {
    const pugi::xml_node test = variable.parent();
    const std::string name = qti_name_of(test);
    if (identifier_of(variable) != response || name == "isnull") {
      continue;
    }
    const std::string_view mode = qti_attribute(test, "tolerancemode").value();
    const std::vector<std::string> margins = split(test.attribute("tolerance").value(), ' ');
    if (name == "equal" && !margins.empty() && mode != "exact") {
      key.tolerance = margins[0] + (mode == "relative" ? "%" : "");
    } else if (name == "equalrounded" && scan::equals(qti_attribute(test, "roundingmode").value(), "decimalPlaces")) {
      key.tolerance = fmt::format("5e-{}", test.attribute("figures").as_uint() % 100 + 1);
    } else if (name == "stringmatch" && !test.attribute("substring").as_bool()) {
      key.match_case = qti_attribute(test, "casesensitive").as_bool();
    } else if (name != "match" && name != "equal") {
      key.has_other_rules = true;
      continue;
    }
    key.has_other_rules = key.has_other_rules || (margins.size() > 1 && margins[0] != margins[1]);
    for (const pugi::xml_node value : qti_elements(test, "basevalue")) {
      key.rewards.emplace_back(tidy_value(inner_text(value)), reward_of_branch(test));
    }
  }
}

Qti2Key read_qti2_key(pugi::xml_node element, pugi::xml_node interaction) {
  const std::string response = qti_attribute(interaction, "responseidentifier").value();
  const std::vector<pugi::xml_node> declarations = qti_elements(element, "responsedeclaration");
  const auto found = std::ranges::find(declarations, response, identifier_of);
  const pugi::xml_node declaration = found == declarations.end() ? pugi::xml_node() : *found;
  Qti2Key key{.is_number = scan::is_any(qti_attribute(declaration, "basetype").value(), {"float", "integer"})};
  const std::vector<pugi::xml_node> entries = qti_elements(declaration, "mapentry");
  check_answer_count(entries.size());
  key.is_mapped = !entries.empty();
  key.match_case = entries.empty() || std::ranges::any_of(entries, [](pugi::xml_node entry) {
                     return qti_attribute(entry, "casesensitive").as_bool(local_name(entry) == "mapEntry");
                   });
  for (const pugi::xml_node entry : entries) {
    key.rewards.emplace_back(tidy_value(qti_attribute(entry, "mapkey").value()),
                             qti_attribute(entry, "mappedvalue").as_double());
  }
  for (const pugi::xml_node processing : qti_elements(element, "responseprocessing")) {
    read_own_rules(processing, response, key);
  }
  std::vector<std::pair<std::string, double>> declared;
  const double best = key.best() > 0 ? key.best() : 1.0;
  for (const pugi::xml_node right : qti_elements(declaration, "correctresponse")) {
    for (const pugi::xml_node value : qti_elements(right, "value")) {
      const std::string text = tidy_value(inner_text(value));
      declared.emplace_back(text, key.is_mapped && key.reward_for(text) > 0 ? key.reward_for(text) : best);
    }
  }
  key.rewards.insert(key.rewards.begin(), declared.begin(), declared.end());
  return key;
}

class Qti2PartsReader {
 public:
  Qti2PartsReader(pugi::xml_node element, const std::function<Text(pugi::xml_node)>& text_of)
      : element_(element), text_of_(text_of) {}

  PartsDraft read(const std::vector<pugi::xml_node>& interactions) {
    check_part_count(interactions.size());
    bool is_mapped = false;
    for (const pugi::xml_node interaction : interactions) {
      const Qti2Key key = read_qti2_key(element_, interaction);
      const std::string name = qti_name_of(interaction);
      const bool stands_alone = scan::is_any(name, {"orderinteraction", "matchinteraction", "associateinteraction"});
      if (stands_alone && interactions.size() > 1) {
        throw BadParts::unfit("has an ordering or a matching beside other parts.");
      }
      if (name == "orderinteraction") {
        read_order(interaction, key);
      } else if (stands_alone) {
        read_pairs(interaction, key);
      } else if (name == "gapmatchinteraction") {
        read_gaps(interaction, key);
      } else {
        draft_.parts.push_back(name.ends_with("choiceinteraction") ? read_pick(interaction, key) : read_typed(key));
      }
      if (key.has_other_rules) {
        draft_.warnings.emplace_back("has rules of marking that ogive lacks, so only its stated answers are accepted.");
      }
      is_mapped = is_mapped || key.is_mapped;
    }
    draft_.all_or_nothing = !is_mapped && (interactions.size() == 1 || marks_all_together());
    return std::move(draft_);
  }

 private:
  using Choices = std::vector<std::pair<std::string, Text>>;  // By identifier.

  /// Whether each test of a response stands in an <and> with that of another.
  [[nodiscard]] bool marks_all_together() const {
    std::size_t joined = 0;
    for (const pugi::xml_node both : qti_elements(element_, "and")) {
      std::set<std::string> responses;
      for (const pugi::xml_node right : qti_elements(both, "correct")) {
        responses.insert(identifier_of(right));
      }
      joined += responses.size() > 1 ? responses.size() : 0;
    }
    return joined > 0 && joined == qti_elements(element_, "correct").size();
  }

  [[nodiscard]] Choices choices_in(pugi::xml_node parent, std::string_view ending) const {
    const std::vector<pugi::xml_node> choices = qti_elements(parent, ending);
    if (choices.size() > 2 * kMostOptions) {
      throw BadParts::unfit(fmt::format("is past the limit of {} choices.", kMostOptions));
    }
    return vector_of(choices,
                     [&](pugi::xml_node choice) { return std::pair(identifier_of(choice), text_of_(choice)); });
  }

  static DraftPart pick_among(const Choices& choices, const std::function<double(const std::string&)>& reward_for) {
    DraftPart part{.kind = PartKind::pick, .worth = 0.0};
    for (const auto& [identifier, text] : choices) {
      part.worth = std::max(part.worth, part.answers.emplace_back(DraftAnswer{text, reward_for(identifier)}).weight);
    }
    return part;
  }

  static DraftPart read_typed(const Qti2Key& key) {
    DraftPart part{.kind = key.is_number ? PartKind::number : PartKind::text,
                   .match_case = key.match_case && !key.is_number,
                   .worth = key.best()};
    for (const auto& [text, reward] : key.rewards) {
      if (reward > 0 && !text.empty()) {
        part.answers.emplace_back(key.is_number ? number_answer(text, key.tolerance) : DraftAnswer{{text}}).weight =
            reward;
      }
    }
    return part;
  }

  [[nodiscard]] DraftPart read_pick(pugi::xml_node interaction, const Qti2Key& key) const {
    if (qti_attribute(interaction, "maxchoices").as_int(1) != 1) {
      throw BadParts::unfit("has a part in which several choices must be ticked.");
    }
    return pick_among(choices_in(interaction, "choice"), [&](const std::string& name) { return key.reward_for(name); });
  }

  void read_order(pugi::xml_node interaction, const Qti2Key& key) {
    const Choices choices = choices_in(interaction, "choice");
    const std::optional<PartsDraft> draft =
        ordering_by_key(vector_of(choices, &Choices::value_type::second),
                        vector_of(key.rewards, &std::pair<std::string, double>::first),
                        vector_of(choices, &Choices::value_type::first));
    if (!draft) {
      throw BadParts::unfit("has no answer that lists its entries in one order.");
    }
    draft_ = *draft;
  }

  /// The pick of a partner for the one with this identifier, which may stand on either side of a pair.
  static DraftPart pick_partner(const std::string& own, const Choices& choices, const Qti2Key& key) {
    return pick_among(choices, [&](const std::string& other) {
      return std::max(key.reward_for(own + ' ' + other), key.reward_for(other + ' ' + own));
    });
  }

  void read_gaps(pugi::xml_node interaction, const Qti2Key& key) {
    Choices choices = choices_in(interaction, "gaptext");
    std::ranges::move(choices_in(interaction, "gapimg"), std::back_inserter(choices));
    for (const pugi::xml_node gap : qti_elements(interaction, "gap")) {
      check_part_count(draft_.parts.size() + 1);
      draft_.parts.push_back(pick_partner(identifier_of(gap), choices, key));
    }
  }

  /// An association has one set, of which the first in each pair is taken for its left side.
  [[nodiscard]] std::array<Choices, 2> sides_of(pugi::xml_node interaction, const Qti2Key& key) const {
    if (const std::vector<pugi::xml_node> sets = qti_elements(interaction, "simplematchset"); sets.size() == 2) {
      return {choices_in(sets[0], "choice"), choices_in(sets[1], "choice")};
    }
    std::array<Choices, 2> sides;
    for (const Choices::value_type& choice : choices_in(interaction, "choice")) {
      const bool leads = std::ranges::any_of(
          key.rewards, [&](const auto& pair) { return pair.second > 0 && pair.first.starts_with(choice.first + ' '); });
      sides[leads ? 0 : 1].push_back(choice);
    }
    return sides;
  }

  /// The side on which each entry has exactly one partner gives the prompts.
  void read_pairs(pugi::xml_node interaction, const Qti2Key& key) {
    const std::array<Choices, 2> sides = sides_of(interaction, key);
    for (std::size_t side = 0; side < 2; ++side) {
      draft_ = {.kind = QuestionKind::matching};
      for (const auto& [identifier, text] : sides[side]) {
        draft_.parts.emplace_back(pick_partner(identifier, sides[1 - side], key)).prompt = text;
      }
      if (std::ranges::all_of(draft_.parts, [](const DraftPart& part) {
            return std::ranges::count_if(part.answers, [](const DraftAnswer& answer) { return answer.weight > 0; }) ==
                   1;
          })) {
        return;
      }
    }
    throw BadParts::unfit("pairs entries of both sides with several others, or with none.");
  }

  pugi::xml_node element_;
  const std::function<Text(pugi::xml_node)>& text_of_;
  PartsDraft draft_;
};

}  // namespace

bool is_qti2_interaction_of_parts(pugi::xml_node interaction) {
  return scan::is_any(qti_name_of(interaction),
                      {"choiceinteraction", "inlinechoiceinteraction", "textentryinteraction", "sliderinteraction",
                       "orderinteraction", "matchinteraction", "associateinteraction", "gapmatchinteraction"});
}

PartsDraft read_qti2_parts(pugi::xml_node element, const std::vector<pugi::xml_node>& interactions,
                           const std::function<Text(pugi::xml_node)>& text_of) {
  return Qti2PartsReader(element, text_of).read(interactions);
}

}  // namespace ogive::data
