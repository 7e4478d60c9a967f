#include "ogive/data/error.hpp"
#include "ogive/data/store/bank/calibrations.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/bank/relabel.hpp"
#include "ogive/data/store/bank/votes.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/learners/responses.hpp"
#include "ogive/data/store/query.hpp"
#include "ogive/tests/support/catch.hpp"
#include "ogive/tests/support/scratch_folder.hpp"

namespace ogive::data {
namespace {

struct StoredExam {
  tests::ScratchFolder folder;
  Database database{folder.path("test.db"), {.create = true}};
  Bank bank{create_exam(database, "test")};
};

Item full_item(const std::string& id) {
  return {.id = id,
          .text = {"Robert'); DROP TABLE items;--"},
          .options = {{{"one"}, {"why *one*", TextFormat::markdown}}, {{"$2$", TextFormat::markdown}}, {{"three"}}},
          .key = Choice::of(0).with(2),
          .domain = "Serving",
          .topics = {"z", "a"},
          .explanation = {"**because**", TextFormat::markdown},
          .trap = {"careful"},
          .source_url = "https://example.org/1",
          .difficulty_label = "hard",
          .variant_group = "pair",
          .status = ItemStatus::retired,
          .keeps_order = true};
}

TEST_CASE_METHOD(StoredExam, "items and the blueprint read back whole, and only in their own exam", "[store]") {
  Bank other(create_exam(database, "other"));
  save_item(database, other, full_item("elsewhere"));
  save_item(database, bank, full_item("z"));
  save_item(database, bank, {.id = "007"});
  const Blueprint blueprint{.questions = 40, .pass_mark = PassMark{0.65, 0.75}, .domains = {{"Z", 2}, {"A", 1}}};
  save_blueprint(database, bank.exam(), blueprint);

  const Bank loaded = load_bank(database, bank.exam());
  CHECK(loaded.items() == std::vector{full_item("z"), Item{.id = "007"}});
  CHECK(loaded.blueprint == blueprint);
}

TEST_CASE_METHOD(StoredExam, "a corrected item keeps its votes and responses", "[store]") {
  const ItemIndex item = save_item(database, bank, full_item("q"));
  save_tally(database, bank, item, "forum", {{{Choice::of(0), 3}}});
  save_tally(database, bank, item, "site", {{{Choice::of(0), 1}, {Choice::of(1), 9}}});
  save_tally(database, bank, item, "site", {{{Choice::of(0), 4}}});
  const RowId learner = ensure_learner(database, bank.exam(), "learner").row;
  const Response later{.item = item, .outcome = Outcome::right, .time = 200};
  const Response earlier{.item = item, .answer = Choice::of(1), .seconds = 2.5F, .time = 100};
  ResponseWriter(database, bank).append(learner, std::vector{later, earlier});

  Item corrected = full_item("q");
  corrected.text = {"*Better* wording", TextFormat::markdown};
  corrected.trap.format = TextFormat::markdown;
  corrected.explanation.format = TextFormat::plain;
  corrected.keeps_order = false;
  CHECK(save_item(database, bank, corrected) == item);
  const Bank loaded = load_bank(database, bank.exam());
  CHECK(loaded[item] == corrected);
  CHECK(load_tallies(database, loaded)[item] == Tally{{{Choice::of(0), 7}}});
  CHECK(load_stored_responses(database, loaded, learner) == std::vector{later, earlier});
}

TEST_CASE_METHOD(StoredExam, "the log's view shows what the marking function gives today", "[store]") {
  Item item{.id = "q"};
  const ItemIndex index = save_item(database, bank, item);
  const RowId learner = ensure_learner(database, bank.exam(), "learner").row;
  ResponseWriter(database, bank)
      .append(learner, std::vector<Response>{
                           {.outcome = Outcome::right, .answer = Choice::of(0)}, {.answer = Choice::of(1)}, {}});
  const auto marks = [&] {
    return select_value<std::string>(
               database, "SELECT group_concat(correct, '') FROM (SELECT correct FROM response_log ORDER BY position)")
        .value();
  };
  CHECK(marks() == "100");

  item.options.resize(3);
  item.key = Choice::of(1);
  save_item(database, bank, item);
  CHECK(marks() == "010");

  item.key = Choice::of(2);
  save_item(database, bank, item);
  ResponseWriter(database, bank)
      .complete(learner, std::vector{std::pair<std::size_t, Response>{2, {.answer = Choice::of(2)}}});
  CHECK(marks() == "001");

  // The right option moves to a new last place.
  item.options.resize(4);
  item.key = Choice::of(3);
  save_item(database, bank, item);
  relabel_options(database, bank, {{index, {.positions = {0, 1, 3}, .old_key = Choice::of(2)}}});
  CHECK(marks() == "001");
}

TEST_CASE_METHOD(StoredExam, "calibrations are numbered, and the newest is active", "[store]") {
  save_item(database, bank, {.id = "uncovered"});
  save_item(database, bank, {.id = "covered"});
  const Calibration calibration{.summary = {.model = "a later one", .basis = "logs", .vote_worth = 0.5},
                                .items = {std::nullopt, ItemParameters{.a = 1.5, .b = -0.25, .anchor = true}}};
  CHECK(save_calibration(database, bank, calibration) == 1);
  CHECK(save_calibration(database, bank, calibration) == 2);
  CHECK(load_exam_state(database, bank.exam()).active_calibration == 2);
  CHECK(load_calibration(database, bank, 1).items == calibration.items);
  CHECK(load_calibration(database, bank, 1).summary.vote_worth == 0.5);
  CHECK_THROWS_WITH(activate_calibration(database, bank.exam(), 3), tests::Mentions("no calibration 3"));
}

TEST_CASE_METHOD(StoredExam, "an abandoned transaction undoes its own work alone and frees the lock", "[store]") {
  {
    Transaction outer(database, Transaction::write);
    create_exam(database, "kept");
    {
      const Transaction inner(database, Transaction::write);
      create_exam(database, "abandoned inside");
    }
    outer.commit();
  }
  {
    const Transaction abandoned(database, Transaction::write);
    create_exam(database, "abandoned");
  }
  Database second(database.path(), {.lock_wait = std::chrono::milliseconds(0)});
  create_exam(second, "from elsewhere");
  CHECK(exam_names(database) == std::vector<std::string>{"test", "kept", "from elsewhere"});
}

TEST_CASE_METHOD(StoredExam, "a locked database says so", "[store]") {
  Database second(database.path(), {.lock_wait = std::chrono::milliseconds(10)});
  const Transaction lock(database, Transaction::write);
  CHECK_THROWS_WITH(create_exam(second, "late"), tests::Mentions("is locked by another program"));
}

}  // namespace
}  // namespace ogive::data
