#include "ogive/engine/session/pictures.hpp"

#include <utility>

#include "ogive/data/store/bank/pictures.hpp"

namespace ogive::engine {

Question with_pictures(const Exam& exam, Question question) {
  data::Database& database = exam.database();
  data::add_pictures(database, question.text);
  for (std::string& option : question.options) {
    data::add_pictures(database, option);
  }
  for (QuestionPart& part : question.parts) {
    data::add_pictures(database, part.prompt.source);
    for (data::Text& choice : part.choices) {
      data::add_pictures(database, choice.source);
    }
  }
  question.passage = data::with_pictures(database, std::move(question.passage));
  return question;
}

ReviewedQuestion with_pictures(const Exam& exam, ReviewedQuestion reviewed) {
  reviewed.question = with_pictures(exam, std::move(reviewed.question));
  data::add_pictures(exam.database(), reviewed.explanation);
  data::add_pictures(exam.database(), reviewed.trap);
  for (std::string& explanation : reviewed.option_explanations) {
    data::add_pictures(exam.database(), explanation);
  }
  return reviewed;
}

}  // namespace ogive::engine
