#include "ogive/engine/editor/differences.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "ogive/data/records/marking.hpp"
#include "ogive/data/records/typed_answer.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/editor/typed_texts.hpp"

namespace ogive::engine {
namespace {

std::string compared_words(const data::Text& text) { return without_picture_data(text.source); }

std::string right_answers_in_words(const data::Part& part) {
  const auto words = [&](const data::Accepted& accepted) {
    const std::string answer =
        part.kind == data::PartKind::pick
            ? compared_words(part.choices.at(static_cast<std::size_t>(accepted.answer.front() - 'A')))
            : data::describe(accepted);
    return fmt::format("{}{}{}", answer, accepted.wildcard ? " (* stands for anything)" : "",
                       data::max_score(part) > 1
                           ? fmt::format(" ({})", data::count_of(static_cast<std::size_t>(accepted.score), "mark"))
                           : "");
  };
  return data::join(data::vector_of(part.accepted, words), "\n") + (part.match_case ? "\n(capitals matter)" : "");
}

/// Fills a list with what two values give for each thing, where that differs.
template <typename Value>
class Comparison {
 public:
  Comparison(const Value& before, const Value& after) : before_(before), after_(after) {}

  void add(std::string what, const auto& words_for) {
    Difference difference{std::move(what), words_for(before_), words_for(after_)};
    if (difference.before != difference.after) {
      differences.push_back(std::move(difference));
    }
  }

  std::vector<Difference> differences;

 private:
  const Value& before_;
  const Value& after_;
};

void compare_options(Comparison<data::Item>& comparison, std::size_t count) {
  for (std::size_t place = 0; place < count; ++place) {
    const auto words = [place](data::Text data::Option::*text) {
      return [place, text](const data::Item& item) {
        return place < item.options.size() ? compared_words(item.options[place].*text) : "";
      };
    };
    comparison.add(fmt::format("Option {}", data::option_label(place)), words(&data::Option::text));
    comparison.add(fmt::format("Explanation of {}", data::option_label(place)), words(&data::Option::explanation));
  }
}

void compare_parts(Comparison<data::Item>& comparison, std::size_t count) {
  for (std::size_t place = 0; place < count; ++place) {
    const auto add = [&](std::string_view what, const auto& words_for) {
      comparison.add(
          count > 1 ? fmt::format("{}, part {}", what, place + 1) : std::string(what),
          [&](const data::Item& item) { return place < item.parts.size() ? words_for(item.parts[place]) : ""; });
    };
    add("Prompt", [](const data::Part& part) { return compared_words(part.prompt); });
    add("Choices",
        [](const data::Part& part) { return data::join(data::vector_of(part.choices, compared_words), "\n"); });
    add("Right answer", right_answers_in_words);
  }
}

}  // namespace

std::vector<Difference> differences_between(const data::Item& before, const data::Item& after) {
  using data::Item;
  Comparison<Item> comparison(before, after);
  comparison.add("Text", [](const Item& item) { return compared_words(item.text); });
  comparison.add("Kind", [](const Item& item) { return std::string(name_of(item.kind)); });
  compare_options(comparison, std::max(before.options.size(), after.options.size()));
  comparison.add("Key", [](const Item& item) { return data::join(item.key.labels(), ", "); });
  compare_parts(comparison, std::max(before.parts.size(), after.parts.size()));
  comparison.add("Explanation", [](const Item& item) { return compared_words(item.explanation); });
  comparison.add("Common mistake", [](const Item& item) { return compared_words(item.trap); });
  comparison.add("Domain", [](const Item& item) { return item.domain; });
  comparison.add("Topics", [](const Item& item) { return data::join(item.topics, ", "); });
  comparison.add("Source", [](const Item& item) { return item.source_url; });
  comparison.add("Difficulty", [](const Item& item) { return item.difficulty_label; });
  comparison.add("Group of variants", [](const Item& item) { return item.variant_group; });
  comparison.add("Status", [](const Item& item) { return std::string(name_of(item.status)); });
  comparison.add("Shuffling", [](const Item& item) { return std::string(item.keeps_order ? "never" : "allowed"); });
  comparison.add("Part marks", [](const Item& item) {
    return std::string(!item.part_marks ? "as usual" : *item.part_marks ? "yes" : "no");
  });
  comparison.add("Top score",
                 [](const Item& item) { return item.bare_max_score > 1 ? std::to_string(item.bare_max_score) : ""; });
  comparison.add("Points", [](const Item& item) { return item.points ? fmt::to_string(*item.points) : ""; });
  comparison.add("Case study", [](const Item& item) { return item.passage; });
  comparison.add("Attributes", [](const Item& item) {
    return data::join(data::vector_of(item.attributes, [](const auto& one) { return one.first + "=" + one.second; }),
                      "\n");
  });
  return std::move(comparison.differences);
}

std::vector<Difference> differences_between(const data::Passage& before, const data::Passage& after) {
  Comparison<data::Passage> comparison(before, after);
  comparison.add("Title of the case study", [](const data::Passage& passage) { return passage.title; });
  comparison.add("Text of the case study", [](const data::Passage& passage) { return compared_words(passage.text); });
  return std::move(comparison.differences);
}

}  // namespace ogive::engine
