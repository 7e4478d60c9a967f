#pragma once

#include <string>

#include "ogive/tests/support/catch.hpp"
#include "ogive/tools/operations/access.hpp"
#include "ogive/tools/operations/calibration.hpp"
#include "ogive/tools/operations/table.hpp"
#include "ogive/tools/operations/transfer.hpp"

namespace ogive::tools {

/// A calibrated exam "maths" in memory, with questions q0 to q11 whose key is A, and a token for each kind of caller.
struct ExamFixture {
  ExamFixture() {
    std::string bank = "id,question,A,B,key\n";
    for (int number = 0; number < 12; ++number) {
      const std::string name = std::to_string(number);
      bank.append("q").append(name).append(",What is ").append(name).append("?,").append(name).append(",none,A\n");
    }
    import(engine::ImportKind::questions, bank);
    perform(local, Calibrate{});
    owner.caller = perform(local, IssueOwnerToken{}).token;
    ada.caller = perform(local, IssueLinks{.learners = {"ada"}, .group = "red"}).front().token;
    bo.caller = perform(local, IssueLinks{.learners = {"bo"}, .group = "blue"}).front().token;
  }

  engine::ImportResult import(engine::ImportKind kind, const std::string& text) const {
    return perform(
        local,
        ImportFiles{.kind = kind, .options = {.exam = "maths"}, .files = {data::make_input_file("file.csv", text)}});
  }

  engine::Workspace workspace{":memory:", {.create = true}};
  Context local{.workspace = workspace, .exam_name = "maths"};
  Context owner = local;
  Context ada = local;
  Context bo = local;
};

}  // namespace ogive::tools
