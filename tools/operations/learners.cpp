#include "ogive/tools/operations/learners.hpp"

#include "ogive/data/vectors.hpp"

namespace ogive::tools {

Fields detail_fields(engine::LearnerDetails& details) {
  return {{"name", into(details.name), "TEXT", "What people call them; an empty one shows their id"},
          {"group", into(details.group), "GROUP", "Their group; an empty one takes them out of it"}};
}

data::ListedLearner ChangeLearner::run(const Context& context) const {
  if (!details.name && !details.group) {
    throw data::Error::invalid("there is nothing to change: give a name, a group or both");
  }
  const engine::Exam exam = context.exam();
  return data::load_listed_learner(exam.database(), engine::change_learner(exam, learner, details).row, exam.now());
}

Listing<ListTwins::Pair> ListTwins::run(const Context& context) {
  const engine::Exam exam = context.exam();
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto listed = [&](data::RowId row) { return data::load_listed_learner(exam.database(), row, exam.now()); };
  return listing(context.page, data::find_twin_learners(exam.database(), exam.row()),
                 [&](const auto& rows) { return Pair{.twin = listed(rows.first), .original = listed(rows.second)}; });
}

Json MatchLearners::to_json(const std::vector<Match>& matches) {
  const auto match_json = [](const Match& match) {
    return Json{{"name", match.name}, {"learners", json_array(match.learners, listed_learner_json)}};
  };
  return {{"results", json_array(matches, match_json)}};
}

std::vector<MatchLearners::Match> MatchLearners::run(const Context& context) const {
  constexpr std::size_t kMostForOneName = 20;
  const engine::Exam exam = context.exam();
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto listed = [&](data::RowId row) { return data::load_listed_learner(exam.database(), row, exam.now()); };
  return data::vector_of(names, [&](const std::string& name) {
    std::vector<data::RowId> rows = data::find_namesakes(exam.database(), exam.row(), name);
    rows.resize(std::min(rows.size(), kMostForOneName));
    return Match{.name = name, .learners = data::vector_of(rows, listed)};
  });
}

Fields SetGuests::fields() {
  constexpr Range kCount{1, 1'000'000};
  return {
      {"enabled", into(change.enabled), "0|1", "Whether visitors may answer without an account"},
      {"days", into(change.days), "N", "Remove a guest who was last active this long ago (default: 30)", {1, 3650}},
      {"most_guests", into(change.most_guests), "N", "How many there may be (default: 10,000)", kCount},
      {"guests_per_hour", into(change.guests_per_hour), "N", "How many may be new in an hour (default: 1,000)", kCount},
      {"questions_per_guest",
       into(change.questions_per_guest),
       "N",
       "How many questions one guest may be asked (default: 100)",
       {1, 10'000}},
      {"questions_per_day",
       into(change.questions_per_day),
       "N",
       "How many different questions all guests together may see in 24 hours (default, or 0: a quarter of the "
       "bank, and at least 20)",
       {0, kCount.most}}};
}

}  // namespace ogive::tools
