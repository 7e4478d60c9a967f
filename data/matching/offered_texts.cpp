#include "ogive/data/matching/offered_texts.hpp"

#include <set>
#include <string_view>

#include "ogive/data/vectors.hpp"

namespace ogive::data {

std::vector<const Text*> offered_choices(const Item& item) {
  std::vector<const Text*> texts = vector_of(item.options, [](const Option& option) { return &option.text; });
  std::set<std::string_view> seen;
  for (const Part& part : item.parts) {
    const bool is_statement = item.kind == QuestionKind::blanks && !part.prompt.empty() && part.choices.size() == 2;
    for (const Text& choice : part.choices) {
      if (!is_statement && seen.insert(choice.source).second) {
        texts.push_back(&choice);
      }
    }
  }
  return texts;
}

std::vector<const Text*> offered_prompts(const Item& item) {
  std::vector<const Text*> texts = vector_of(item.parts, [](const Part& part) { return &part.prompt; });
  std::erase_if(texts, [](const Text* prompt) { return prompt->empty(); });
  return texts;
}

std::vector<const Text*> offered_texts(const Item& item) {
  std::vector<const Text*> texts = offered_choices(item);
  const std::vector<const Text*> prompts = offered_prompts(item);
  texts.insert(texts.end(), prompts.begin(), prompts.end());
  return texts;
}

}  // namespace ogive::data
