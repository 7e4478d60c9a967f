#pragma once

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "ogive/tools/json/json.hpp"

namespace ogive::tools {

using FieldNames = std::initializer_list<std::string_view>;

/// The members of a JSON object, or the parameters of a query. A value that is absent or null is empty. A name that
/// is not `known` and a value of the wrong kind throw data::Error, naming the field.
class Fields {
 public:
  /// An empty body counts as {}.
  [[nodiscard]] static Fields of_body(std::string_view body, FieldNames known);
  [[nodiscard]] static Fields of_query(const std::map<std::string, std::string>& query, FieldNames known);
  /// `where` goes before a field's name in messages, as in "responses[3].".
  Fields(Json object, FieldNames known, std::string where = {});

  [[nodiscard]] bool has(const std::string& name) const { return !value(name).is_null(); }
  /// Itself, or throws if that field is missing.
  [[nodiscard]] const Fields& with(const std::string& name) const;
  [[nodiscard]] const Json& value(const std::string& name) const;

  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  [[nodiscard]] std::string required_text(const std::string& name) const;
  [[nodiscard]] std::optional<std::string> word(const std::string& name, FieldNames choices) const;
  [[nodiscard]] std::string required_word(const std::string& name, FieldNames choices) const;
  /// Options, as "AC" or ["A", "C"].
  [[nodiscard]] std::optional<std::string> letters(const std::string& name) const;
  /// Also takes 0 and 1.
  [[nodiscard]] std::optional<bool> boolean(const std::string& name) const;
  [[nodiscard]] std::optional<int> integer(const std::string& name, int least = 0,
                                           int most = std::numeric_limits<int>::max()) const;
  [[nodiscard]] std::optional<double> number(const std::string& name) const;
  /// Required, with 1 to `most` elements.
  [[nodiscard]] const Json& list(const std::string& name, std::size_t most) const;

  [[noreturn]] void reject(const std::string& name, std::string_view expected) const;

 private:
  /// A query has only text, so its numbers and booleans are read from that.
  [[nodiscard]] Json scalar(const std::string& name) const;

  Json object_;
  std::string where_;
  bool from_query_ = false;
};

}  // namespace ogive::tools
