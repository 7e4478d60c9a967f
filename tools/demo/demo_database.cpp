#include "ogive/tools/demo/demo_database.hpp"

#include <cmath>
#include <filesystem>
#include <numeric>
#include <vector>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/records/evidence.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/engine/calibration/calibrate.hpp"
#include "ogive/engine/import/prepared_import.hpp"
#include "ogive/irt/random.hpp"
#include "ogive/tools/embedded/files.hpp"

namespace ogive::tools {
namespace {

bool is_free_for_demo(const std::string& path) {
  if (!std::filesystem::exists(path)) {
    return true;
  }
  try {
    data::Database database(path);
    return data::exam_names(database) == std::vector<std::string>{kDemoExam};
  } catch (const data::Error&) {
    return false;
  }
}

engine::InputFiles demo_files(const std::vector<std::string>& names) {
  engine::InputFiles files;
  for (const std::string& name : names) {
    files.push_back({name, std::string(embedded_file("demo/bank/" + name))});
  }
  return files;
}

/// A wrong answer with as many options as the key. Earlier options in `by_appeal` are picked more often.
data::Choice tempting_answer(const data::Item& item, const std::vector<std::size_t>& by_appeal, irt::Random& random) {
  data::Choice answer;
  while (answer.size() < item.key.size() || answer == item.key) {
    const std::size_t option = by_appeal[std::min(random.below(by_appeal.size()), random.below(by_appeal.size()))];
    answer = (answer == item.key ? data::Choice() : answer).with(option);
  }
  return answer;
}

/// As on a practice site: 20 to 60 voters a question, and none yet on one question in twelve.
std::string simulated_votes(const data::Bank& bank, irt::Random random) {
  std::string table = "item,answer,votes\n";
  for (const data::Item& item : bank.items()) {
    const double labelled = item.difficulty_label == "easy" ? -1.5 : item.difficulty_label == "hard" ? 0.7 : -0.5;
    const irt::Item truth{.a = std::exp(random.normal(0.1, 0.25)), .b = random.normal(labelled, 0.5), .c = 0.18};
    std::vector<std::size_t> by_appeal(item.options.size());
    std::iota(by_appeal.begin(), by_appeal.end(), std::size_t{0});
    random.shuffle(by_appeal);

    data::Tally tally;
    for (std::size_t voters = random.chance(1.0 / 12.0) ? 0 : 20 + random.below(41); voters > 0; --voters) {
      const bool right = random.chance(irt::probability(truth, random.normal()));
      tally.add(right ? item.key : tempting_answer(item, by_appeal, random), 1);
    }
    for (const data::VoteCount& count : tally.counts) {
      table += fmt::format("{},{},{}\n", item.id, count.answer.letters(), count.votes);
    }
  }
  return table;
}

}  // namespace

std::string demo_database_path(const std::string& wanted) {
  std::string path = wanted;
  for (int number = 1; !is_free_for_demo(path); ++number) {
    path = number == 1 ? "ogive-demo.db" : fmt::format("ogive-demo-{}.db", number);
  }
  return path;
}

engine::Exam load_demo(engine::Workspace& workspace, std::uint64_t seed) {
  data::Transaction transaction(workspace.database(), data::Transaction::write);
  engine::Exam exam = workspace.ensure_exam(kDemoExam);
  if (!exam.active_calibration()) {
    const auto store = [&](engine::ImportKind kind, engine::InputFiles files) {
      engine::run_import(workspace,
                         engine::prepare_import(kind, std::move(files), {.exam = kDemoExam, .source = "simulated"}));
    };
    store(engine::ImportKind::questions,
          demo_files({"framing.csv", "data.csv", "training.csv", "serving.csv", "pipelines.csv", "monitoring.csv"}));
    store(engine::ImportKind::blueprint, demo_files({"blueprint.toml"}));
    store(engine::ImportKind::votes, {{"votes.csv", simulated_votes(*exam.bank(), irt::Random(seed))}});
    engine::calibrate(exam);
  }
  transaction.commit();
  return exam;
}

}  // namespace ogive::tools
