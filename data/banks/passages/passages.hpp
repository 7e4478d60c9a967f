#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "ogive/data/input/read_question.hpp"

// What all readers of case studies share.

namespace ogive::data {

using SharedPassage = std::shared_ptr<const Passage>;
using PassagesById = std::map<std::string, Passage>;

/// Such as p-3fa94c01b2, for a passage that its file gives no id.
[[nodiscard]] std::string made_up_passage_id(const Text& text);
[[nodiscard]] bool is_made_up_passage_id(std::string_view id);

/// Whether it is long enough to be a text, and so no id or label.
[[nodiscard]] bool reads_as_passage(std::string_view text);

/// Whether it is a title such as "Case study: Contoso" or "Passage 2".
[[nodiscard]] bool titles_passage(std::string_view title);

/// Leaves a question alone if `passage` is null.
void put_on_passage(ReadQuestion& question, const SharedPassage& passage);

/// Makes it a question that stands alone.
void join_passage_to_stem(ReadQuestion& question);

/// Names the passages that have neither id nor title. Such a text opens the stems instead if only one question has it,
/// or if it is so short or so common that it is likelier an instruction.
void settle_passages(std::span<ReadQuestion> questions);

/// For a writer, which gives a passage's text with the first of its questions.
class FirstMentions {
 public:
  FirstMentions(std::span<const Item> items, const PassagesById& passages);
  /// An empty passage for any other question.
  [[nodiscard]] const Passage& at(const Item& item) const;

 private:
  std::map<const Item*, const Passage*> passages_;
  Passage none_;
};

}  // namespace ogive::data
