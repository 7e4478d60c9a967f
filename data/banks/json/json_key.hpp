#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "ogive/data/input/json_value.hpp"
#include "ogive/data/records/item.hpp"

namespace ogive::data {

/// The member of a question that names its right answer.
[[nodiscard]] const JsonValue& json_key(const JsonValue& question);
/// The one that names the community's.
[[nodiscard]] const JsonValue& json_pick(const JsonValue& question);

/// Reads keys that are letters, options' labels or texts, numbers, or lists of these. Whether 2 means B, C or the
/// option "2" cannot be told from one question, so all are observed first.
class JsonKeyReader {
 public:
  void observe(const JsonValue& key, const Item& item, std::span<const std::string> labels);
  /// Throws Error::invalid if the numbers count from both 0 and 1, and warns if nothing shows which.
  void settle(const std::string& file, Problems& problems);
  /// An empty choice for no key; nothing for one that names no option.
  [[nodiscard]] std::optional<Choice> read(const JsonValue& key, const Item& item,
                                           std::span<const std::string> labels) const;

 private:
  [[nodiscard]] std::optional<Choice> read_part(const JsonValue& part, const Item& item,
                                                std::span<const std::string> labels) const;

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

}  // namespace ogive::data
