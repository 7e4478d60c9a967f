#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "ogive/tools/json/json.hpp"

// A request describes its members once, as fields. Every front end derives from these how it takes them and how it
// documents them.

namespace ogive::tools {

inline constexpr double kLargestInt = std::numeric_limits<int>::max();

struct Field;
using Fields = std::vector<Field>;
using Words = std::vector<std::string_view>;

/// Of a number, or of the length of a list.
struct Range {
  double least = -std::numeric_limits<double>::infinity();
  double most = std::numeric_limits<double>::infinity();
};

/// A member of a request, and the kind of value that it takes.
struct Binding {
  enum class Kind { text, letters, word, boolean, integer, number, texts, records };

  Kind kind = Kind::text;
  std::function<void(const Json&)> store;  // Is given a value that fits.
  std::vector<std::string> words;          // For a word: the choices.
  std::function<Fields()> add_record;      // For records: appends one, and gives its fields.
  Range range;                             // What the member can hold, unless its field says less.
};

/// For a text, a boolean, a number or a list of texts.
template <typename Value, typename Member>
[[nodiscard]] Binding binding_as(Member& member) {
  using enum Binding::Kind;
  return {.kind = std::is_same_v<Value, bool>                       ? boolean
                  : std::is_integral_v<Value>                       ? integer
                  : std::is_floating_point_v<Value>                 ? number
                  : std::is_same_v<Value, std::vector<std::string>> ? texts
                                                                    : text,
          .store = [&member](const Json& value) { member = value.get<Value>(); },
          .range = std::is_same_v<Value, int>  ? Range{0, kLargestInt}
                   : std::is_unsigned_v<Value> ? Range{0}
                                               : Range{}};
}

template <typename Value>
[[nodiscard]] Binding into(Value& member) {
  return binding_as<Value>(member);
}

template <typename Value>
[[nodiscard]] Binding into(std::optional<Value>& member) {
  return binding_as<Value>(member);
}

/// A question's options, as "AC" or ["A", "C"].
[[nodiscard]] Binding letters_into(std::string& member);

template <typename Member, typename Names, typename Parse>
[[nodiscard]] Binding word_into(Member& member, const Names& words, Parse parse) {
  return {.kind = Binding::Kind::word,
          .store = [&member, parse = std::move(parse)](const Json& value) { member = parse(value.get<std::string>()); },
          .words = std::vector<std::string>(words.begin(), words.end())};
}

/// For words in the order of their enumeration.
template <typename Enum, typename Member, typename Names = Words>
[[nodiscard]] Binding enum_into(Member& member, const Names& words) {
  return word_into(member, words, [words](std::string_view word) {
    return static_cast<Enum>(std::ranges::find(words, word) - words.begin());
  });
}

struct Field {
  std::string_view name;  // In snake_case.
  Binding binding;
  std::string_view label;  // What to call its value, such as "NAME" or "N". A word or a boolean needs none.
  std::string_view help;

  Range range = binding.range;
  bool is_required = false;

  [[nodiscard]] bool is_list() const {
    return binding.kind == Binding::Kind::texts || binding.kind == Binding::Kind::records;
  }
};

[[nodiscard]] Field required(Field field);
[[nodiscard]] Fields without(Fields fields, const Words& names);

/// For lists of fields or of flags.
template <typename Value>
[[nodiscard]] std::vector<Value> operator+(std::vector<Value> first, const std::vector<Value>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// The value that typed text stands for. Text that stands for none stays text, and so does not fit.
[[nodiscard]] Json value_of_text(const Field& field, const std::string& typed);
[[nodiscard]] bool fits(const Field& field, const Json& value);
/// What fits, such as "a whole number from 1 to 9".
[[nodiscard]] std::string expectation(const Field& field);

/// Stores an object's members in the fields of the same names; null counts as absent. One that is unknown, missing or
/// unfit throws data::Error::invalid, which names it. `path` names an object within another, such as "responses[3]".
void fill(const Fields& fields, const Json& object, const std::string& path = {});
/// Stores one value that fits.
void store(const Field& field, const Json& value);

}  // namespace ogive::tools
