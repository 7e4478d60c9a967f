#include "ogive/tools/cli/demo_story.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "ogive/analytics/reports/wording.hpp"
#include "ogive/data/store/bank/votes.hpp"
#include "ogive/engine/bank/calibrated_bank.hpp"
#include "ogive/engine/readiness/guidance.hpp"
#include "ogive/engine/status.hpp"
#include "ogive/engine/teaching/lessons.hpp"
#include "ogive/tools/cli/question_text.hpp"
#include "ogive/tools/cli/study_text.hpp"
#include "ogive/tools/cli/terminal.hpp"
#include "ogive/tools/demo/simulated_class.hpp"
#include "ogive/tools/json/study.hpp"

namespace ogive::tools {
namespace {

StyledText story_heading(std::string title) { return "\n" + StyledText(std::move(title), Style::heading) + "\n"; }

/// The easiest question, the hardest and the least certain, by the first calibration.
StyledText votes_story(const engine::Exam& exam, const engine::ExamStatus& status) {
  const auto first = exam.calibrated(1);
  const std::vector<data::Tally> tallies = data::load_tallies(exam.database(), *first->bank);
  const auto row_with_most = [&](double (*measure)(const data::ItemParameters&)) -> std::vector<std::string> {
    const auto& items = first->calibration.items;
    const auto most = std::ranges::max_element(items, {}, [&](const auto& one) { return one ? measure(*one) : 0.0; });
    const auto index = static_cast<data::ItemIndex>(most - items.begin());
    const data::Item& item = (*first->bank)[index];
    const data::Tally& tally = tallies[index];
    const data::ItemParameters& estimate = most->value();
    return {shorten(for_terminal(item.text), 38),
            tally.total() == 0 ? "no votes" : fmt::format("{} of {}", tally.votes_for(item.key), tally.total()),
            analytics::wording::percent(estimate.p_correct),
            analytics::wording::percent_range({estimate.p_correct, estimate.p_low, estimate.p_high})};
  };
  return story_heading("1. From votes to difficulties") +
         wrap(fmt::format("A practice site has {} and {}, such as \"82% chose A\". From those counts alone, ogive "
                          "works out how many learners would get each question right, and how sure that is. This is "
                          "called calibrating.",
                          data::count_of(status.items, "question"), data::count_of(status.votes, "vote"))) +
         "\n" +
         format_table({"Question", ">Voters right", ">Estimate", ">Likely range"},
                      {row_with_most([](const data::ItemParameters& one) { return one.p_correct; }),
                       row_with_most([](const data::ItemParameters& one) { return 1.0 - one.p_correct; }),
                       row_with_most([](const data::ItemParameters& one) { return one.p_high - one.p_low; })});
}

/// The forecast after the first sitting, and after the last of each week.
StyledText weeks_table(const std::vector<analytics::TrendPoint>& trend) {
  const auto week_of = [&](std::size_t place) {
    const engine::TimeZone zone;
    const auto date = [&](std::size_t at) { return zone.date_at(trend[at].sitting.time.value_or(0)); };
    return (date(place) - date(0)).count() / 7 + 1;
  };
  TableRows rows;
  std::size_t answers = 0;
  for (std::size_t place = 0; place < trend.size(); ++place) {
    const analytics::TrendPoint& point = trend[place];
    answers += point.sitting.answers;
    if (place == 0 || place + 1 == trend.size() || week_of(place + 1) != week_of(place)) {
      rows.push_back({place == 0 ? "the first exam" : fmt::format("week {}", week_of(place)), std::to_string(answers),
                      analytics::wording::percent(point.score.value),
                      analytics::wording::percent(point.pass_probability)});
    }
  }
  return format_table({"After", ">Answers so far", ">Likely score", ">Chance of passing"}, rows);
}

StyledText learner_story(const engine::Exam& exam) {
  const engine::Guidance guidance = engine::guide_learner(exam, kDemoLearner);
  const engine::Study study = engine::show_study(exam, kDemoLearner);
  return story_heading("2. One learner's weeks of study") +
         wrap(
             "Ada began with an adaptive exam, in which each question is picked to suit the answers so far. Then she "
             "did the practice that ogive set her each day. " +
             analytics::wording::assumed_exam(*guidance.readiness.assumptions)) +
         "\n" + weeks_table(guidance.advice.trend) + "\nHer page now says:\n" + wrap(pace_text(study), 2) +
         wrap("Today's work: " + days_work_text(study.work), 2);
}

StyledText class_story(const engine::Exam& exam, const engine::ExamStatus& status) {
  const analytics::ClassView view = engine::view_class(exam, {});
  std::string findings = wrap(class_totals_text(view), 2);
  if (const analytics::ClassDomain* const next = view.teach_next()) {
    findings += wrap(teach_next_text(*next), 2);
  }
  const std::vector<const analytics::ClassMember*> at_risk = view.at_risk();
  for (const analytics::ClassMember* member : std::views::take(at_risk, 3)) {
    findings += wrap(fmt::format("At risk: {}. {}", member->name, analytics::wording::why_at_risk(*member)), 2);
  }
  return story_heading("3. Her class") +
         wrap(fmt::format("The class has given {}, and ogive has calibrated again with them. It tells their trainer:",
                          data::count_of(status.responses, "answer"))) +
         findings;
}

StyledText next_steps_story(const std::string& program, const std::string& database) {
  return story_heading("What to try next") +
         fmt::format(
             "See Ada's page and her trainer's, or sit the exam yourself, in a browser:\n"
             "  {run} demo --serve\n"
             "Write the reports, and open each file in a browser:\n"
             "  {run} report learner --learner {learner} -o learner.html\n"
             "  {run} report cohort -o class.html\n"
             "  {run} report bank -o bank.html\n"
             "Sit the exam in this terminal:\n"
             "  {run} exam --learner me\n"
             "Read Ada's forecast with plain SQL:\n"
             "  sqlite3 -header -column {database} \"{query}\"\n"
             "For your own questions, follow one of the three walks in the manual, docs/README.md.\n",
             fmt::arg("run", fmt::format("{} --db {}", program, database)), fmt::arg("learner", kDemoLearner),
             fmt::arg("database", database), fmt::arg("query", demo_query()));
}

}  // namespace

std::string demo_query() {
  return fmt::format(
      "SELECT learner, created_at, round(pass_probability, 2) AS pass, round(expected_score, 2) AS score "
      "FROM readiness WHERE learner = '{}' ORDER BY created_at DESC LIMIT 1",
      kDemoLearner);
}

StyledText demo_story(const engine::Exam& exam, const std::string& program) {
  const engine::ExamStatus status = engine::exam_status(exam);
  const std::string database = shell_quoted(exam.database().path());
  return wrap(fmt::format("This demo is about an invented exam in machine-learning engineering. The questions are "
                          "model-written, the votes are simulated, and so are the learners. The figures are what ogive "
                          "makes of them. It is all in {}; delete that file to start afresh.",
                          database)) +
         votes_story(exam, status) + learner_story(exam) + class_story(exam, status) +
         next_steps_story(program, database);
}

}  // namespace ogive::tools
