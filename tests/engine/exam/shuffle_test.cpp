#include "ogive/engine/exam/shuffle.hpp"

#include <set>

#include "ogive/tests/support/catch.hpp"

namespace ogive::engine {

namespace {

data::Item item_with_options(const std::vector<std::string>& texts) {
  data::Item item{.text = {"Which is a good idea?"}};
  for (const std::string& text : texts) {
    item.options.push_back({.text = {text}});
  }
  return item;
}

std::set<std::string> orders_over_seeds(const std::vector<std::string>& options) {
  std::set<std::string> orders;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    orders.insert(shuffled_order(item_with_options(options), seed));
  }
  return orders;
}

TEST_CASE("options whose author fixed their order are never shuffled", "[engine][exam]") {
  data::Item item = item_with_options({"first", "second", "third"});
  CHECK(shuffled_order(item, 1).size() == 3);
  item.keeps_order = true;
  CHECK(shuffled_order(item, 1).empty());
}

TEST_CASE("shuffling leaves options that speak of the others in place", "[engine][exam]") {
  using Orders = std::set<std::string>;
  CHECK(orders_over_seeds({"A cache", "A queue", "Use all the data", "Vitamin C"}).size() == 24);
  CHECK(orders_over_seeds({"x", "y", "All of the above", "None of these."}) == Orders{"ABCD", "BACD"});
  CHECK(orders_over_seeds({"x", "y", "Both", "z"}) == Orders{"ABCD", "BACD"});
  for (const char* citing : {"Both A and B", "A, B", "(a) and (b)", "B only", "Option A, with a cache"}) {
    CHECK(orders_over_seeds({"x", "y", citing, "z"}) == Orders{""});
  }
}

TEST_CASE("labels translate both ways, and an outdated order is dropped", "[engine][exam]") {
  const data::Item item = item_with_options({"w", "x", "y", "z"});
  const OptionOrder order(item, "CADB");
  CHECK(order.in_bank(*data::Choice::parse("AD")).letters() == "BC");
  CHECK(order.as_shown(*data::Choice::parse("BC")).letters() == "AD");
  CHECK_FALSE(OptionOrder(item, "CAB").is_shuffled());
}

}  // namespace
}  // namespace ogive::engine
