#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "ogive/data/banks/checks/question_list.hpp"

namespace ogive::data {

/// Texts that stand among the questions of Moodle or Canvas. Nothing links one to a question, so it is a passage only
/// if it says how many questions it is for, or opens a category that is named as a case study.
class Descriptions {
 public:
  explicit Descriptions(QuestionList& list) : list_(list) {}

  void open_category(std::string_view name);
  /// Returns whether it is a passage. Any earlier one ends here.
  bool take(std::size_t line, Text text);
  /// Call it after each question, taken or not, with the size that the list had before.
  void note_question(std::size_t first);

 private:
  QuestionList& list_;
  std::string fresh_category_;  // Until its first entry.
  SharedPassage passage_;
  std::size_t left_ = 0;
};

}  // namespace ogive::data
