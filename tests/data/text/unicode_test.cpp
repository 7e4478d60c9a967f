#include "ogive/data/text/unicode.hpp"

#include "ogive/data/text/display.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/text/unmarked.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::data {
namespace {

TEST_CASE("each Unicode form loses more than the one before", "[data][text]") {
  constexpr std::string_view kText = "E\u0301\u00adß³";  // With a combining accent and a soft hyphen.
  CHECK(in_form(kText, UnicodeForm::composed) == "\u00c9\u00adß³");
  CHECK(in_form(kText, UnicodeForm::compatible) == "\u00c9ß3");
  CHECK(in_form(kText, UnicodeForm::caseless) == "\u00e9ss3");
  CHECK(in_form(kText, UnicodeForm::unaccented) == "ess3");
  CHECK(in_form("A\xff", UnicodeForm::unaccented) == "A\xff");
}

TEST_CASE("a first character is told from bytes that are no UTF-8", "[data][text]") {
  CHECK(first_character("€5").code == 0x20ac);
  CHECK(first_character("€5").bytes == 3);
  for (const std::string_view broken : {"\xe2\x82", "\x80", "\xc0\xaf", "\xed\xa0\x80"}) {
    CHECK_FALSE(first_character(broken).is_valid());
    CHECK(first_character(broken).bytes == 1);
  }
  CHECK(without_controls("a\x1b\xff\n") == "a\ufffd\ufffd\n");
}

TEST_CASE("folding evens out case and spaces, and unmarking levels", "[data][text]") {
  CHECK(fold("  The\t STRAßE\u00a0") == "the strasse");
  CHECK(unmarked("10⁻³ or 10⁻⁴") == "10-3 or 10-4");
}

}  // namespace
}  // namespace ogive::data
