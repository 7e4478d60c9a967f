#include "ogive/tools/cli/sessions/text.hpp"

#include <array>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "ogive/analytics/reports/wording.hpp"
#include "ogive/data/records/passage_heading.hpp"
#include "ogive/data/records/typed_answer.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/tools/cli/question_text.hpp"
#include "ogive/tools/cli/quiz_text.hpp"
#include "ogive/tools/cli/sessions/part_text.hpp"
#include "ogive/tools/cli/terminal.hpp"

namespace ogive::tools {
namespace {

std::string heading_line(std::vector<std::string> parts) {
  std::erase(parts, "");
  return data::join(parts, " · ") + "\n\n";
}

std::string case_study_of(const engine::Question& question) {
  return question.passage && !question.passage->text.empty() ? data::heading_of(*question.passage) : "";
}

std::string explanations_text(const engine::ReviewedQuestion& reviewed) {
  std::string text =
      reviewed.explanation.empty() ? "" : labelled_paragraph("  ", {reviewed.explanation, reviewed.explanation_format});
  for (std::size_t option = 0; option < reviewed.option_explanations.size(); ++option) {
    const data::Text explanation{reviewed.option_explanations[option], reviewed.option_explanation_formats[option]};
    if (!explanation.empty() && (reviewed.key.contains(option) || reviewed.answer.contains(option))) {
      text += labelled_paragraph(fmt::format("  {}: ", data::option_label(option)), explanation);
    }
  }
  text += reviewed.trap.empty() ? "" : labelled_paragraph("  The trap: ", {reviewed.trap, reviewed.trap_format});
  return text + (reviewed.source_url.empty() ? "" : fmt::format("  Source: {}\n", reviewed.source_url));
}

/// To these decimals, or as many more as keep it on its own side of the mark.
double rounded_beside(double value, std::optional<double> mark, int decimals) {
  constexpr int kMostDecimals = 6;
  const auto reaches = [&](double figure) { return !mark || figure >= *mark - 1e-9; };
  for (;; ++decimals) {
    const double rounded = std::round(value * std::pow(10.0, decimals)) / std::pow(10.0, decimals);
    if (reaches(rounded) == reaches(value) || decimals >= kMostDecimals) {
      return rounded;
    }
  }
}

std::optional<double> mark_out_of(const engine::SessionScore& score, double most) {
  return score.pass_mark ? std::optional(*score.pass_mark * most) : std::nullopt;
}

/// Empty unless equating moves the score. A fail is rounded down, so that it never shows as the pass mark.
std::string equating_text(const engine::SessionScore& score) {
  if (!score.equated_share) {
    return "";
  }
  const double raw = rounded_beside(100.0 * score.points / score.max_points, mark_out_of(score, 100.0), 1);
  const double tenths = 1000.0 * *score.equated_share;
  const double equated = score.passed.value_or(false) ? rounded_beside(tenths / 10.0, mark_out_of(score, 100.0), 1)
                                                      : std::floor(tenths + 1e-6) / 10.0;
  return equated == raw || *score.equated_share == score.points / score.max_points
             ? ""
             : fmt::format(". This paper is {} than a typical exam, so your {:g}% counts as {:g}%",
                           equated > raw ? "harder" : "easier", raw, equated);
}

// In the order of StopReason.
constexpr std::array kWhyItEnded{"", "your level is measured closely enough", "pass or fail is clear", "time is up",
                                 "pool exhausted, the bank has no more questions for this session"};

}  // namespace

std::string stem_and_options(const engine::Question& question) {
  if (!question.parts.empty()) {
    return wrap(for_terminal({question.text, question.text_format})) + "\n" + parts_text(question);
  }
  if (question.options.empty()) {
    return wrap(fmt::format("Item {} has no text here.", question.id));
  }
  std::string text = wrap(for_terminal({question.text, question.text_format}));
  text += question.choose > 1 ? fmt::format("(Choose {}.)\n\n", question.choose) : "\n";
  for (std::size_t option = 0; option < question.options.size(); ++option) {
    text += labelled_paragraph(fmt::format("  {}. ", data::option_label(option)),
                               {question.options[option], question.option_formats[option]});
  }
  return text;
}

std::string question_text(const engine::SessionView& view) {
  const engine::Question& question = *view.question;
  std::vector<std::string> heading{fmt::format("Question {} of {}{}", question.position,
                                               view.min_length < view.max_length ? "at most " : "", view.max_length),
                                   question.domain, case_study_of(question)};
  if (view.seconds_left) {
    heading.push_back(fmt::format("{}:{:02} left", *view.seconds_left / 60, *view.seconds_left % 60));
  }
  if (!view.sheet.empty()) {
    const engine::SheetEntry& entry = view.sheet[question.position - 1];
    heading.emplace_back(entry.flagged ? "flagged" : "");
    const std::string answer = entry.parts.empty() ? entry.answer.letters() : data::join_answer(entry.parts);
    heading.push_back(entry.answered ? "answered " + answer : "");
  }
  return heading_line(heading) + stem_and_options(question) +
         (question.parts.empty() ? "" : wrap(how_to_answer(question)));
}

StyledText feedback_text(const engine::ReviewedQuestion& reviewed) {
  if (!reviewed.withheld.empty()) {
    return wrap(reviewed.withheld);
  }
  std::string text;
  if (!reviewed.correct && !reviewed.key.empty()) {
    text += reviewed.answer.empty() ? "" : fmt::format(" You chose {}.", reviewed.answer.letters());
    text += fmt::format(" The answer is {}.", reviewed.key.letters());
  }
  if (!reviewed.correct && reviewed.answered && reviewed.parts.size() > 1 && reviewed.question.max_score == 1) {
    text += " Every part must be right.";
  }
  text += reviewed.pilot ? " This was a trial question and did not count." : "";
  text += reviewed.key_disputed ? " Its key is disputed and may be wrong." : "";
  return marked_paragraph("", reviewed.answered, reviewed.score, reviewed.question.max_score, text) +
         marked_parts_text(reviewed) + explanations_text(reviewed) + crowds_text(reviewed.crowds);
}

std::string points_text(const engine::SessionScore& score) {
  const bool same =
      score.points == static_cast<double>(score.right) && score.max_points == static_cast<double>(score.questions);
  return same ? ""
              : fmt::format(", {} of {} points", rounded_beside(score.points, mark_out_of(score, score.max_points), 2),
                            rounded_beside(score.max_points, {}, 2));
}

std::string chance_text(const engine::SessionReview& review) {
  if (!review.chance) {
    return "";
  }
  const auto& [before, after, note] = *review.chance;
  std::vector<std::string> sentences{note};
  if (after) {
    sentences.insert(
        sentences.begin(),
        fmt::format("Your chance of passing was {} after this session{}.", analytics::wording::percent(*after),
                    before ? fmt::format(", and {} before it", analytics::wording::percent(*before)) : ""));
  }
  std::erase(sentences, "");
  return sentences.empty() ? "" : wrap(data::join(sentences, " "));
}

std::string ending_text(const engine::SessionSummary& summary) {
  if (summary.discarded) {
    return wrap(fmt::format("Session {} is discarded, and has no score.", summary.id));
  }
  const std::string_view why = kWhyItEnded.at(static_cast<std::size_t>(*summary.stop_reason));
  const engine::SessionScore& score = *summary.score;
  std::string text = fmt::format("Session {} is finished{}{}. {} of {} right{}", summary.id, why.empty() ? "" : ": ",
                                 why, score.right, score.questions, points_text(score));
  text += equating_text(score);
  if (score.withheld > 0) {
    text += fmt::format(". That leaves out {} until you finish or discard your other exam",
                        data::count_of(score.withheld, "answer"));
  }
  if (score.passed) {
    const std::string scaled = score.scaled_score && score.scale
                                   ? fmt::format(" It is an estimated {} on {}.", *score.scaled_score,
                                                 analytics::wording::scale_name(*score.scale))
                                   : "";
    return wrap(text + (*score.passed ? ": that reaches the pass mark." : ": that is below the pass mark.") + scaled);
  }
  return wrap(text + (summary.mode == data::SessionMode::adaptive
                          ? ". The questions followed your level, so this is not the score to expect on the real exam."
                          : "."));
}

std::string sheet_text(const engine::SessionView& view) {
  const auto positions = [&](bool engine::SheetEntry::*state, bool wanted) {
    std::string listed;
    for (const engine::SheetEntry& entry : view.sheet) {
      listed += entry.*state == wanted ? fmt::format(", {}", entry.position) : "";
    }
    return listed.empty() ? "none" : listed.substr(2);
  };
  return wrap(fmt::format("Unanswered: {}. Flagged: {}.", positions(&engine::SheetEntry::answered, false),
                          positions(&engine::SheetEntry::flagged, true)));
}

StyledText review_text(const engine::SessionReview& review, bool misses_only) {
  StyledText text;
  std::set<std::string> passages_shown;
  std::size_t withheld = 0;
  for (const engine::ReviewedQuestion& reviewed : review.questions) {
    if (misses_only && !reviewed.withheld.empty()) {
      ++withheld;
    } else if (!misses_only || !reviewed.correct) {
      const engine::Question& question = reviewed.question;
      if (question.passage && passages_shown.insert(question.passage->id).second) {
        text += passage_text(question.passage);
      }
      text += heading_line({fmt::format("Question {}", question.position), question.domain, case_study_of(question),
                            question.id}) +
              stem_and_options(question) + (question.parts.empty() ? "\n" : "") + feedback_text(reviewed) + "\n";
    }
  }
  if (withheld > 0) {
    text += wrap(fmt::format("The review of {} waits until you finish or discard your other exam.",
                             data::count_of(withheld, "question"))) +
            "\n";
  }
  return text;
}

}  // namespace ogive::tools
