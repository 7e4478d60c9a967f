#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/banks/notation/vote_text.hpp"
#include "ogive/data/banks/parts/draft.hpp"
#include "ogive/data/banks/passages/passages.hpp"
#include "ogive/data/input/read_question.hpp"
#include "ogive/data/input/reading.hpp"
#include "ogive/data/markup/text_writer.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {

/// Where every bank reader puts what it finds, so that all formats are checked by the same rules.
class QuestionList {
 public:
  QuestionList(std::string file_name, Reading& its_reading) : reading(its_reading), file(std::move(file_name)) {}

  /// Takes a question if it is sound. One without options or a key is skipped; other flaws are faults. Without a key,
  /// the community's pick serves as one. Returns whether it was taken.
  bool add(std::size_t line, Item item, std::optional<PrintedVotes> votes = {}, std::string vote_source = {});
  /// The same for a question with parts, which `read` drafts. It may change the item's texts, and throw BadParts.
  bool add_parts(std::size_t line, Item item, const std::function<PartsDraft(Item&)>& read);
  /// An item that has only an id, as an export of a bank with bare items holds.
  void add_bare(std::size_t line, Item item, const std::optional<PrintedVotes>& votes, std::string vote_source = {});

  /// The one copy of a passage, checked as a question's texts are. Null if it has neither id nor text.
  [[nodiscard]] SharedPassage share(std::size_t line, Passage passage);
  /// Puts the questions from position `first` on that passage, unless it is null.
  void put_on(const SharedPassage& passage, std::size_t first);

  /// Makes room for a file's questions, since a vector that grows holds them twice for a moment.
  void expect(std::size_t count) { questions.reserve(questions.empty() ? count : 0); }

  /// Skips a question of a kind that cannot be marked, such as "essay".
  void skip_kind(std::size_t line, const Item& item, std::string_view kind);
  void skip(std::size_t line, const Item& item, std::string_view reason);
  void fault(std::size_t line, const Item& item, std::string_view reason);
  void warn(std::size_t line, const Item& item, std::string_view reason);
  void warn(std::size_t line, std::string_view reason) { problems.warn({file, line}, std::string(reason)); }
  /// Warns of a text that was not read. The warning has {} for it.
  void left_over(std::size_t line, std::string_view text, std::string_view warning);

  /// Where reading failed, for the case that nothing at all is understood. The first place counts.
  void note_failure(std::size_t line, std::string reason);
  /// The questions that were taken, skipped or found faulty so far.
  [[nodiscard]] std::size_t accounted() const { return questions.size() + refused_; }
  /// Whether no earlier question had this id.
  bool claim_id(const std::string& id) { return ids_.try_emplace(id).second; }

  /// Judges the flaws that were put off. Throws Error::invalid, at the first failure, if no question was understood.
  void finish();

  /// Returns a heading that many questions will copy. Throws Error::invalid past limits::kHeadingBytes.
  [[nodiscard]] std::string_view checked_heading(std::size_t line, std::string_view heading) const;

  /// For the texts of the question on that line.
  [[nodiscard]] TextWriter writer(std::size_t line) { return {problems, {file, line}, find_file}; }

  Reading& reading;
  Problems& problems = reading.problems;
  std::string file;  // A package's reader changes it from entry to entry.
  std::vector<ReadQuestion> questions;
  FindFile find_file;  // The pictures beside the file.
  /// The file is someone else's and seldom flawless: if two thirds are sound, and at least nine, the rest are skipped.
  bool forgives_flaws = false;
  /// The reader finds parts by their look, so a question without options or a key may be its own failure.
  bool guesses_layout = false;

 private:
  void keep(std::size_t line, Item item, const std::optional<PrintedVotes>& votes, std::string vote_source);

  void tidy(std::size_t line, std::string& text);

  StringMap<SharedPassage> passages_;
  std::size_t refused_ = 0;
  std::size_t unread_ = 0;  // Of those, the ones without options or a key.
  std::vector<Problem> flaws_;
  std::optional<Problem> first_failure_;
  StringMap<bool> ids_;
  std::size_t bytes_ = 0;
  bool said_assumed_total_ = false;
};

/// Adds an option, and to the key if it is right. Past kMostOptions + 1 it adds nothing: add() refuses the question.
void add_option(Item& item, Option option, bool right);

/// What a question is worth. Empty unless it is a number above 0, and at most a million.
[[nodiscard]] std::optional<double> points_named(std::string_view number);

/// Active unless the word is "held" or "retired".
[[nodiscard]] ItemStatus status_named(std::string_view word);

/// "easy", "medium" or "hard" for these words and their like; else empty.
[[nodiscard]] std::string difficulty_label_of(std::string_view word);

/// The warning for a single choice in which any one of several options earns the mark.
inline constexpr std::string_view kSeveralRightOptions =
    "gives the same marks for several options; here a learner must choose them all.";

inline constexpr std::string_view kVotesForParts =
    "has no options to vote for, since it is answered by typing or in parts. Its votes were left out.";

inline constexpr std::string_view kUnreadPoints =
    "has the points {}, which are no number above 0, so it is worth its top score.";

inline constexpr std::string_view kProvisionalKey =
    "no key is given, so the community's pick was taken as a provisional key.";

}  // namespace ogive::data
