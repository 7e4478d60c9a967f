#pragma once

#include <chrono>
#include <string>

#include "ogive/engine/session/views.hpp"
#include "ogive/tools/cli/sessions/typed_line.hpp"
#include "ogive/tools/cli/styled_text.hpp"
#include "ogive/tools/operations/base/context.hpp"

namespace ogive::tools {

/// Sits a session in the terminal, reading answers from standard input.
class ExamDialogue {
 public:
  /// With `aside` it speaks on standard error, which leaves standard output to JSON.
  ExamDialogue(Context context, engine::SessionView view, bool aside);

  /// Returns when the session is done, or the learner quits or the input ends.
  engine::SessionView run();
  void say(const StyledText& text) const;

 private:
  [[nodiscard]] bool is_mock() const { return view_.mode == data::SessionMode::mock; }
  [[nodiscard]] std::string instructions() const;
  [[nodiscard]] std::string prompt() const;
  [[nodiscard]] std::string passage_hint() const;
  void put_question();
  /// Whether the question has to be shown again afterwards.
  bool obey(const TypedLine& line);
  void obey_mock_command(const TypedLine& line);
  void annotate(const TypedLine& line);
  void answer(const TypedLine& line);

  Context context_;
  engine::SessionView view_;
  bool aside_;
  bool at_keyboard_;  // Otherwise a script answers, and its speed means nothing.
  std::chrono::steady_clock::time_point shown_at_;
  std::string last_passage_;  // The id of the case study of the question that was put last.
};

}  // namespace ogive::tools
