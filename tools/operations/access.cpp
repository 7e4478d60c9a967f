#include "ogive/tools/operations/access.hpp"

#include "ogive/data/store/access/access.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::tools {
namespace {

template <typename Load>
auto listing_of_rows(Page page, const data::RowPage& found, Load load) {
  const std::size_t end = static_cast<std::size_t>(page.offset) + found.rows.size();
  return Listing<decltype(load(0))>{.results = data::vector_of(found.rows, load),
                                    .total = found.total,
                                    .next_offset = end < found.total ? std::optional(end) : std::nullopt};
}

}  // namespace

Listing<data::Token> ListTokens::run(const Context& context) const {
  data::Database& database = context.workspace.database();
  const data::Transaction snapshot(database, data::Transaction::read);
  return listing_of_rows(context.page, data::page_tokens(database, filter, context.page.limit, context.page.offset),
                         [&](data::RowId row) { return data::load_token(database, row); });
}

Fields IssueLinks::fields() {
  constexpr Range kAtOnce{1, 5'000};
  return Fields{{"learners", into(learners), "NAMES", "Their ids. New ones are added to the exam", kAtOnce},
                {"names", into(names), "NAMES", "Adds a new learner for each, even if another has that name", kAtOnce},
                {"group", into(group), "NAME", "Put them in this group"},
                {"other_exams", into(other_exams), "NAMES", "Let each link reach these exams too", {0, 20}},
                {"same_learners", into(same_learners), "",
                 "A learner who has the same id in one of those exams is the same person"}} +
         each.fields();
}

std::vector<engine::IssuedToken> IssueLinks::run(const Context& context) const {
  if (learners.empty() && names.empty()) {
    throw data::Error::invalid(R"("learners" or "names" is required)");
  }
  const engine::Exam exam = context.exam();
  data::Transaction transaction(exam.database(), data::Transaction::write);
  std::vector<engine::IssuedToken> links;
  links.reserve(learners.size() + names.size());
  for (const std::string& learner : learners) {
    links.push_back(engine::issue_learner_token(exam, learner, each.options, group));
  }
  for (const std::string& name : names) {
    links.push_back(engine::issue_learner_token(exam, engine::add_learner(exam, name, group).name, each.options));
  }
  for (const std::string& name : other_exams) {
    const engine::Exam other = context.workspace.exam(name);
    for (engine::IssuedToken& link : links) {
      link.token = engine::extend_token(other, link.token.id, std::nullopt, same_learners);
    }
  }
  transaction.commit();
  return links;
}

Listing<data::ListedLearner> ListLearners::run(const Context& context) const {
  const engine::Exam exam = context.exam();
  data::Database& database = exam.database();
  const data::Transaction snapshot(database, data::Transaction::read);
  const data::Time now = exam.now();
  return listing_of_rows(
      context.page, data::page_learners(database, exam.row(), filter, now, context.page.limit, context.page.offset),
      [&](data::RowId row) { return data::load_listed_learner(database, row, now); });
}

}  // namespace ogive::tools
