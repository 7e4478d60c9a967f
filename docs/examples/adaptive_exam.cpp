// Imports a bank and its votes, calibrates, and runs an adaptive exam for a learner who always answers A.

#include <iostream>

#include <ogive/engine/engine.hpp>

namespace engine = ogive::engine;

int main(int argc, char** argv) {
  if (argc != 4) {
    std::cerr << "Usage: adaptive_exam DATABASE QUESTIONS VOTES\n";
    return 2;
  }
  try {
    engine::Workspace workspace(argv[1], {.create = true});
    engine::import_files(workspace, engine::ImportKind::questions, {argv[2]});
    engine::import_files(workspace, engine::ImportKind::votes, {argv[3]});
    const engine::Exam exam = workspace.exam();
    engine::calibrate(exam);

    engine::SessionView session = engine::start_session(exam, "example-learner", {.length = 10, .seed = 1});
    while (session.question) {
      std::cout << session.question->position << ". " << session.question->text << '\n';
      session = engine::answer_question(exam, session.id, {.item = session.question->id, .letters = "A"});
    }

    const engine::Readiness readiness = engine::estimate_readiness(exam, "example-learner");
    std::cout << "Chance of passing: " << readiness.forecast.pass_probability << '\n';
  } catch (const ogive::data::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
