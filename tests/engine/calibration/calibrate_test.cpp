#include "ogive/engine/calibration/calibrate.hpp"

#include "ogive/data/store/bank/items.hpp"
#include "ogive/engine/bank/calibrated_bank.hpp"
#include "ogive/engine/calibration/history.hpp"
#include "ogive/engine/calibration/import_parameters.hpp"
#include "ogive/engine/editor/editor.hpp"
#include "ogive/tests/support/catch.hpp"

// What needs to happen in the middle of a calibration. The rest is in tests/end_to_end/test_calibration.py.

namespace ogive::engine {
namespace {

TEST_CASE("a calibration never replaces what the owner chose while it ran", "[engine][calibration]") {
  Workspace workspace(":memory:", {.create = true});
  const Exam exam = workspace.ensure_exam();
  data::Bank bank(exam.row());
  const data::ItemIndex item = data::save_item(exam.database(), bank, {.id = "q1"});
  calibrate(exam);
  calibrate(exam);
  const auto calibrate_during = [&](const std::function<void()>& event) {
    return calibrate(exam, {.progress = [&](const std::string& stage) {
                       if (stage == "Storing") {
                         event();
                       }
                     }});
  };

  SECTION("anchors that were imported") {
    const std::vector<KnownItem> anchors{{item, {.b = 1.5}}};
    CHECK_THROWS_WITH(calibrate_during([&] { adopt_parameters(exam, anchors, true); }),
                      tests::Mentions("calibration 3 was imported or activated"));
    CHECK(calibrate(exam).summary.number == 4);
    CHECK(exam.calibrated()->calibration.items[item]->b == 1.5);
  }
  SECTION("a rollback") {
    CHECK_THROWS_WITH(calibrate_during([&] { activate_calibration(exam); }), tests::Mentions("calibration 1"));
    CHECK(exam.active_calibration() == 1);
  }
  SECTION("a new meaning, which must not get the old one's parameters") {
    Edit edit{.item = "q2", .is_new = true, .draft = {.text = "Is 2 even?", .options = {{"Yes"}, {"No"}}, .key = "A"}};
    save_edit(exam, edit);
    edit = {.item = "q2", .draft = {.text = "Is 4 even?"}, .statistics = Statistics::afresh};
    CHECK_THROWS_WITH(calibrate_during([&] { save_edit(exam, edit); }), tests::Mentions("changed its meaning"));
    CHECK(exam.active_calibration() == 2);
  }
  SECTION("another run is no such choice") {
    CHECK(calibrate_during([&] { calibrate(exam); }).summary.number == 4);
  }
}

}  // namespace
}  // namespace ogive::engine
