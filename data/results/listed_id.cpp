#include "ogive/data/results/listed_id.hpp"

#include "ogive/data/matching/stable_id.hpp"
#include "ogive/data/matching/text_forms.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/text/unmarked.hpp"

namespace ogive::data {

std::string listed_id(const Item& question) {
  Item plain{.text = {without_spaces(fold_without_marks(plain_form(question.text)))}};
  for (const Option& option : question.options) {
    // The list does not tell a semicolon within an option from one between two.
    for (const std::string& part : split(fold_without_marks(plain_form(option.text)), ';')) {
      plain.options.push_back({.text = {part}});
    }
  }
  return stable_id(plain);
}

std::string_view listed_id_in(const Item& item) {
  const std::size_t start = item.id.rfind("q-");
  if (!item.is_bare() || item.text.empty() || start == std::string::npos) {
    return {};
  }
  const std::string_view id = std::string_view(item.id).substr(start);
  const std::string of_stem_alone = stable_id(item);
  return id.size() == of_stem_alone.size() && id != of_stem_alone ? id : std::string_view();
}

}  // namespace ogive::data
