#include "ogive/engine/exam/solver/coin.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <mutex>

#include <Cbc_C_Interface.h>
#include <Clp_C_Interface.h>
#include <dlfcn.h>
#include <fmt/core.h>

#include "ogive/data/error.hpp"

// Linked in, the solvers and the LAPACK that they bring would slow the start of every command.
#define OGIVE_COIN(library, function)                                                                     \
  [] {                                                                                                    \
    static const auto found = reinterpret_cast<decltype(&(function))>(coin_function(library, #function)); \
    return found;                                                                                         \
  }()
#define OGIVE_CLP(function) OGIVE_COIN(OGIVE_LIBRARY_Clp, Clp_##function)
#define OGIVE_CBC(function) OGIVE_COIN(OGIVE_LIBRARY_CbcSolver, Cbc_##function)

namespace ogive::engine {
namespace {

void* coin_function(const char* library_name, const char* name) {
  void* library = dlopen(library_name, RTLD_LAZY);
  void* function = library == nullptr ? nullptr : dlsym(library, name);
  if (function == nullptr) {
    throw data::Error::unavailable(fmt::format(
        "this needs the solver COIN-OR CBC ({}), which is not installed. Debian's package is coinor-libcbc3",
        library_name));
  }
  return function;
}

/// A program as COIN takes it: to be minimised, with a further column for each bound that may be broken at a cost.
struct CoinProblem {
  explicit CoinProblem(const Program& program) {
    for (int column = 0; column < program.columns(); ++column) {
      add(-program.value(column), program.entries(column), 1.0);
    }
    for (const Program::Row& row : program.rows()) {
      for (const auto& [cost, weight] : {std::pair(row.cost_below, 1.0), std::pair(row.cost_above, -1.0)}) {
        if (const Program::Entry entry{static_cast<int>(row_min.size()), weight}; std::isfinite(cost)) {
          add(cost, {&entry, 1}, kUnbounded);
        }
      }
      row_min.push_back(std::max(row.min, -kUnbounded));
      row_max.push_back(std::min(row.max, kUnbounded));
    }
  }

  void add(double cost, std::span<const Program::Entry> entries, double most) {
    for (const Program::Entry& entry : entries) {
      rows.push_back(entry.row);
      weights.push_back(entry.weight);
    }
    starts.push_back(static_cast<CoinBigIndex>(rows.size()));
    costs.push_back(cost);
    lower.push_back(0.0);
    upper.push_back(most);
  }

  void load(auto load_problem, void* model) const {
    load_problem(model, static_cast<int>(costs.size()), static_cast<int>(row_min.size()), starts.data(), rows.data(),
                 weights.data(), lower.data(), upper.data(), costs.data(), row_min.data(), row_max.data());
  }

  static constexpr double kUnbounded = std::numeric_limits<double>::max();
  std::vector<CoinBigIndex> starts{0};
  std::vector<int> rows;
  std::vector<double> weights, costs, lower, upper, row_min, row_max;
};

}  // namespace

Relaxation::Relaxation(const Program& program)
    : model_(OGIVE_CLP(newModel)(), OGIVE_CLP(deleteModel)),
      columns_(static_cast<std::size_t>(program.columns())),
      rows_(program.rows().size()) {
  CoinProblem problem(program);
  OGIVE_CLP(setLogLevel)(model_.get(), 0);
  OGIVE_CLP(scaling)(model_.get(), 0);  // Nearly all weights are 1.
  problem.load(OGIVE_CLP(loadProblem), model_.get());
  lower_ = std::move(problem.lower);
  upper_ = std::move(problem.upper);
}

std::optional<double> Relaxation::solve() {
  OGIVE_CLP(chgColumnLower)(model_.get(), lower_.data());
  OGIVE_CLP(chgColumnUpper)(model_.get(), upper_.data());
  OGIVE_CLP(dual)(model_.get(), 0);
  const auto is_optimal = [this] { return OGIVE_CLP(isProvenOptimal)(model_.get()) != 0; };
  const auto is_infeasible = [this] { return OGIVE_CLP(isProvenPrimalInfeasible)(model_.get()) != 0; };
  if (!is_optimal() && !is_infeasible()) {
    OGIVE_CLP(primal)(model_.get(), 0);  // The other method often gets past numerical trouble.
  }
  if (is_optimal()) {
    return -OGIVE_CLP(objectiveValue)(model_.get());
  }
  if (is_infeasible()) {
    return std::nullopt;
  }
  throw UnsolvedRelaxation(fmt::format("Clp stopped with status {}", OGIVE_CLP(status)(model_.get())));
}

void Relaxation::bound(int column, double least, double most) {
  lower_[column] = least;
  upper_[column] = most;
}

std::span<const double> Relaxation::shares() const { return {OGIVE_CLP(getColSolution)(model_.get()), columns_}; }

std::vector<double> Relaxation::row_prices() const {
  const double* duals = OGIVE_CLP(getRowPrice)(model_.get());
  std::vector<double> prices(rows_);
  std::transform(duals, duals + rows_, prices.begin(), std::negate());
  return prices;
}

Solution branch_and_cut(const Program& program, const CutLimits& limits) {
  static std::timed_mutex one_at_a_time;  // CBC reads its settings through global variables.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(limits.seconds);
  const std::unique_lock lock(one_at_a_time, deadline);
  if (!lock) {
    return {};
  }
  const std::shared_ptr<void> owned(OGIVE_CBC(newModel)(), OGIVE_CBC(deleteModel));
  void* model = owned.get();
  CoinProblem(program).load(OGIVE_CBC(loadProblem), model);
  for (int column = 0; column < program.columns(); ++column) {
    OGIVE_CBC(setInteger)(model, column);
  }
  const auto set = [model](const char* name, const auto& value) {
    OGIVE_CBC(setParameter)(model, name, fmt::format("{}", value).c_str());
  };
  OGIVE_CBC(setLogLevel)(model, 0);
  set("log", 0);
  set("slog", 0);
  set("timeMode", "elapsed");
  set("seconds", std::max(0.01, std::chrono::duration<double>(deadline - std::chrono::steady_clock::now()).count()));
  set("allowableGap", limits.gap);
  if (limits.nodes) {
    set("maxNodes", *limits.nodes);
  }
  if (limits.to_beat) {
    set("cutoff", -*limits.to_beat);
  }
  OGIVE_CBC(solve)(model);

  Solution solution{.proven = OGIVE_CBC(isProvenOptimal)(model) != 0 || OGIVE_CBC(isProvenInfeasible)(model) != 0};
  if (const double* shares = OGIVE_CBC(bestSolution)(model)) {
    Picks picks;
    for (int column = 0; column < program.columns(); ++column) {
      if (shares[column] > 0.5) {
        picks.push_back(column);
      }
    }
    // A run that was cut short can leave picks that break a row.
    const bool sound = program.value_of(picks).has_value();
    solution = {.picks = sound ? std::optional(std::move(picks)) : std::nullopt, .proven = sound && solution.proven};
  }
  return solution;
}

}  // namespace ogive::engine
