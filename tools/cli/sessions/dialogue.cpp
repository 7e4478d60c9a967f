#include "ogive/tools/cli/sessions/dialogue.hpp"

#include <iostream>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>

#include "ogive/data/text/strings.hpp"
#include "ogive/tools/cli/question_text.hpp"
#include "ogive/tools/cli/sessions/part_text.hpp"
#include "ogive/tools/cli/sessions/text.hpp"
#include "ogive/tools/cli/terminal.hpp"
#include "ogive/tools/operations/quizzes.hpp"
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
    say(prompt());
    std::string typed;
    const bool ended = !std::getline(std::cin, typed);
    const std::string line(data::trim(typed));
    say(at_keyboard_ && !ended ? "" : shorten(line, 40) + "\n");
    const TypedLine meant = read_typed_line(line, *view_.question, is_mock());
    if (ended || meant.kind == TypedLine::Kind::quit) {
      break;
    }
    try {
      moved = obey(meant);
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
  const char* saved =
      view_.seconds_left ? "every answer is saved, but the clock keeps running" : "every answer is saved";
  if (view_.question->parts.empty()) {
    return wrap(fmt::format(
        "Type the letter of your answer, or several such as AC. {}Type quit to stop for now: {}.",
        is_mock() ? "You can also type skip, back, a question's number, flag, clear, list and, to finish, submit. "
                  : "",
        saved));
  }
  return wrap(fmt::format(
      "Any word can be an answer here, so commands start with a slash. {}Type /quit to stop for now: {}. To give a "
      "command as your answer, double its slash.",
      is_mock() ? "There are /skip, /back, /go 12, /flag, /clear, /list and, to finish, /submit. " : "", saved));
}

std::string ExamDialogue::prompt() const {
  const engine::Question& question = *view_.question;
  if (!question.parts.empty()) {
    return is_mock() ? "Your answer (or /skip, /help, /quit)> " : "Your answer (or /help, /quit)> ";
  }
  return !question.options.empty() ? "Your answer> "
         : question.max_score > 1  ? fmt::format("Score from 0 to {}> ", question.max_score)
                                   : "Right (1) or wrong (0)> ";
}

std::string ExamDialogue::passage_hint() const {
  const engine::Question& question = *view_.question;
  return question.passage && !question.passage->text.empty()
             ? fmt::format("Type {}passage to read the case study again.\n", question.parts.empty() ? "" : "/")
             : "";
}

void ExamDialogue::put_question() {
  const std::optional<data::Passage>& passage = view_.question->passage;
  const bool begins = passage && passage->id != last_passage_;
  last_passage_ = passage ? passage->id : "";
  say("\n" + (begins ? passage_text(passage) : "") + question_text(view_) + "\n" + (begins ? "" : passage_hint()));
  if (!view_.question->answerable) {
    say("This question lacks its text or its key. Type /skip to pass over it.\n");
  }
  if (is_mock() && view_.answered == view_.sheet.size()) {
    say(sheet_text(view_) + (view_.question->parts.empty()
                                 ? "Type submit to finish, or a question's number to look at it again.\n"
                                 : "Type /submit to finish, or /go and a question's number to look at it again.\n"));
  }
  shown_at_ = std::chrono::steady_clock::now();
}

bool ExamDialogue::obey(const TypedLine& line) {
  if (line.kind == TypedLine::Kind::answer) {
    answer(line);
    return true;
  }
  if (line.kind == TypedLine::Kind::help) {
    say(instructions() + (view_.question->parts.empty() ? "" : wrap(how_to_answer(*view_.question))) + passage_hint() +
        wrap("Type /bookmark to bookmark this question, or /note and your words to keep a private note on it."));
    return false;
  }
  if (line.kind == TypedLine::Kind::bookmark || line.kind == TypedLine::Kind::note) {
    annotate(line);
    return false;
  }
  if (line.kind == TypedLine::Kind::passage) {
    const std::string passage = passage_text(view_.question->passage);
    say(passage.empty() ? "This question has no separate case study.\n" : "\n" + passage + question_text(view_) + "\n");
    return false;  // Putting the question afresh would restart its clock.
  }
  if (!is_mock() && line.kind == TypedLine::Kind::skip && !view_.question->answerable) {
    view_ = perform(context_, SkipQuestion{{view_.id}, view_.question->id});
    return true;
  }
  if (!is_mock()) {
    throw data::Error::invalid("that command works only in a mock");
  }
  if (line.kind == TypedLine::Kind::list) {
    say(sheet_text(view_));
    return false;
  }
  obey_mock_command(line);
  return true;
}

void ExamDialogue::obey_mock_command(const TypedLine& line) {
  using Meant = TypedLine::Kind;
  const engine::SheetEntry entry = view_.sheet[view_.question->position - 1];
  const std::size_t count = view_.sheet.size();
  if (line.kind == Meant::submit) {
    view_ = perform(context_, SubmitSession{{view_.id}});
  } else if (line.kind == Meant::skip) {
    view_ = perform(context_, GoToQuestion{{view_.id}, entry.position % count + 1});
  } else if (line.kind == Meant::back) {
    view_ = perform(context_, GoToQuestion{{view_.id}, entry.position > 1 ? entry.position - 1 : count});
  } else if (line.kind == Meant::flag) {
    view_ = perform(context_, FlagQuestion{{view_.id}, entry.item, !entry.flagged});
  } else if (line.kind == Meant::clear) {
    view_ = perform(context_, ClearAnswer{{view_.id}, entry.item});
  } else {
    view_ = perform(context_, GoToQuestion{{view_.id}, line.position});
  }
}

void ExamDialogue::annotate(const TypedLine& line) {
  engine::NoteChange change{.item = view_.question->id};
  if (line.kind == TypedLine::Kind::bookmark) {
    change.bookmarked = true;
  } else if (line.answer.empty()) {
    throw data::Error::invalid("write the note after /note");
  } else {
    change.note = line.answer;
  }
  perform(context_, ChangeNote{view_.learner, change});
  say(change.note ? "Noted.\n" : "Bookmarked.\n");
}

void ExamDialogue::answer(const TypedLine& line) {
  engine::SessionAnswer given{.item = view_.question->id, .letters = line.answer, .score = line.score};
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
