#pragma once

#include <string>

#include "ogive/engine/quizzes/counts.hpp"
#include "ogive/tools/json/quizzes.hpp"
#include "ogive/tools/operations/sessions.hpp"

namespace ogive::tools {

struct CountQuiz {
  static constexpr auto kSummary = "Count the unseen, missed, due and bookmarked questions that practice could ask";
  std::string learner;
  SessionDesign design;

  Fields fields();
  static Json to_json(const engine::QuizCounts& counts);
  auto run(const Context& context) const {
    return engine::count_quiz_questions(context.exam(), learner, design.options);
  }
};

struct SuggestQuizzes {
  static constexpr auto kSummary = "List the domains, topics and questions of a learner's study plan";
  static constexpr auto to_json = suggestion_json;
  std::string learner;

  Fields fields() { return {learner_field(learner)}; }
  auto run(const Context& context) const {
    return listing(context.page, engine::suggest_quizzes(context.exam(), learner));
  }
};

struct ChangeNote {
  static constexpr auto kSummary = "Bookmark a question, or keep a private note on it";
  static constexpr auto to_json = question_note_json;
  std::string learner;
  engine::NoteChange change;

  Fields fields() {
    return {learner_field(learner),
            item_field(change.item),
            {"bookmarked", into(change.bookmarked), "0|1", "Set the bookmark, or take it off"},
            {"note", into(change.note), "TEXT", "Up to 2,000 characters; an empty one erases the note"}};
  }
  engine::QuestionNote run(const Context& context) const;
};

struct ListNotes {
  static constexpr auto kSummary = "List a learner's bookmarks and notes";
  static constexpr auto to_json = question_note_json;
  std::string learner;

  Fields fields() { return {learner_field(learner)}; }
  Listing<engine::QuestionNote> run(const Context& context) const;
};

struct SearchQuestions {
  static constexpr auto kSummary = "Search the questions that a learner has met";
  static constexpr auto to_json = met_question_json;
  std::string learner;
  engine::QuestionSearch search;

  Fields fields() {
    return {learner_field(learner),
            {"words", into(search.words), "WORDS", "Each must be in the stem, options, case study, id or note"},
            {"missed", into(search.missed), "", "Only those whose latest answer was wrong"},
            {"bookmarked", into(search.bookmarked), "", "Only bookmarked ones"}};
  }
  Listing<engine::MetQuestion> run(const Context& context) const;
};

struct OpenQuestion {
  static constexpr auto kSummary = "Show a question that a learner has met, with its key and their latest answer";
  static constexpr auto to_json = opened_question_json;
  std::string learner;
  std::string item;

  Fields fields() { return {learner_field(learner), item_field(item)}; }
  engine::OpenedQuestion run(const Context& context) const;
};

}  // namespace ogive::tools
