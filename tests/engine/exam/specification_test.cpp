#include <bit>
#include <numeric>

#include "ogive/data/blueprint/assembly_keys.hpp"
#include "ogive/data/catalogue/attributes.hpp"
#include "ogive/engine/exam/modes.hpp"
#include "ogive/engine/exam/specification/attribute_index.hpp"
#include "ogive/engine/exam/specification/broken_rules.hpp"
#include "ogive/engine/exam/specification/choose_test.hpp"
#include "ogive/engine/exam/specification/typical_mix.hpp"
#include "ogive/irt/random.hpp"
#include "ogive/tests/engine/simulated_bank.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::engine {
namespace {

/// Question n has the level n % 3 and, below `on_passages`, is on the passage n / 4.
data::Bank specified_bank(int size, int on_passages, int length, const std::string& rules) {
  data::Bank bank = tests::simulated_bank(size);
  for (data::ItemIndex index = 0; index < bank.size(); ++index) {
    tests::edit(bank, index, [&](data::Item& item) {
      item.domain.clear();
      item.passage = static_cast<int>(index) < on_passages ? "p" + std::to_string(index / 4) : "";
      data::set_attribute(item, "level", std::to_string(index % 3));
    });
  }
  bank.blueprint = {.questions = length, .assembly = data::read_written_assembly(rules)};
  return bank;
}

TEST_CASE("numbers match by value, texts by their letters, and ranges only numbers", "[engine][exam]") {
  data::Bank bank = tests::simulated_bank(6);
  const std::vector<std::string> codes{"1.1", "1.10", "10", "2", "1e", ""};
  for (data::ItemIndex index = 0; index < bank.size(); ++index) {
    tests::edit(bank, index, [&](data::Item& item) { data::set_attribute(item, "exam_code", codes[index]); });
  }
  AttributeIndex index(bank);
  CHECK(index.matching({{"Exam Code", {1.1}}}) == ItemList{0, 1});
  CHECK(index.matching({{"exam_code", {"1.10", "1E"}}}) == ItemList{1, 4});
  CHECK(index.matching({{.attribute = "exam_code", .max = 2}}) == ItemList{0, 1, 3});
  CHECK(index.matching({{.attribute = "exam_code", .max = 2}, {"domain", {"odd"}}, {"kind", {"choice"}}}) ==
        ItemList{1, 3});
  const std::vector<std::uint32_t> ranks = index.ranks("exam_code");
  CHECK(std::vector(ranks.begin(), ranks.end() - 1) == std::vector<std::uint32_t>{0, 0, 2, 1, 3});
  CHECK(ranks.back() > 3);
}

TEST_CASE("the test that is chosen is the best of all that break no rule", "[engine][exam]") {
  constexpr int kSize = 13;
  irt::Random random(3);
  int possible = 0;
  for (int trial = 0; trial < 25; ++trial) {
    const auto id = [&] { return "q" + std::to_string(random.below(6)); };
    data::Bank bank = specified_bank(kSize, 12, 5, "");
    const auto least = static_cast<int>(random.below(3));
    bank.blueprint.assembly = {.constraints = {{.where = {{"level", {0.0}}}, .min = least, .max = least + 1},
                                               {.where = {{"level", {1.0}}}, .max = 1}},
                               .enemies = {{id(), "q8"}},
                               .together = {{id(), "q9"}},
                               .include = trial % 3 == 0 ? data::IdList{id()} : data::IdList{},
                               .passages = {.count = trial % 2 == 0 ? std::optional(2) : std::nullopt,
                                            .min_questions = 1 + trial % 3,
                                            .max_questions = 3}};
    const Specification specification(bank);
    TestRequest request{.length = 5, .limits = {.seconds = 60, .proves = true}};
    for (data::ItemIndex item = 0; item < kSize; ++item) {
      request.candidates.push_back({item, random.uniform()});
    }
    const auto worth_of = [&](const ItemList& items) {
      return std::accumulate(items.begin(), items.end(), 0.0,
                             [&](double sum, data::ItemIndex item) { return sum + request.candidates[item].worth; });
    };
    std::optional<double> best;
    for (unsigned bits = 0; bits < 1U << kSize; ++bits) {
      ItemList items;
      for (data::ItemIndex item = 0; item < kSize && std::popcount(bits) == 5; ++item) {
        items.insert(items.end(), bits >> item & 1U, item);
      }
      if (!items.empty() && worth_of(items) > best && broken_rules(specification, items, 5).empty()) {
        best = worth_of(items);
      }
    }
    const TestSolution chosen = choose_test(specification, request);
    CAPTURE(trial);
    REQUIRE(chosen.items.has_value() == best.has_value());
    if (best) {
      ++possible;
      CHECK_THAT(worth_of(*chosen.items), tests::WithinAbs(*best, 1e-5));
    }
  }
  CHECK((possible > 8 && possible < 25));
}

TEST_CASE("the typical exam is as even a draw as the counts allow", "[engine][exam]") {
  const data::Bank bank = specified_bank(
      90, 0, 10,
      "constraints = [{where = {level = 0}, min = 7}, {where = {level = 1}, max = 9}, {where = {id = 'q2'}, max = 0}]");
  const std::vector<double> mix = typical_mix(Specification(bank));
  CHECK_THAT(mix[0], tests::WithinAbs(7.0 / 30, 1e-3));
  CHECK_THAT(mix[1], tests::WithinAbs(3.0 / 59, 1e-3));
  CHECK_THAT(mix[5], tests::WithinAbs(3.0 / 59, 1e-3));
  CHECK(mix[2] == 0.0);
}

ItemList scored_of(const std::vector<Ask>& questions) {
  ItemList items;
  for (const Ask question : questions) {
    items.insert(items.end(), question.pilot ? 0 : 1, question.item);
  }
  return items;
}

TEST_CASE("exams and mocks keep every rule, with pilots, at other lengths and with no time to solve",
          "[engine][exam]") {
  const ItemPool pool(tests::evenly_calibrated(specified_bank(60, 24, 12, R"(
    order_by = "level"
    include = ["q59"]
    enemies = [["q30", "q31", "q32", "q33"]]
    together = [["q28", "q57"]]
    constraints = [{where = {level = 1}, min = 5, max = 6}]
    passages = {count = 2, min_questions = 3, max_questions = 4})")));
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const int length = seed % 3 == 2 ? 18 : 12;
    const data::SessionRules rules{.mode = seed % 2 == 0 ? data::SessionMode::adaptive : data::SessionMode::mock,
                                   .min_length = length,
                                   .max_length = length,
                                   .pilots = 2,
                                   .seed = seed};
    const std::vector<Ask> questions = assembler_for(pool, rules, {}).ask_all();
    CAPTURE(seed);
    CHECK(std::ssize(questions) == length + 2);
    CHECK(broken_rules(pool.real_exam(), scored_of(questions), length).empty());
    CHECK(std::ranges::count_if(questions, [](Ask one) { return one.item >= 30 && one.item <= 33; }) <= 1);
  }

  const Objective by_number{
      .merit = [](const Progress&) { return Merit{.of = [](data::ItemIndex item) { return item; }}; }};
  Assembler hurried(pool, {.stopping = {12, 12}, .shares = pool.shares(), .shadowing = Shadowing{.seconds = 0.0}},
                    by_number, 1);
  ItemList served = scored_of(hurried.ask_all());
  CHECK(broken_rules(pool.real_exam(), served, 12).empty());
  std::ranges::sort(served);
  CHECK(served == pool.real_exam().example(true));
}

TEST_CASE("blocks that cannot add up to the length are named at once", "[engine][exam]") {
  data::Bank pairs = specified_bank(200, 0, 31, "");
  for (int first = 0; first < 200; first += 2) {
    pairs.blueprint.assembly.together.push_back({pairs[first].id, pairs[first + 1].id});
  }
  const data::Bank passages = specified_bank(200, 200, 30, "passages = {min_questions = 4}");
  for (const data::Bank& bank : {pairs, passages}) {
    const Specification specification(bank);
    TestRequest request{.length = specification.length(), .limits = {.seconds = 60}};
    for (data::ItemIndex item = 0; item < bank.size(); ++item) {
      request.candidates.push_back({item});
    }
    const TestSolution solution = choose_test(specification, request);
    CHECK((solution.proven && !solution.items));
  }
}

TEST_CASE("an exam whose passage is retired halfway keeps its length", "[engine][exam]") {
  data::Bank bank = specified_bank(40, 40, 8, "passages = {count = 2, min_questions = 4, max_questions = 4}");
  for (const data::ItemIndex item : {1U, 2U, 3U}) {
    tests::edit(bank, item, [](data::Item& retired) { retired.status = data::ItemStatus::retired; });
  }
  const ItemPool pool(tests::evenly_calibrated(bank));
  Assembler assembler =
      assembler_for(pool, {.min_length = 8, .max_length = 8}, {.shadow_test = {0, 1, 2, 3, 4, 5, 6, 7}});
  assembler.ask({0});
  CHECK(assembler.ask_all().size() == 7);
}

TEST_CASE("an ordered exam places a passage by the questions asked of it, and does not stop early", "[engine][exam]") {
  const ItemPool pool(tests::evenly_calibrated(
      specified_bank(40, 40, 8, "order_by = 'level'\npassages = {count = 4, min_questions = 2}")));
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const ItemList asked = scored_of(
        assembler_for(pool, {.select = "random", .max_length = 8, .precision = 2.0, .seed = seed}, {}).ask_all());
    REQUIRE(asked.size() == 8);
    CHECK(std::ranges::is_sorted(std::array{asked[0] % 3, asked[2] % 3, asked[4] % 3, asked[6] % 3}));
  }
}

TEST_CASE("an exam that may stop early first asks what it owes", "[engine][exam]") {
  const ItemPool pool(tests::evenly_calibrated(
      specified_bank(60, 0, 20, "include = ['q0']\ntogether = [['q29', 'q59'], ['q30', 'q1']]")));
  Assembler assembler = assembler_for(pool, {.min_length = 3, .max_length = 20, .precision = 2.0}, {});
  const ItemList asked = scored_of(assembler.ask_all());
  CHECK(asked.size() <= 6);
  CHECK(broken_rules(pool.real_exam(), asked, static_cast<int>(asked.size())).empty());
  CHECK(std::get<data::StopReason>(assembler.next()) == data::StopReason::precision);
}

TEST_CASE("without the solver a passage is asked whole and in order, and practice keeps enemies apart",
          "[engine][exam]") {
  for (const auto mode : {data::SessionMode::adaptive, data::SessionMode::mock, data::SessionMode::practice}) {
    const ItemPool pool(tests::evenly_calibrated(specified_bank(40, 40, 12, "")));
    const ItemList asked =
        scored_of(assembler_for(pool, {.mode = mode, .min_length = 12, .max_length = 12}, {}).ask_all());
    REQUIRE(asked.size() == 12);
    CHECK(broken_rules(pool.real_exam(), asked, 12).empty());
    for (std::size_t at = 0; at < asked.size(); ++at) {
      CHECK(asked[at] == asked[at - at % 4] + at % 4);
    }
  }
  const ItemPool pool(tests::evenly_calibrated(specified_bank(6, 0, 4, "enemies = [['q0', 'q1', 'q2']]")));
  CHECK(assembler_for(pool, {.mode = data::SessionMode::practice, .max_length = 6}, {}).ask_all().size() == 4);
}

}  // namespace
}  // namespace ogive::engine
