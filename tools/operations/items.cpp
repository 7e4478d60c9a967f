#include "ogive/tools/operations/items.hpp"

#include <array>
#include <utility>

#include "ogive/analytics/audit/checks/flag.hpp"
#include "ogive/data/store/item_rows.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/audit/given_answers.hpp"
#include "ogive/engine/whole_questions.hpp"
#include "ogive/tools/json/item_parts.hpp"

namespace ogive::tools {

Fields item_filter_fields(engine::ItemFilter& filter) {
  const auto one_of = [](std::optional<std::string>& member, const Words& words) {
    return word_into(member, words, [](const std::string& word) { return word; });
  };
  const Words flags =
      Words{engine::kAnyFlag} + data::vector_of(analytics::kAuditFlags, &analytics::AuditFlagWords::name);
  return {{"search", into(filter.search), "WORDS", "Only questions that hold all these words; put a phrase in quotes"},
          {"domain", into(filter.domain), "NAME", "Only questions in this domain; empty for those that have none"},
          {"topic", into(filter.topic), "NAME", "Only questions with this topic"},
          {"status", one_of(filter.status, {"active", "held", "retired"}), "", "Only questions with this status"},
          {"flag", one_of(filter.flag, flags), "", "Only questions that are on the fix list for this reason"},
          {"difficulty", one_of(filter.difficulty, {"easy", "medium", "hard", engine::kUnknownDifficulty}), "",
           "Only questions of this difficulty"}};
}

Fields ListItems::fields() {
  return item_filter_fields(filter) +
         Fields{{"stems", into(stems), "", "Leave a case study out of its questions' texts"},
                {"brief", into(brief), "", "Leave out the texts of case studies, and only describe pictures"}};
}

Listing<engine::ItemOverview> ListItems::run(const Context& context) const {
  const engine::Exam exam = context.exam();
  const auto offset = static_cast<std::size_t>(context.page.offset);
  const engine::FoundItems found =
      engine::find_items(exam, filter, offset, static_cast<std::size_t>(context.page.limit));
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  Listing<engine::ItemOverview> listed{.results = engine::list_items(exam, found.rows), .total = found.total};
  if (offset + found.rows.size() < found.total) {
    listed.next_offset = offset + found.rows.size();
  }
  for (engine::ItemOverview& overview : listed.results) {
    if (brief) {
      engine::abridge(overview);
      continue;
    }
    if (!stems) {
      engine::join_passage(overview);
    }
    if (with_pictures) {
      engine::add_pictures(exam, overview);
    }
  }
  return listed;
}

Json GetItem::to_json(const Reply& reply) {
  Json json = item_json(reply);
  json["given_answers"] = given_answers_json(reply.item, reply.given);
  return json;
}

GetItem::Reply GetItem::run(const Context& context) const {
  const engine::Exam exam = context.exam();
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const data::RowId row = data::require_item_row(exam.database(), exam.row(), item);
  Reply reply{engine::list_items(exam, std::array{row}).front(), engine::given_answers(exam, row)};
  engine::add_pictures(exam, reply);
  return reply;
}

}  // namespace ogive::tools
