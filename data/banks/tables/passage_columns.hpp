#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "ogive/data/banks/checks/question_list.hpp"
#include "ogive/data/tables/table.hpp"

namespace ogive::data {

/// The columns of a question table that give case studies, and those headed "attribute:NAME".
class PassageColumns {
 public:
  /// Claims them, and reads the passages, since a text may stand on any row of its questions.
  PassageColumns(Table& table, QuestionList& list);

  /// Null for a question that stands alone. Throws BadRow if the row gives a passage's id another text.
  [[nodiscard]] SharedPassage passage_of(const Row& row) const;
  void read_attributes(const Row& row, Item& item) const;

 private:
  void claim_columns();
  [[nodiscard]] Passage passage_in(const Row& row) const;
  void read_named();
  void read_unnamed();

  Table& table_;
  QuestionList& list_;
  Column id_ = kNoColumn;
  Column title_ = kNoColumn;
  Column text_ = kNoColumn;
  Column format_ = kNoColumn;
  std::vector<std::pair<std::string, Column>> attributes_;
  std::map<std::size_t, SharedPassage> by_line_;
  std::map<std::size_t, std::string> faults_;  // By line.
};

}  // namespace ogive::data
