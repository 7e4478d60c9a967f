#include "ogive/tools/cli/commands/import_preview.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "ogive/data/input/problems.hpp"
#include "ogive/tools/cli/question_text.hpp"
#include "ogive/tools/cli/sessions/text.hpp"

namespace ogive::tools {
namespace {

std::string shown_question_text(const engine::ShownQuestion& shown) {
  return stem_and_options(shown.question) +
         (shown.answers.empty() ? "" : fmt::format("  Right: {}\n", data::join(shown.answers, ", ")));
}

std::string rewording_line(const engine::RewordedQuestion& reworded) {
  constexpr std::array kOutcomes{"a new version of {}, which keeps its statistics",
                                 "a new version of {}, whose statistics start afresh",
                                 "a separate question, though it resembles {}"};
  return fmt::format("{}: {}.\n", data::describe(reworded.place),
                     fmt::format(fmt::runtime(kOutcomes.at(static_cast<std::size_t>(reworded.choice))),
                                 data::in_quotes(reworded.stored.question.id)));
}

}  // namespace

std::string first_questions_text(const engine::QuestionPreview& preview) {
  std::string text = preview.first.empty() ? "" : "The first questions, as a learner will see them:\n\n";
  for (const engine::ShownQuestion& shown : preview.first) {
    text += fmt::format("[{}]\n{}{}\n", shown.question.id, passage_text(shown.question.passage),
                        shown_question_text(shown));
  }
  return text;
}

std::string reworded_text(const engine::QuestionPreview& preview, bool dry_run) {
  constexpr std::size_t kNamedAfterwards = 10;
  if (preview.reworded_count == 0) {
    return {};
  }
  const std::size_t shown = dry_run ? preview.reworded.size() : std::min(preview.reworded.size(), kNamedAfterwards);
  std::string text = fmt::format("Reworded {}:\n", preview.reworded_count);
  for (std::size_t index = 0; index < shown; ++index) {
    const engine::RewordedQuestion& reworded = preview.reworded[index];
    text += dry_run ? fmt::format("\n{}In the bank:\n{}In the file:\n{}", rewording_line(reworded),
                                  shown_question_text(reworded.stored), shown_question_text(reworded.given))
                    : fmt::format("  {}", rewording_line(reworded));
  }
  text += shown < preview.reworded_count ? fmt::format("  and {} more\n", preview.reworded_count - shown) : "";
  return text + (dry_run
                     ? "\nChoose for one with --keep, --afresh or --separate ID, and for the rest with --reworded.\n"
                     : "To choose otherwise, take the import back and repeat it with --dry-run.\n");
}

}  // namespace ogive::tools
