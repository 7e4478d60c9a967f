#include "ogive/tools/cli/sessions/dialogue.hpp"

#include <charconv>
#include <iostream>
#include <utility>

#include <unistd.h>

#include "ogive/data/text/strings.hpp"
#include "ogive/tools/cli/sessions/text.hpp"
#include "ogive/tools/cli/terminal.hpp"
#include "ogive/tools/operations/sessions.hpp"
#include "ogive/tools/operations/table.hpp"

namespace ogive::tools {

ExamDialogue::ExamDialogue(Context context, engine::SessionView view, bool aside)
    : context_(std::move(context)), view_(std::move(view)), aside_(aside), at_keyboard_(isatty(STDIN_FILENO) != 0) {}

engine::SessionView ExamDialogue::run() {
  say(instructions());
  for (bool moved = true; !view_.done();) {
    if (moved) {
      put_question();
    }
    say(view_.question->options.empty() ? "Right (1) or wrong (0)> " : "Your answer> ");
    std::string typed;
    const bool ended = !std::getline(std::cin, typed);
    const std::string line(data::trim(typed));
    say(at_keyboard_ && !ended ? "" : shorten(line, 40) + "\n");
    if (ended || wants_to_quit(data::fold(line))) {
      break;
    }
    try {
      moved = obey(line);
    } catch (const data::Error& error) {
      if (error.kind() == data::Error::Kind::unavailable) {
        throw;
      }
      say(wrap(std::string("Not taken: ") + error.what() + "."));
      moved = error.kind() == data::Error::Kind::conflict;  // The session went on in another window.
      view_ = perform(context_, ShowSession{{view_.id}});
    }
  }
  return view_;
}

void ExamDialogue::say(const StyledText& text) const { (aside_ ? print_aside : print)(text); }

std::string ExamDialogue::instructions() const {
  return wrap(std::string("Type the letter of your answer, or several such as AC. ") +
              (is_mock() ? "You can also type skip, back, a question's number, flag, clear, list and, to finish, "
                           "submit. "
                         : "") +
              "Type quit to stop for now: every answer is saved" +
              (view_.seconds_left ? ", but the clock keeps running." : "."));
}

bool ExamDialogue::wants_to_quit(const std::string& line) const {
  return line == "quit" || line == "exit" || (line == "q" && view_.question->options.size() <= 'q' - 'a');
}

void ExamDialogue::put_question() {
  say("\n" + question_text(view_) + "\n");
  if (is_mock() && view_.answered == view_.sheet.size()) {
    say(sheet_text(view_) + "Type submit to finish, or a question's number to look at it again.\n");
  }
  shown_at_ = std::chrono::steady_clock::now();
}

bool ExamDialogue::obey(const std::string& typed) {
  const std::string line = data::fold(typed);
  if (line.empty() || line == "help" || line == "?") {
    say(instructions());
    return false;
  }
  if (is_mock() && line == "list") {
    say(sheet_text(view_));
    return false;
  }
  if (!is_mock() || !obey_mock_command(line)) {
    answer(typed);
  }
  return true;
}

bool ExamDialogue::obey_mock_command(const std::string& line) {
  const engine::SheetEntry entry = view_.sheet[view_.question->position - 1];
  const std::size_t count = view_.sheet.size();
  const bool is_mark = view_.question->options.empty() && (line == "0" || line == "1");
  std::size_t number = 0;
  if (line == "submit") {
    view_ = perform(context_, SubmitSession{{view_.id}});
  } else if (line == "skip" || line == "next") {
    view_ = perform(context_, GoToQuestion{{view_.id}, entry.position % count + 1});
  } else if (line == "back") {
    view_ = perform(context_, GoToQuestion{{view_.id}, entry.position > 1 ? entry.position - 1 : count});
  } else if (line == "flag") {
    view_ = perform(context_, FlagQuestion{{view_.id}, entry.item, !entry.flagged});
  } else if (line == "clear") {
    view_ = perform(context_, ClearAnswer{{view_.id}, entry.item});
  } else if (!is_mark &&
             std::from_chars(line.data(), line.data() + line.size(), number).ptr == line.data() + line.size()) {
    view_ = perform(context_, GoToQuestion{{view_.id}, number});
  } else {
    return false;
  }
  return true;
}

void ExamDialogue::answer(const std::string& line) {
  engine::SessionAnswer given{.item = view_.question->id, .letters = line};
  if (view_.question->options.empty() && (line == "0" || line == "1")) {
    given = {.item = given.item, .correct = line == "1"};
  }
  // A mock's question may have been read on an earlier visit, so the time of this one could look like a guess.
  if (at_keyboard_ && !is_mock()) {
    given.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - shown_at_).count();
  }
  view_ = perform(context_, AnswerQuestion{{view_.id}, given});
  if (view_.too_late) {
    say("That answer came after the time limit and does not count.\n");
  } else if (view_.feedback) {
    say("\n" + feedback_text(*view_.feedback));
  }
}

}  // namespace ogive::tools
