#pragma once

#include <string_view>

namespace ogive::data {

/// What a forum's header says: "Exam AZ-104 topic 2 question 7 discussion", "Question #7 Topic 2", "AZ-104 · Question
/// #7". A study site's "AZ-104 Storage Practice Question" gives only `exam`.
struct Title {
  std::string_view exam;
  std::string_view topic;
  std::string_view number;
  std::string_view rest;
  bool found = false;
};

[[nodiscard]] Title title_of(std::string_view text);

/// Takes a whole number of up to seven digits, but not the start of "3.5" or "3:30".
std::string_view take_digits(std::string_view& text);
/// Takes the "#: 12" of "Question #: 12", and returns its number.
std::string_view take_ordinal(std::string_view& text);
/// Takes "Topic 2" and the symbols around it.
bool take_topic(std::string_view& text, Title& title);

}  // namespace ogive::data
