#include "ogive/engine/exam/solver/solve.hpp"

#include <bit>

#include "ogive/engine/exam/solver/coin.hpp"
#include "ogive/engine/exam/specification/conflict.hpp"
#include "ogive/irt/random.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::engine {
namespace {

constexpr int kSmallProgram = 10;

Picks picks_in(unsigned bits) {
  Picks picks;
  for (int column = 0; bits >> column != 0; ++column) {
    if ((bits >> column & 1U) != 0) {
      picks.push_back(column);
    }
  }
  return picks;
}

Program random_program(irt::Random& random) {
  Program program;
  for (int row = 0; row < 4; ++row) {
    const auto least = static_cast<double>(random.below(6));
    program.add_row({least, least + static_cast<double>(random.below(2)), row == 0 ? 0.7 : Program::kInfinite});
  }
  for (int column = 0; column < kSmallProgram; ++column) {
    std::vector<Program::Entry> entries;
    for (int row = 0; row < 4; ++row) {
      if (random.chance(0.5)) {
        entries.push_back({row, 1.0 + static_cast<double>(random.below(3))});
      }
    }
    program.add_column(random.normal(), entries);
  }
  return program;
}

TEST_CASE("the search and CBC both find what trying every pick finds", "[engine][solver]") {
  irt::Random random(1);
  int impossible = 0;
  for (int trial = 0; trial < 40; ++trial) {
    const Program program = random_program(random);
    std::optional<double> best;
    for (unsigned bits = 0; bits < 1U << kSmallProgram; ++bits) {
      best = std::max(best, program.value_of(picks_in(bits)));
    }
    impossible += best ? 0 : 1;
    // With no nodes of its own, the search must hand over to CBC.
    for (const Solution& found :
         {solve(program, {}, {.seconds = 60, .proves = true}),
          solve(program, {}, {.seconds = 60, .nodes = 0, .proves = true}), branch_and_cut(program, {.seconds = 60})}) {
      CAPTURE(trial);
      CHECK(found.proven);
      REQUIRE(found.picks.has_value() == best.has_value());
      if (best) {
        CHECK_THAT(program.value_of(*found.picks).value(), tests::WithinAbs(*best, 1e-4));
      }
    }
  }
  CHECK((impossible > 0 && impossible < 30));
}

TEST_CASE("a solver that has no time returns its start, if that is sound", "[engine][solver]") {
  Program program;
  const Program::Entry entry{program.add_row({1.0, 1.0})};
  program.add_column(1.0, {&entry, 1});
  program.add_column(2.0, {&entry, 1});
  CHECK(solve(program, {0}, {.seconds = 60}).picks == Picks{1});
  CHECK(solve(program, {0}, {.seconds = 0}).picks == Picks{0});
  const Solution none = solve(program, {0, 1}, {.seconds = 0});
  CHECK((!none.picks && !none.proven));
}

TEST_CASE("the conflict that is named is a smallest, and not merely one that cannot shrink", "[engine][solver]") {
  irt::Random random(2);
  for (int trial = 0; trial < 20; ++trial) {
    std::vector<unsigned> conflicts(4);
    for (unsigned& bits : conflicts) {
      bits = 1U + static_cast<unsigned>(random.below(1023));
    }
    const auto conflicting = [&](const RuleSet& rules) {
      unsigned held = 0;
      for (const std::size_t rule : rules) {
        held |= 1U << rule;
      }
      return std::ranges::any_of(conflicts, [held](unsigned bits) { return (bits & held) == bits; });
    };
    const RuleSet named = smallest_conflict({0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, conflicting);
    CHECK(conflicting(named));
    const auto size = [](unsigned bits) { return std::popcount(bits); };
    CHECK(std::ssize(named) == size(std::ranges::min(conflicts, {}, size)));
  }
}

TEST_CASE("a relaxation that Clp cannot settle proves no conflict", "[engine][solver]") {
  // Falling short of the first row pays without end, so Clp finds no optimum. Picking the one column meets both rows.
  Program program;
  program.add_row({.min = 1.0, .cost_below = -1.0});
  program.add_row({.min = 1.0});
  program.add_column(1.0, std::vector<Program::Entry>{{.row = 0}, {.row = 1}});
  REQUIRE(program.value_of({0}));
  CHECK_THROWS_AS(Relaxation(program).solve(), UnsolvedRelaxation);
  CHECK_FALSE(solve(program, {}, {}).proven);
}

}  // namespace
}  // namespace ogive::engine
