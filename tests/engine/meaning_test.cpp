#include "ogive/engine/changes/meaning.hpp"

#include <utility>

#include "ogive/tests/support/catch.hpp"

namespace ogive::engine {
namespace {

using TwoWordings = std::pair<const char*, const char*>;

TEST_CASE("spelling, punctuation and small words leave a text's meaning as it is", "[engine][changes]") {
  for (const auto& [before, after] : {TwoWordings{"Which servise stores teh data?", "Which service stores the data?"},
                                      {"what is a sub net", "What is a subnet?"},
                                      {"The the user's disk is full", "The user’s disk is full."},
                                      {"Which is nto true?", "Which is nto true"},
                                      {"Name a long term store", "Name a long-term store"},
                                      {"Recieve 5 mesages", "Receive 5 messages"}}) {
    INFO(before);
    CHECK_FALSE(says_something_else({before}, {after}));
  }
}

TEST_CASE("another word, number, sign or negation changes a text's meaning", "[engine][changes]") {
  for (const auto& [before, after] : {TwoWordings{"Which is true?", "Which is not true?"},
                                      {"What is 12 + 3?", "What is 12 - 3?"},
                                      {"Store 100 GB", "Store 1000 GB"},
                                      {"Store 1.5 GB", "Store 15 GB"},
                                      {"Store 5 GB", "Store 5 TB"},
                                      {"How to increase it", "How to decrease it"},
                                      {"A symmetric key", "An asymmetric key"},
                                      {"Signs of hypertension", "Signs of hypotension"},
                                      {"The capital of France", "The capital of Spain"},
                                      {"Which is the most costly?", "Which is the least costly?"}}) {
    INFO(before);
    CHECK(says_something_else({before}, {after}));
  }
}

TEST_CASE("a new key or order keeps a question, and a new option makes another", "[engine][changes]") {
  const data::Item before{.text = {"Which?"}, .options = {{{"Paris"}}, {{"Lyon"}}}, .key = data::Choice::of(0)};
  data::Item after = before;
  std::swap(after.options[0], after.options[1]);
  after.explanation = {"It is the seat of government."};
  CHECK_FALSE(changes_meaning(before, after));
  after.options[0].text = {"Marseille"};
  CHECK(changes_meaning(before, after));
  CHECK_FALSE(changes_meaning({.id = "known only from a log"}, after));
}

}  // namespace
}  // namespace ogive::engine
