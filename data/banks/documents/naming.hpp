#pragma once

#include <cstddef>
#include <string>

#include "ogive/data/banks/checks/question_list.hpp"
#include "ogive/data/banks/documents/parts.hpp"

namespace ogive::data {

/// Gives a document's questions their ids, domains, variant groups and sources of votes.
class Naming {
 public:
  Naming(const Page& page, const PageOutline& outline, bool is_markup, QuestionList& list);

  /// Before the question is added to the list.
  void name(const Outline& question, QuestionParts& parts);
  /// Just after.
  void note_added(const Outline& question, const QuestionParts& parts);
  /// Merges the pages that were saved twice. A number that repeats is no id.
  void finish();

 private:
  [[nodiscard]] std::string section_name(const Outline& question) const;

  void group_variants();

  const Page& page_;
  QuestionList& list_;
  bool is_markup_;
  bool sections_are_topics_ = false;  // Nearly every question has its own.
  bool has_one_section_ = false;
  bool has_pages_ = false;
  std::size_t first_;        // Of this document's questions in the list.
  std::size_t group_begin_;  // Of the question whose variations are being read.
  std::string group_domain_;
};

}  // namespace ogive::data
