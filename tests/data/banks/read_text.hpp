#pragma once

#include <string>
#include <vector>

#include "ogive/data/banks/notation/vote_text.hpp"
#include "ogive/data/banks/read_bank.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::tests {

using Texts = std::vector<std::string>;

struct BankRead {
  std::vector<data::ReadQuestion> questions;
  data::Reading reading;

  [[nodiscard]] const data::Item& item(std::size_t index) const { return questions.at(index).item; }
  [[nodiscard]] std::string key(std::size_t index) const { return item(index).key.letters(); }
  [[nodiscard]] std::string votes(std::size_t index) const {
    return data::print_votes(questions.at(index).tally.value_or(data::Tally()));
  }
  [[nodiscard]] Texts options(std::size_t index) const {
    Texts texts;
    for (const data::Option& option : item(index).options) {
      texts.push_back(option.text.source);
    }
    return texts;
  }
  [[nodiscard]] std::vector<data::Item> items() const {
    std::vector<data::Item> all;
    all.reserve(questions.size());
    for (const data::ReadQuestion& question : questions) {
      all.push_back(question.item);
    }
    return all;
  }
};

inline std::string bank_fixture(const std::string& name) {
  return data::read_input_file("tests/fixtures/banks/" + name).bytes;
}

inline BankRead read_text(const std::string& bytes, const std::string& name = "bank") {
  BankRead read;
  auto questions = data::read_bank({name, bytes}, read.reading);
  read.reading.problems.throw_if_faulty();
  REQUIRE(questions.has_value());
  read.questions = std::move(*questions);
  return read;
}

/// The questions of the fixtures named two.*.
inline void check_the_two_questions(const BankRead& read) {
  REQUIRE(read.questions.size() == 2);
  CHECK(Texts{read.item(0).text.source, read.key(0)} == Texts{"Which is a river?", "B"});
  CHECK(Texts{read.item(1).text.source, read.key(1)} == Texts{"Which are seas?", "AC"});
  CHECK(read.options(0) == Texts{"Gobi", "Nile", "Alps"});
  CHECK(read.options(1) == Texts{"Baltic", "Andes", "Caspian"});
  CHECK(Texts{read.item(0).explanation.source, read.item(1).explanation.source} == Texts{"", ""});
  CHECK(read.reading.problems.skipped().empty());
}

/// Whether reading is refused with a message that holds `part`.
inline bool refusal_says(const std::string& bytes, std::string_view part) {
  try {
    read_text(bytes);
  } catch (const data::Error& error) {
    UNSCOPED_INFO(error.what());
    return std::string_view(error.what()).find(part) != std::string_view::npos;
  }
  return false;
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  REQUIRE(text.find(from) != std::string::npos);
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) {
    all += text;
  }
  return all;
}

}  // namespace ogive::tests
