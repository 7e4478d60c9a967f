// Times one step of an exam (take in an answer, choose the next question) for each rule and bank size, and then a
// whole stored answer. Banks are simulated 3PL banks in six domains; exams have 25 questions and the usual cap.

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "ogive/data/store/bank/calibrations.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/engine/exam/modes.hpp"
#include "ogive/engine/exam/selection/rules.hpp"
#include "ogive/engine/session/session.hpp"
#include "ogive/irt/random.hpp"

namespace ogive {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kLength = 25;

double microseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

data::Item bare_item(std::size_t number) {
  return {.id = fmt::format("q{}", number), .domain = std::to_string(number % 6)};
}

data::Calibration simulated_calibration(std::size_t size) {
  irt::Random random(1);
  data::Calibration calibration{.summary = {.model = "3pl", .basis = "imported"}};
  while (calibration.items.size() < size) {
    calibration.items.emplace_back(data::ItemParameters{
        .a = std::exp(random.normal(0.2, 0.3)), .b = random.normal(-0.3, 1.0), .c = random.beta(10.0, 40.0)});
  }
  return calibration;
}

engine::ItemPool simulated_pool(std::size_t size) {
  auto bank = std::make_shared<data::Bank>();
  while (bank->size() < size) {
    bank->put(static_cast<data::RowId>(bank->size()), bare_item(bank->size()));
  }
  return engine::ItemPool(std::make_shared<const engine::CalibratedBank>(bank, simulated_calibration(size)));
}

double microseconds_per_step(const engine::ItemPool& pool, const std::string& name) {
  const std::size_t sessions = std::max<std::size_t>(8, 400'000 / pool.items.size());
  std::vector<double> shown(pool.items.size());
  irt::Random random(2);
  const Clock::time_point start = Clock::now();
  for (std::size_t session = 1; session <= sessions; ++session) {
    const double ability = random.normal();
    const engine::Exposure exposure{.sessions = static_cast<double>(session),
                                    .count = [&](data::ItemIndex item) { return shown[item]; }};
    engine::Assembler assembler = engine::assembler_for(
        pool, {.select = name, .min_length = kLength, .max_length = kLength, .seed = session}, {.exposure = exposure});
    for (int step = 0; step < kLength; ++step) {
      const engine::Ask question = std::get<engine::Ask>(assembler.next());
      assembler.ask(question);
      assembler.mark(
          question,
          irt::Response(question.item, random.chance(irt::probability(pool.curves.items()[question.item], ability))));
      shown[question.item] += 1.0;
    }
  }
  return microseconds_since(start) / static_cast<double>(sessions * kLength);
}

/// With each session's start and readiness row, but without the wait for the disk, which a server shares out.
double microseconds_per_stored_answer(std::size_t size) {
  constexpr int kSessions = 400;
  engine::Workspace workspace(":memory:", {.create = true});
  const data::Transaction transaction(workspace.database(), data::Transaction::write);
  const engine::Exam exam = workspace.ensure_exam();
  data::Bank bank(exam.row());
  while (bank.size() < size) {
    data::save_item(exam.database(), bank, bare_item(bank.size()));
  }
  data::save_calibration(exam.database(), bank, simulated_calibration(size));
  const auto calibrated = exam.calibrated();

  irt::Random random(2);
  const Clock::time_point start = Clock::now();
  for (int session = 0; session < kSessions; ++session) {
    const double ability = random.normal();
    engine::SessionView view =
        engine::start_session(exam, std::to_string(session), {.length = kLength, .seed = random()});
    while (view.question) {
      const double chance = irt::probability(calibrated->posteriors[bank.require(view.question->id)], ability);
      view = engine::answer_question(exam, view.id, {.item = view.question->id, .correct = random.chance(chance)});
    }
  }
  return microseconds_since(start) / (kSessions * kLength);
}

void run_benchmark() {
  const std::vector<std::string> rules = engine::selection_rule_names();
  fmt::print("Microseconds per step\n{:>9}", "questions");
  for (const std::string& rule : rules) {
    fmt::print("{:>9}", rule);
  }
  for (const std::size_t size : {1'000, 10'000, 100'000}) {
    const engine::ItemPool pool = simulated_pool(size);
    fmt::print("\n{:>9}", size);
    for (const std::string& rule : rules) {
      fmt::print("{:>9.0f}", microseconds_per_step(pool, rule));
    }
  }
  fmt::print("\nA stored answer on 1,000 questions: {:.0f} microseconds\n", microseconds_per_stored_answer(1'000));
}

}  // namespace
}  // namespace ogive

int main() { ogive::run_benchmark(); }
