#include "ogive/tools/demo/demo_database.hpp"

#include <filesystem>
#include <vector>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/engine/calibration/calibrate.hpp"
#include "ogive/engine/import/prepared_import.hpp"
#include "ogive/engine/readiness/readiness.hpp"
#include "ogive/tools/demo/simulated_class.hpp"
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

void import_demo_bank(engine::Workspace& workspace, const engine::Exam& exam, std::uint64_t seed) {
  constexpr std::uint64_t kVotersStream = 100;  // Past those of the class.
  const auto store = [&](engine::ImportKind kind, engine::InputFiles files) {
    engine::run_import(workspace,
                       engine::prepare_import(kind, std::move(files), {.exam = kDemoExam, .source = "simulated"}));
  };
  store(engine::ImportKind::questions,
        demo_files({"framing.csv", "data.csv", "training.csv", "serving.csv", "pipelines.csv", "monitoring.csv"}));
  store(engine::ImportKind::blueprint, demo_files({"blueprint.toml"}));
  store(engine::ImportKind::votes,
        {{"votes.csv", SimulatedAnswers(exam.bank(), seed).votes_csv(irt::Random(seed, kVotersStream))}});
}

}  // namespace

std::string demo_database_path(const std::string& wanted) {
  std::string path = wanted;
  for (int number = 1; !is_free_for_demo(path); ++number) {
    path = number == 1 ? "ogive-demo.db" : fmt::format("ogive-demo-{}.db", number);
  }
  return path;
}

void fill_demo_database(const std::string& path, std::uint64_t seed) {
  data::Time clock = data::current_time() - (kDemoDays + 1) * data::kSecondsPerDay;
  engine::Workspace workspace(path, {.create = true});
  workspace.clock = [&clock] { return clock; };
  data::Transaction transaction(workspace.database(), data::Transaction::write);
  const engine::Exam exam = workspace.ensure_exam(kDemoExam);
  if (!exam.active_calibration()) {
    import_demo_bank(workspace, exam, seed);
    engine::calibrate(exam);
  }
  if (simulate_class(exam, SimulatedAnswers(exam.bank(), seed), clock, seed)) {
    clock = data::current_time();
    engine::calibrate(exam);
    engine::record_readiness(exam, kDemoLearner);
  }
  transaction.commit();
}

}  // namespace ogive::tools
