#include "ogive/engine/exam/solver/solve.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>

#include "ogive/data/vectors.hpp"
#include "ogive/engine/exam/solver/coin.hpp"

namespace ogive::engine {
namespace {

constexpr double kWhole = 1e-6;

/// One solve. The relaxation's prices show the few columns that can matter, and the search keeps to those.
class Search {
 public:
  Search(const Program& program, const SolveLimits& limits) : program_(program), limits_(limits) {}

  Solution run(const Picks& start) try {
    offer(start);
    if (program_.columns() == 0 || seconds_left() <= 0.0) {
      return {.picks = best_, .proven = program_.columns() == 0};
    }
    if (!relax()) {
      return {.picks = best_, .proven = !best_};
    }
    constexpr std::size_t kLeastCore = 60;
    if (is_beaten(bound_) || search_near_optimum(kLeastCore) || (!best_ && search_near_optimum(losses_.size()))) {
      return {.picks = best_, .proven = true};
    }
    // A rule that gives way costs at least 1, so a smaller loss is one of precision alone.
    if (seconds_left() <= 0.0 || (!limits_.proves && is_beaten(bound_ - 1.0))) {
      return {.picks = best_};
    }
    return finish_with_cuts();
  } catch (const UnsolvedRelaxation&) {
    return {.picks = best_};
  }

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] double seconds_left() const {
    return limits_.seconds - std::chrono::duration<double>(Clock::now() - began_).count();
  }

  [[nodiscard]] bool is_beaten(double value) const { return best_ && value <= best_value_ + limits_.gap + kWhole; }

  void offer(const Picks& picks) {
    if (const std::optional<double> value = program_.value_of(picks); value && (!best_ || *value > best_value_)) {
      best_ = picks;
      best_value_ = *value;
    }
  }

  /// Offers the shares if they are whole, and otherwise gives the column to branch on: the nearest to being picked.
  std::optional<int> offer_or_branch(std::span<const double> shares, const Picks& columns) {
    Picks picks;
    std::optional<int> branch;
    const auto priority = [&](int at) { return std::pair(program_.priority(columns[at]), shares[at]); };
    for (int at = 0; at < std::ssize(shares); ++at) {
      if (shares[at] > 1.0 - kWhole) {
        picks.push_back(columns[at]);
      } else if (shares[at] > kWhole && (!branch || priority(at) > priority(*branch))) {
        branch = at;
      }
    }
    if (!branch) {
      offer(picks);
    }
    return branch;
  }

  /// Sets the bound, and each column's loss: picks that hold it are worth at most the bound less that.
  bool relax() {
    Picks all(static_cast<std::size_t>(program_.columns()));
    std::iota(all.begin(), all.end(), 0);
    Relaxation relaxation(program_);
    const std::optional<double> bound = relaxation.solve();
    if (!bound) {
      return false;
    }
    bound_ = *bound;
    const std::vector<double> prices = relaxation.row_prices();
    losses_ = data::vector_of(all, [&](int column) {
      double loss = -program_.value(column);
      for (const Program::Entry& entry : program_.entries(column)) {
        loss += entry.weight * prices[entry.row];
      }
      return relaxation.shares()[column] > kWhole ? -Program::kInfinite : loss;
    });
    offer_or_branch(relaxation.shares(), all);
    return true;
  }

  /// Those that could be in better picks than the best so far, the likeliest first.
  [[nodiscard]] Picks contenders() const {
    Picks columns;
    for (int column = 0; column < program_.columns(); ++column) {
      if (!is_beaten(bound_ - std::max(0.0, losses_[column]))) {
        columns.push_back(column);
      }
    }
    std::ranges::stable_sort(columns, {}, [this](int column) { return losses_[column]; });
    return columns;
  }

  /// Among the relaxation's columns and at least so many others. True if that settles it.
  bool search_near_optimum(std::size_t others) {
    Picks core = contenders();
    const std::size_t in_part = std::ranges::count(losses_, -Program::kInfinite);
    const std::size_t size = std::min(core.size(), in_part + std::max(others, in_part));
    core.resize(size);
    for (const int column : best_.value_or(Picks())) {
      if (std::ranges::find(core, column) == core.end()) {
        core.push_back(column);
      }
    }
    Relaxation relaxation(program_.restricted_to(core));
    nodes_left_ = limits_.nodes;
    descend(relaxation, core);
    return is_beaten(bound_) || (nodes_left_ >= 0 && contenders().size() <= size);
  }

  void descend(Relaxation& relaxation, const Picks& core) {
    if (is_beaten(bound_) || --nodes_left_ < 0 || seconds_left() <= 0.0) {
      nodes_left_ = -1;
      return;
    }
    const std::optional<double> value = relaxation.solve();
    const std::optional<int> branch =
        value && !is_beaten(*value) ? offer_or_branch(relaxation.shares(), core) : std::nullopt;
    if (!branch) {
      return;
    }
    for (const double picked : {1.0, 0.0}) {
      if (!is_beaten(*value)) {
        relaxation.bound(*branch, picked, picked);
        descend(relaxation, core);
      }
    }
    relaxation.bound(*branch, 0.0, 1.0);
  }

  Solution finish_with_cuts() {
    constexpr int kNodesToImprove = 50;
    const Picks columns = contenders();
    const Solution found =
        branch_and_cut(program_.restricted_to(columns),
                       {.gap = limits_.gap,
                        .seconds = seconds_left(),
                        .nodes = best_ && !limits_.proves ? std::optional(kNodesToImprove) : std::nullopt,
                        .to_beat = best_ ? std::optional(best_value_ + limits_.gap) : std::nullopt});
    if (found.picks) {
      offer(data::vector_of(*found.picks, [&](int at) { return columns[at]; }));
    }
    return {.picks = best_, .proven = found.proven};
  }

  const Program& program_;
  SolveLimits limits_;
  Clock::time_point began_ = Clock::now();
  std::optional<Picks> best_;
  double best_value_ = 0.0;
  double bound_ = 0.0;
  std::vector<double> losses_;
  int nodes_left_ = 0;
};

}  // namespace

Solution solve(const Program& program, const Picks& start, const SolveLimits& limits) {
  return Search(program, limits).run(start);
}

}  // namespace ogive::engine
