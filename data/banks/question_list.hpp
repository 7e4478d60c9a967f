#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/banks/vote_text.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/input/read_question.hpp"

namespace ogive::data {

/// Where every bank reader puts what it finds, so that all formats are checked by the same rules.
class QuestionList {
 public:
  QuestionList(std::string file_name, Problems& problems) : file(std::move(file_name)), problems_(problems) {}

  /// Takes a question if it is sound. One without options or a key is skipped; other flaws are faults. Returns whether
  /// it was taken.
  bool add(std::size_t line, Item item, const std::optional<PrintedVotes>& votes = {}, std::string vote_source = {});
  /// An item that has only an id, as an export of a bank with bare items holds.
  void add_bare(std::size_t line, Item item, const std::optional<PrintedVotes>& votes, std::string vote_source = {});

  /// Skips a question of a kind that has no options to choose from, such as "essay".
  void skip_kind(std::size_t line, const Item& item, std::string_view kind);
  void skip(std::size_t line, const Item& item, std::string_view reason);
  void fault(std::size_t line, const Item& item, std::string_view reason);
  void warn(std::size_t line, const Item& item, std::string_view reason);

  /// Returns a heading that many questions will copy. Throws Error::invalid past limits::kHeadingBytes.
  [[nodiscard]] std::string_view checked_heading(std::size_t line, std::string_view heading) const;

  [[nodiscard]] Problems& problems() { return problems_; }

  std::string file;  // A package's reader changes it from entry to entry.
  std::vector<ReadQuestion> questions;

 private:
  void keep(std::size_t line, Item item, const std::optional<PrintedVotes>& votes, std::string vote_source);

  Problems& problems_;
  std::size_t bytes_ = 0;
  bool said_assumed_total_ = false;
};

/// Adds an option, and to the key if it is right. Past kMostOptions + 1 it adds nothing: add() refuses the question.
void add_option(Item& item, Option option, bool right);

/// Active unless the word is "held" or "retired".
[[nodiscard]] ItemStatus status_named(std::string_view word);

/// "easy", "medium" or "hard" for these words and their like; else empty.
[[nodiscard]] std::string difficulty_label_of(std::string_view word);

}  // namespace ogive::data
