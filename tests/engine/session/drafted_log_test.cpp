#include "ogive/engine/import/drafted_log.hpp"

#include <string>
#include <vector>

#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/changes/change.hpp"
#include "ogive/data/store/learners/delete_learner.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/learners/responses.hpp"
#include "ogive/engine/handover.hpp"
#include "ogive/tests/engine/simulated_bank.hpp"
#include "ogive/tests/support/catch.hpp"
#include "ogive/tests/support/scratch_folder.hpp"

namespace ogive::engine {
namespace {

/// One database as an import and as a server see it.
struct TwoConnections {
  TwoConnections() {
    data::Transaction transaction(other.database(), data::Transaction::write);
    data::Bank bank(served.row());
    const data::Bank made = tests::simulated_bank(3);
    for (const data::Item& item : made.items()) {
      data::save_item(other.database(), bank, item);
    }
    transaction.commit();
  }

  static data::Response response(data::ItemIndex item, bool right, data::Time time) {
    return {.item = item, .outcome = data::right_if(right), .answer = data::Choice::of(right ? 0 : 1), .time = time};
  }

  void answer(const std::string& learner, const data::Response& given) {
    data::Transaction transaction(other.database(), data::Transaction::write);
    data::ResponseWriter(other.database(), *served.bank())
        .append(data::ensure_learner(other.database(), served.row(), learner).row, {&given, 1});
    transaction.commit();
  }

  [[nodiscard]] std::size_t history_size(const std::string& learner) {
    const data::RowId row = data::require_learner(other.database(), served.row(), learner).row;
    return data::load_stored_responses(other.database(), *served.bank(), row).size();
  }

  /// How many learners have met the item, and how many got it right at first.
  [[nodiscard]] std::vector<std::int64_t> firsts(data::ItemIndex item) {
    const data::FirstAnswers first = data::load_first_answers(other.database(), *served.bank(), item, 0);
    return {first.learners, first.right};
  }

  tests::ScratchFolder folder;
  Workspace other{folder.path("two.db"), {.create = true}};
  Exam served = other.ensure_exam();
  Workspace own{folder.path("two.db")};
};

TEST_CASE_METHOD(TwoConnections, "a drafted log takes in what its learners did meanwhile", "[engine][import]") {
  using Counts = std::vector<std::int64_t>;
  answer("ada", response(0, true, 1));
  answer("gone", response(0, true, 1));
  const Exam exam = own.exam();
  const auto bank = exam.bank();
  data::Draft draft(own.database());
  const data::Change change(own.database(), exam.row(), "import", "", 0);
  draft.begin(exam.row());
  ImportProgress progress;
  DraftedLog log(exam, draft, *bank, progress);
  const std::vector rows{response(0, false, 10), response(1, false, 11), response(2, true, 12)};
  for (const std::string learner : {"ada", "ben", "cy", "gone"}) {
    REQUIRE(log.store(learner, "evening", rows, EarlierReading::same));
  }
  draft.rest();

  answer("ada", response(1, true, 20));
  answer("ben", rows[2]);  // The site sends a row that the file has too.
  data::delete_learner(other.database(), data::require_learner(other.database(), served.row(), "gone").row);
  CHECK(data::load_learners(other.database(), served.row()).size() == 2);
  CHECK(data::require_learner(other.database(), served.row(), "ben").group.empty());
  CHECK(history_size("ada") == 2);
  CHECK(firsts(1) == Counts{1, 1});

  SECTION("and is then shown all at once") {
    log.reveal();
    draft.commit();
    CHECK(data::load_learners(other.database(), served.row()).size() == 3);
    CHECK(data::require_learner(other.database(), served.row(), "ben").group == "evening");
    CHECK(history_size("ada") == 5);
    CHECK(history_size("ben") == 3);
    CHECK(progress.added == 11);
    CHECK(progress.unchanged == 1);
    CHECK(firsts(0) == Counts{3, 1});
    CHECK(firsts(1) == Counts{3, 0});
    CHECK(firsts(2) == Counts{3, 3});
  }
  SECTION("but not a change to the bank") {
    data::mark_bank_changed(other.database(), served.row());
    CHECK_THROWS_AS(log.reveal(), data::Draft::Overtaken);
  }
}

TEST_CASE_METHOD(TwoConnections, "one workspace can load a bank for another", "[engine][workspace]") {
  const Handover::Insisting insisting(own, true);
  const Exam exam = own.exam();
  CHECK_THROWS_AS(exam.bank(), NotLoaded);
  const Handover handover(other, NotLoaded(exam, std::nullopt), nullptr);
  handover.give_to(own);
  CHECK(exam.bank() == served.bank());

  data::mark_bank_changed(other.database(), served.row());
  handover.give_to(own);
  CHECK_THROWS_AS(exam.bank(), NotLoaded);
}

}  // namespace
}  // namespace ogive::engine
