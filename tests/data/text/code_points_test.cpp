#include "ogive/data/text/code_points.hpp"

#include "ogive/tests/support/catch.hpp"

namespace ogive::tests {

TEST_CASE("characters of one to four bytes are taken and written back", "[text]") {
  const std::string_view whole = "a\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80";
  std::string_view rest = whole;
  std::string again;
  for (const char32_t code : {U'a', U'\u00e9', U'\u20ac', U'\U0001f600'}) {
    CHECK((data::take_code_point(rest) == code));
    data::append_code_point(again, code);
  }
  CHECK(again == whole);
}

TEST_CASE("a byte that opens no character is passed over alone", "[text]") {
  std::string_view text = "\xe2x";
  CHECK((data::take_code_point(text) == data::kReplacementCharacter));
  CHECK(text == "x");
}

}  // namespace ogive::tests
