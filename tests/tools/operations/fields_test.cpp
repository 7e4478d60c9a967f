#include "ogive/tests/support/catch.hpp"
#include "ogive/tests/tools/sample_operation.hpp"
#include "ogive/tools/operations/sessions.hpp"
#include "ogive/tools/operations/transfer.hpp"

namespace ogive::tools {
namespace {

template <typename Request>
Request filled(const char* json) {
  Request request;
  fill(request.fields(), Json::parse(json));
  return request;
}

TEST_CASE("an object fills a request, and what is absent or null keeps its default", "[operations][fields]") {
  const auto request = filled<RepeatWord>(R"({"word": "hi", "how_often": null, "loudly": 1})");
  CHECK(request.word == "hi");
  CHECK(request.how_often == 1);
  CHECK(request.loudly);
  CHECK(filled<AnswerQuestion>(R"({"session": "s1", "item": "q", "answer": ["A", "C"]})").answer.letters == "AC");
  CHECK(filled<SessionDesign>(R"({"mode": "mock"})").options.mode == data::SessionMode::mock);
  CHECK(filled<ImportFiles>(R"({"kind": "outcomes"})").kind == engine::ImportKind::outcomes);
}

TEST_CASE("a value that does not fit is refused by its field's name", "[operations][fields]") {
  const auto [json, message] = GENERATE(table<const char*, std::string>({
      {R"([])", "the request must be a JSON object"},
      {R"({})", R"("word" is missing; it must be a string)"},
      {R"({"word": 3})", R"("word" must be a string)"},
      {R"({"word": "a\u0000"})", R"("word" must be free of NUL)"},
      {R"({"word": "a", "how_often": 10})", R"("how_often" must be a whole number from 1 to 9)"},
      {R"({"word": "a", "how_often": 1.5})", R"("how_often" must be a whole number from 1 to 9)"},
      {R"({"word": "a", "loudly": "yes"})", R"("loudly" must be true or false)"},
      {R"({"wrod": "a"})", R"("wrod" is not known here; this takes: word, how_often, loudly)"},
  }));
  CHECK_THROWS_WITH(filled<RepeatWord>(json), message);
  CHECK_THROWS_WITH(filled<SessionDesign>(R"({"pilots": 4294967297})"), tests::Mentions("\"pilots\" must be a whole"));
  CHECK_THROWS_WITH(filled<SessionDesign>(R"({"seed": -1})"), tests::Mentions("\"seed\" must be a whole"));
  CHECK_THROWS_WITH(filled<AddResponses>(R"({"responses": [{"learner": "a", "item": "q"}, {"learner": 1}]})"),
                    R"("responses[1].learner" must be a string)");
}

TEST_CASE("a list's expectation names its bounds only if it has any", "[operations][fields]") {
  std::vector<std::string> ids;
  CHECK(expectation({"ids", into(ids)}) == "a list of strings");
  CHECK(expectation({.name = "ids", .binding = into(ids), .range = {1, 9}}) == "a list of 1 to 9 strings");
}

TEST_CASE("typed text is a number only if all of it is a finite one", "[operations][fields]") {
  double share = 0.0;
  const Field field{"share", into(share)};
  CHECK(value_of_text(field, "2.5e-1") == 0.25);
  for (const char* typed : {"", "1x", "nan", "inf", "1e999", "0x10"}) {
    CHECK_FALSE(fits(field, value_of_text(field, typed)));
  }
}

}  // namespace
}  // namespace ogive::tools
