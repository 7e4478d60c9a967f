#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "ogive/engine/exam/solver/solve.hpp"
#include "ogive/engine/exam/specification/specification.hpp"

namespace ogive::engine {

struct Candidate {
  data::ItemIndex item = 0;
  double worth = 0.0;
};

/// A sum over a test's questions that should come near a target.
struct Balance {
  std::function<double(data::ItemIndex)> weight;
  double target = 0.0;
  double leeway = 0.0;
  double cost = 1.0;  // Of each unit beyond that, in the candidates' worth.
};

/// A whole test to be chosen.
struct TestRequest {
  int length = 0;
  /// Otherwise a minimum gives way where it cannot be met, so that there is always a test. It may then be short.
  bool strict = true;
  int excess = 0;  // By how much a maximum above 0 may be passed, in an exam that would otherwise end short.
  ItemList asked;  // These are in it already.
  std::vector<Candidate> candidates;
  ItemList start;  // An earlier solution.
  std::vector<Balance> balances;
  std::vector<bool> waived;  // By rule, or empty: those that need not hold.
  SolveLimits limits;
};

struct TestSolution {
  std::optional<ItemList> items;  // Beside those asked.
  bool proven = false;            // As for a Solution.
};

/// A request as a 0-1 program, with a column for each candidate and, if passages are counted, for each passage.
class TestProgram {
 public:
  TestProgram(const Specification& specification, const TestRequest& request);

  [[nodiscard]] const Program& program() const { return program_; }
  [[nodiscard]] TestSolution solve() const;

 private:
  struct PassageRows {
    int size_min = -1;
    int size_max = -1;
    std::vector<Program::Entry> of_its_column;
  };

  void add_count_rows();
  void add_together_rows(const Rule& rule);
  void add_passage_rows();
  [[nodiscard]] int tally_row(int size);
  void add_tally_columns();
  void add_item_columns();
  void add_passage_columns();
  [[nodiscard]] std::optional<Specification::Bounds> passage_rule(Rule::Kind kind) const;
  [[nodiscard]] double cost_of_missing(Rule::Kind kind) const;

  const Specification& specification_;
  const TestRequest& request_;
  Program program_;
  std::vector<int> rule_rows_;  // -1 for none.
  std::vector<int> balance_rows_;
  std::vector<int> columns_;  // By item; -1 for one that is no candidate, and -2 for one that was asked.
  std::vector<std::vector<Program::Entry>> further_entries_;  // By column.
  std::vector<PassageRows> passage_rows_;
  std::map<int, std::pair<int, int>> tallies_;  // By the size of the blocks: their row, and how many there are.
  Picks start_;
};

/// What each rule still demands and allows after the questions asked. A waived one allows anything.
[[nodiscard]] std::vector<Specification::Bounds> bounds_left(const Specification& specification,
                                                             const TestRequest& request);

}  // namespace ogive::engine
