#include "ogive/engine/import/question_preview.hpp"

#include "ogive/engine/session/part_answers.hpp"
#include "ogive/engine/session/pictures.hpp"
#include "ogive/engine/session/present_item.hpp"

namespace ogive::engine {

ShownQuestion show_question(const Exam& exam, const data::Bank& bank, const data::Item& item) {
  ShownQuestion shown{.question = with_pictures(exam, present_item(bank, item)), .answers = item.key.labels()};
  for (const ReviewedPart& part : review_parts(item, {}, "")) {
    shown.answers.push_back(data::join(part.accepted, " or "));
  }
  return shown;
}

}  // namespace ogive::engine
