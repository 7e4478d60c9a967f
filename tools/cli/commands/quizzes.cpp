#include "ogive/tools/operations/quizzes.hpp"

#include <fmt/core.h>

#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/cli/quiz_text.hpp"
#include "ogive/tools/cli/sessions/flags.hpp"
#include "ogive/tools/cli/sessions/text.hpp"

namespace ogive::tools {
namespace {

StyledText describe_quiz_counts(const engine::QuizCounts& counts, const Invocation& /*invocation*/) {
  TableRows rows;
  rows.reserve(counts.size());
  for (std::size_t source = 0; source < counts.size(); ++source) {
    rows.push_back({std::string(engine::kPracticeSources[source]), std::to_string(counts[source])});
  }
  return format_table({"Only", ">Questions"}, rows);
}

std::string practice_line(const Invocation& invocation, std::string_view flag, const std::string& name) {
  return invocation.command_line(practice_command(*invocation.text("learner"), flag, {name})) + "\n";
}

StyledText describe_suggestions(const Listing<engine::Suggestion>& lines, const Invocation& invocation) {
  std::string text;
  for (const engine::Suggestion& line : lines.results) {
    text += wrap(line.title + (line.detail.empty() ? "" : " (" + line.detail + ")"));
    text += "  " + practice_line(invocation, line.kind, line.name);
  }
  return text.empty() ? "There is nothing left to suggest.\n" : text;
}

std::string note_text(const engine::QuestionNote& note) {
  return wrap(note.item + (note.bookmarked ? ": bookmarked" : ": not bookmarked")) +
         (note.note.empty() ? "" : wrap(note.note, 2));
}

StyledText describe_note(const engine::QuestionNote& note, const Invocation& /*invocation*/) { return note_text(note); }

StyledText describe_notes(const Listing<engine::QuestionNote>& notes, const Invocation& /*invocation*/) {
  return notes.results.empty() ? "There are no bookmarks or notes.\n"
                               : data::join(data::vector_of(notes.results, note_text), "");
}

std::vector<std::string> met_question_row(const engine::MetQuestion& met) {
  const char* outcome = met.missed ? "missed" : "right";
  return {met.item, met.answers == 0 ? "blank" : outcome, met.bookmarked ? "yes" : "", shorten(met.stem, 44),
          shorten(met.note, 20)};
}

StyledText describe_met_questions(const Listing<engine::MetQuestion>& found, const Invocation& /*invocation*/) {
  if (found.results.empty()) {
    return "None of the questions met so far matches.\n";
  }
  return format_table({"Id", "Latest", "Bookmark", "Question", "Note"}, table_rows(found.results, met_question_row));
}

StyledText describe_opened_question(const engine::OpenedQuestion& opened, const Invocation& invocation) {
  engine::SessionReview alone;
  alone.questions = {opened.reviewed};
  return review_text(alone, false) + note_text(opened) +
         (opened.retired ? "" : "To practise it: " + practice_line(invocation, "item", opened.item));
}

}  // namespace

std::vector<Command> quiz_commands() {
  return {described_command<CountQuiz>(
              describe_quiz_counts,
              {.flags = limit_flags(), .example = "ogive quiz count --learner ada --domain Networks --domain Storage"},
              limit_fields()),
          described_command<SuggestQuizzes>(describe_suggestions, {.example = "ogive quiz suggest --learner ada"}),
          described_command<ChangeNote>(
              describe_note, {.arguments = {"ID"},
                              .example = "ogive note set q17 --learner ada --bookmarked 1 --note 'Mind the units'"}),
          described_command<ListNotes>(describe_notes, {.example = "ogive note list --learner ada"}),
          described_command<SearchQuestions>(
              describe_met_questions,
              {.arguments = {"[WORDS]"}, .example = "ogive question search 'load balancer' --learner ada --missed"}),
          described_command<OpenQuestion>(describe_opened_question,
                                          {.arguments = {"ID"}, .example = "ogive question show q17 --learner ada"})};
}

}  // namespace ogive::tools
