#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/banks/notation/vocabulary.hpp"
#include "ogive/data/banks/notation/vote_text.hpp"
#include "ogive/data/banks/parts/written_answers.hpp"
#include "ogive/data/input/json_value.hpp"
#include "ogive/data/markup/text_writer.hpp"
#include "ogive/data/records/format_names.hpp"
#include "ogive/data/records/item.hpp"

// The parts of one question's record.

namespace ogive::data {

[[nodiscard]] inline bool has_content(const JsonValue& value) { return !value.text.empty() || !value.children.empty(); }

/// The member with that role, by the vocabulary's order and with content if any has some. Null if there is none.
[[nodiscard]] inline const JsonValue& member_for(const JsonValue& record, Role role) {
  const JsonValue* best = &record.member({});
  std::size_t best_rank = 0;
  for (std::size_t index = 0; record.is_object() && index < record.children.size(); ++index) {
    const JsonValue& member = record.children[index];
    const MemberName name = member_named(member.name);
    if (member && name.role == role &&
        (!*best || std::pair(!has_content(member), name.rank) < std::pair(!has_content(*best), best_rank))) {
      best = &member;
      best_rank = name.rank;
    }
  }
  return *best;
}

[[nodiscard]] inline TextFormat format_in(const JsonValue& record, std::string_view member) {
  return text_format_named(record.member({member}).text);
}

/// A text, or an object that holds one.
[[nodiscard]] const std::string& json_wording(const JsonValue& value);

[[nodiscard]] inline Text json_stem(const JsonValue& question) {
  return {json_wording(member_for(question, Role::stem)), format_in(question, "textformat")};
}

/// The member that lists the options: by its name, or else by being lettered A, B, ...
[[nodiscard]] const JsonValue& json_options(const JsonValue& question);

struct JsonDraft {
  Item item;                        // Its stem and options, and its key if they mark it themselves.
  std::vector<std::string> labels;  // What the file calls each option.
  OptionVotes votes;
  std::optional<WrittenKind> kind;  // If it is answered in parts after all.
};

[[nodiscard]] JsonDraft read_json_options(const JsonValue& question);

/// The member of a question that names its right answer.
[[nodiscard]] const JsonValue& json_key(const JsonValue& question);
/// The one that names the community's.
[[nodiscard]] const JsonValue& json_pick(const JsonValue& question);

/// Reads keys that are letters, options' labels or texts, numbers, or lists of these. Whether 2 means B, C or the
/// option "2" cannot be told from one question, so all are observed first.
class JsonKeyReader {
 public:
  void observe(const JsonValue& key, const JsonDraft& draft);
  /// Throws Error::invalid if the numbers count from both 0 and 1, and warns if nothing shows which.
  void settle(const std::string& file, Problems& problems);
  /// An empty choice for no key; nothing for one that names no option.
  [[nodiscard]] std::optional<Choice> read(const JsonValue& key, const JsonDraft& draft) const;

 private:
  [[nodiscard]] std::optional<Choice> read_part(const JsonValue& part, const JsonDraft& draft) const;

  std::size_t first_number_line_ = 0;
  std::size_t zero_line_ = 0;  // Of a key that only counting from 0 explains.
  std::size_t last_line_ = 0;  // Of one that only counting from 1 explains.
  bool numbers_are_labels_ = true;
  bool numbers_are_texts_ = true;
  bool letters_are_labels_ = true;
  bool quoted_ = false;
  bool called_index_ = false;
  std::size_t first_option_ = 0;
};

/// Many such stems show that all of a bank's texts are HTML.
[[nodiscard]] bool is_laid_out_in_html(std::string_view stem);

/// Converts a passage if it is HTML. `owner` is the record that holds it.
void write_json_passage(const JsonValue& owner, bool bank_is_html, Text& text, TextWriter writer);

/// Converts the texts that are HTML, and joins the code and the pictures to the stem.
void write_json_texts(const JsonValue& question, bool bank_is_html, Item& item, TextWriter writer);

}  // namespace ogive::data
