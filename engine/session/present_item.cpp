#include "ogive/engine/session/present_item.hpp"

#include <algorithm>

#include "ogive/data/records/marking.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/exam/answerable.hpp"
#include "ogive/engine/session/part_answers.hpp"

namespace ogive::engine {

Question present_item(const data::Bank& bank, const data::Item& item) {
  Question question{
      .position = 1,
      .id = item.id,
      .text = item.text.source,
      .domain = item.domain,
      .options = data::vector_of(item.options, [](const data::Option& option) { return option.text.source; }),
      .choose = std::max<std::size_t>(1, item.key.size()),
      .text_format = item.text.format,
      .option_formats = data::vector_of(item.options, [](const data::Option& option) { return option.text.format; }),
      .kind = item.kind,
      .parts = present_parts(item, {}),
      .max_score = data::max_score(item, static_cast<data::MultiSelect>(bank.blueprint.part_marks)),
      .answerable = is_answerable(item)};
  if (const auto passage = bank.passages.find(item.passage); passage != bank.passages.end()) {
    question.passage = passage->second;
  }
  return question;
}

}  // namespace ogive::engine
