#include "ogive/analytics/audit/accepted_words.hpp"

#include <fmt/core.h>

#include "ogive/data/records/marking.hpp"
#include "ogive/data/records/typed_answer.hpp"

namespace ogive::analytics::audit {

std::string describe_accepted(const data::Part& part) {
  std::string words;
  for (const data::Accepted& accepted : part.accepted) {
    std::string answer = data::describe(accepted);
    for (std::size_t choice = 0; choice < part.choices.size(); ++choice) {
      answer = data::option_label(choice) == accepted.answer ? data::choice_name(part, choice) : answer;
    }
    words += words.empty() ? "" : " or ";
    words += part.kind == data::PartKind::number ? answer : fmt::format("\"{}\"", answer);
    if (accepted.score < data::max_score(part)) {
      words += fmt::format(" ({} of {} marks)", accepted.score, data::max_score(part));
    }
  }
  return words;
}

}  // namespace ogive::analytics::audit
