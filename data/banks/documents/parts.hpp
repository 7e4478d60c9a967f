#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/banks/documents/options.hpp"
#include "ogive/data/banks/documents/thread_votes.hpp"
#include "ogive/data/records/item.hpp"
#include "ogive/data/text/scan.hpp"

namespace ogive::data {

/// A question's lines, sorted by their roles.
struct QuestionParts {
  Document stem;
  DraftOptions options;
  Document explanation;
  Document trap;
  Item details;  // Its domain, topics, source and difficulty.
  std::string kind;

  std::vector<Choice> keys;  // Each that is stated, in the page's order.
  Choice suggested_key;
  Choice argued_key;  // What the explanation calls correct.
  Choice pick;
  std::string unread_key;  // Stated, but it names no option.
  ThreadVotes votes;
  bool has_byline = false;
  bool on_community_page = false;
};

[[nodiscard]] QuestionParts sort_parts(const Page& page, const Outline& question);

/// What sorting the lines above a question's options shares with sorting those below.
class PartSorter {
 public:
  PartSorter(const Page& page, const Outline& question, QuestionParts& parts, Document& target)
      : page_(page), question_(question), parts_(parts), target_(&target) {}

 protected:
  Choice take_key(std::string_view& text) const;
  void note_key(Role role, Choice key);
  /// Adds what follows a line's label, or the byte `start`.
  void add_value(std::size_t at, std::size_t start = scan::kNowhere);
  void add_line(std::size_t at);

  const Page& page_;
  const Outline& question_;
  QuestionParts& parts_;
  Document* target_;  // Where unlabelled text goes; nowhere in an aside.
};

/// Sorts the stem and what stands with it, and returns the first line below them.
std::size_t sort_head(const Page& page, const Outline& question, QuestionParts& parts);

/// Sorts the key, the explanation, the votes and the comments. `is_entry` is for an entry in a list of answers.
void sort_tail(const Page& page, const Outline& question, Stretch tail, bool is_entry, QuestionParts& parts);

/// Reads a line that gives a question's domain, topics, difficulty, kind or source. False if it is none.
bool read_detail(const Page& page, std::size_t at, QuestionParts& parts);

/// Reads hashtags, or with `listed` a bulleted topic. False if the text is neither.
bool read_topics(std::string_view text, bool listed, Item& item);

/// Dumps give a picture as its address, on a line of its own.
void show_address_as_picture(Line& line);

}  // namespace ogive::data
