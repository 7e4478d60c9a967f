#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "ogive/data/banks/checks/question_list.hpp"
#include "ogive/data/input/json_value.hpp"

namespace ogive::data {

/// Turns the parallel lists of RACE (questions, options and answers beside an article) into a list of questions.
void nest_parallel_lists(JsonValue& value);

/// Whether the object holds a passage and the questions on it. `parent` is the name of what it stands in.
[[nodiscard]] bool is_passage_group(const JsonValue& value, std::string_view parent);

/// Whether JsonPassages reads this member of a question.
[[nodiscard]] bool is_member_of_passage(const JsonValue& member);

/// The passages of one file: on a question, in a list that questions refer to, or around their questions.
class JsonPassages {
 public:
  JsonPassages(const JsonValue& all, bool is_html, QuestionList& list);

  /// Call it for each question before the first of(), since a text may stand with any question of its passage.
  void observe(const JsonValue& question);
  /// Null for a question that stands alone. Nothing, after a fault, if its passage is missing or has two texts.
  [[nodiscard]] std::optional<SharedPassage> of(const JsonValue& question, const JsonValue* group);
  /// A scenario of its own that a question has besides its passage.
  [[nodiscard]] Text scene_of(const JsonValue& question, const SharedPassage& passage);

 private:
  void find_lists(const JsonValue& value);
  [[nodiscard]] Passage stated_by(const JsonValue& question) const;
  [[nodiscard]] SharedPassage share(const JsonValue& owner, Passage passage);

  struct Named {
    Text written;
    SharedPassage passage;
    std::size_t line = 0;
  };

  bool is_html_;
  bool has_list_ = false;
  QuestionList& list_;
  StringMap<Named> named_;
  StringMap<SharedPassage> by_question_;  // Where a passage lists the ids of its questions.
  std::map<const JsonValue*, SharedPassage> by_group_;
};

}  // namespace ogive::data
