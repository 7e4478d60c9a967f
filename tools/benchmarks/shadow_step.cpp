// Times each step of simulated adaptive exams on a database's exam, whose blueprint must have constraints. Beside some
// of the steps it times CBC on the same program from nothing: every free question, no starting point, the same gap.
//
//   benchmark_shadow_step DATABASE [SESSIONS [SESSIONS_SOLVED_COLD [EXPOSURE_CAP]]]

#include <algorithm>
#include <chrono>
#include <cmath>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "ogive/engine/exam/modes.hpp"
#include "ogive/engine/exam/solver/coin.hpp"
#include "ogive/engine/workspace.hpp"
#include "ogive/irt/models/forms.hpp"
#include "ogive/irt/random.hpp"

namespace ogive {
namespace {

struct Timings {
  std::vector<double> milliseconds;

  auto time(const auto& work) {
    const auto start = std::chrono::steady_clock::now();
    auto result = work();
    milliseconds.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    return result;
  }

  double quantile(double share) {
    std::ranges::sort(milliseconds);
    return milliseconds[static_cast<std::size_t>(share * static_cast<double>(milliseconds.size() - 1))];
  }

  void print(const char* name) {
    fmt::print("{:<12}{:>8}{:>10.2f}{:>10.2f}{:>10.2f}{:>10.2f}\n", name, milliseconds.size(), quantile(0.5),
               quantile(0.9), quantile(0.99), quantile(1.0));
  }
};

void run_benchmark(const engine::ItemPool& pool, int sessions, int cold_sessions, double cap) {
  const int length = pool.real_exam().length();
  Timings steps;
  Timings cold;
  double variance = 0.0;
  std::vector<double> shown(pool.items.size());
  irt::Random random(1);
  for (int session = 1; session <= sessions; ++session) {
    const double ability = random.normal();
    const engine::Exposure exposure{.sessions = static_cast<double>(session),
                                    .count = [&](data::ItemIndex item) { return shown[item]; }};
    engine::Assembler assembler = engine::assembler_for(
        pool, {.min_length = length, .max_length = length, .max_exposure = cap, .seed = random(), .all_kinds = true},
        {.exposure = exposure});
    for (int step = 0; step < length; ++step) {
      if (cold_sessions > 0 && session % std::max(1, sessions / cold_sessions) == 0) {
        const engine::TestRequest request = assembler.shadow_request();
        const engine::TestProgram whole(pool.real_exam(), request);
        cold.time(
            [&] { return engine::branch_and_cut(whole.program(), {.gap = request.limits.gap, .seconds = 60.0}); });
      }
      const auto question = std::get<engine::Ask>(steps.time([&] { return assembler.next(); }));
      assembler.ask(question);
      const std::size_t outcome = irt::draw_outcome(pool.curves.items()[question.item], ability, random);
      assembler.mark(question, irt::Response::with_outcome(question.item, outcome));
      shown[question.item] += 1.0;
    }
    variance += std::pow(assembler.ability().estimate().se, 2) / sessions;
  }
  fmt::print("{} questions in the pool; root mean posterior variance {:.4f}\n", pool.items.size(), std::sqrt(variance));
  fmt::print("{:<12}{:>8}{:>10}{:>10}{:>10}{:>10}\n", "ms", "steps", "median", "90%", "99%", "most");
  steps.print("ogive");
  if (cold_sessions > 0) {
    cold.print("CBC, cold");
    fmt::print("The median step is {:.1f} times as fast.\n", cold.quantile(0.5) / steps.quantile(0.5));
  }
}

}  // namespace
}  // namespace ogive

int main(int count, char** arguments) {
  const std::vector<std::string> words(arguments + 1, arguments + count);
  const auto number = [&](std::size_t at, double usual) { return at < words.size() ? std::stod(words[at]) : usual; };
  ogive::engine::Workspace workspace(words.empty() ? "ogive.db" : words[0]);
  ogive::run_benchmark(*workspace.exam().derived<ogive::engine::ItemPool>(), static_cast<int>(number(1, 200)),
                       static_cast<int>(number(2, 10)), number(3, 1.0));
}
