#include "ogive/irt/models/named_models.hpp"

#include "ogive/tests/support/catch.hpp"

namespace ogive::irt {
namespace {

TEST_CASE("each released enumerator has its name and its count of parameters", "[models]") {
  const auto check = [](Model model, std::string_view name, int parameters) {
    CHECK(name_of(model) == name);
    CHECK(named_model(model).parameters_per_item() == parameters);
  };
  check(Model::rasch, "rasch", 1);
  check(Model::one_pl, "1pl", 1);
  check(Model::two_pl, "2pl", 2);
  check(Model::three_pl, "3pl", 3);
}

TEST_CASE("every name leads to its own line of the table, and no other word does", "[models]") {
  const std::vector<std::string_view> names = model_names();
  REQUIRE(names.size() == named_models().size());
  for (std::size_t place = 0; place < names.size(); ++place) {
    CHECK(parse_model(names[place]) == static_cast<Model>(place));
  }
  CHECK_FALSE(parse_model("auto"));
}

}  // namespace
}  // namespace ogive::irt
