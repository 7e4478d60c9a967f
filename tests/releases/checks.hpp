#pragma once

// What the releases' library.cpp programs check with. Like them, it may need only the standard library.

#include <cmath>
#include <concepts>
#include <cstdio>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace checks {

inline int failures = 0;

inline void expect(bool holds, const std::string& what, int line) {
  if (!holds) {
    std::fprintf(stderr, "library.cpp, line %d: %s\n", line, what.c_str());
    ++failures;
  }
}

template <typename Value>
concept Plain = std::is_arithmetic_v<Value> || std::is_enum_v<Value> || std::same_as<Value, std::string>;

/// Values that are not plain or optional are told apart by their types alone.
template <typename Value>
bool same(const Value& left, const Value& right) {
  if constexpr (std::same_as<Value, double>) {
    return std::abs(left - right) < 1e-3;
  } else if constexpr (Plain<Value> || std::same_as<Value, std::string_view>) {
    return left == right;
  } else {
    return true;
  }
}

template <typename Value>
bool same(const std::optional<Value>& left, const std::optional<Value>& right) {
  return left.has_value() == right.has_value() && (!left || same(*left, *right));
}

template <typename Value, typename Read, typename Designate>
struct Member {
  const char* name;
  Value value;
  Read read;            // The member of an object.
  Designate designate;  // An object made with {.name = value}.
};
template <typename Value, typename Read, typename Designate>
Member(const char*, Value, Read, Designate) -> Member<Value, Read, Designate>;

/// The struct has these members, in this order, and each can be set by name. Give values other than the defaults.
template <typename Struct>
void has_members(int line, const auto&... members) {
  const Struct sample{};
  const void* previous = nullptr;
  const auto check = [&](const auto& member) {
    const std::string name = member.name;
    const void* place = &member.read(sample);
    expect(std::less<const void*>()(previous, place), name + " has moved", line);
    previous = place;
    const Struct by_name = member.designate(std::type_identity<Struct>(), member.value);
    expect(same(member.read(by_name), member.value), name + " cannot be set by name", line);
  };
  (check(members), ...);
}

/// The struct starts with these members, which can also be set by position. `Base` is the struct's base, if it has one.
template <typename Struct, typename... Base>
void aggregate(int line, const auto&... members) {
  has_members<Struct>(line, members...);
  const Struct by_position{Base{}..., members.value...};
  (expect(same(members.read(by_position), members.value), std::string(members.name) + " has moved", line), ...);
}

/// Enumerations may gain members only at the end.
template <typename... Enumerators>
constexpr bool numbered_in_order(Enumerators... enumerators) {
  int number = 0;
  return ((static_cast<int>(enumerators) == number++) && ...);
}

}  // namespace checks

#define EXPECT(...) checks::expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)

#define HAS_TYPE(expression, ...)                                                       \
  static_assert(std::is_same_v<std::remove_cvref_t<decltype(expression)>, __VA_ARGS__>, \
                "the type of " #expression " has changed")

/// The expression has the type of the expected value and equals it; a double, to three decimals.
#define GIVES(expression, ...)                                      \
  HAS_TYPE(expression, std::remove_cvref_t<decltype(__VA_ARGS__)>); \
  checks::expect(checks::same(expression, __VA_ARGS__), #expression " is not " #__VA_ARGS__, __LINE__)

/// A member for checks::aggregate or checks::has_members, with a value of exactly its type.
#define MEMBER(name, ...)                                                                                    \
  checks::Member {                                                                                           \
    #name, __VA_ARGS__,                                                                                      \
        [](const auto& object) -> const auto& {                                                              \
          HAS_TYPE(object.name, std::remove_cvref_t<decltype(__VA_ARGS__)>);                                 \
          return object.name;                                                                                \
        },                                                                                                   \
        []<typename Struct>(std::type_identity<Struct>, const auto& value) { return Struct{.name = value}; } \
  }
