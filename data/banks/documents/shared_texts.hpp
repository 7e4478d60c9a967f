#pragma once

#include <optional>
#include <utility>

#include "ogive/data/banks/documents/outline.hpp"
#include "ogive/data/markup/text_writer.hpp"
#include "ogive/data/records/passage.hpp"

namespace ogive::data {

/// Finds the texts that stand above several questions: below "Questions 3 to 5 refer to ...", or below a title such as
/// "Case study: Contoso".
class SharedTexts {
 public:
  explicit SharedTexts(const Page& page) : page_(page) {}

  /// For each question in turn, with the lines between it and the options above.
  void settle(Outline& question, Stretch between);

 private:
  [[nodiscard]] Opener find_range(Stretch between, int number) const;
  [[nodiscard]] Opener find_case_title(Stretch between) const;
  [[nodiscard]] bool case_ends_in(Stretch between, const Outline& question) const;

  const Page& page_;
  Stretch text_;
  std::optional<std::pair<int, int>> numbers_;  // Of its first and last question, if it names them.
  bool stands_apart_ = false;
};

[[nodiscard]] bool marks_end_of_case(const Line& line);

/// Without the line that numbers its questions, which would be wrong in an exam.
[[nodiscard]] Passage passage_in_lines(const Page& page, Stretch text, TextWriter& writer);

}  // namespace ogive::data
