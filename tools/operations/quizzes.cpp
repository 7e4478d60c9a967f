#include "ogive/tools/operations/quizzes.hpp"

#include "ogive/data/error.hpp"

namespace ogive::tools {
namespace {

/// The learner, and whoever has the database file and so could read them anyway.
bool may_read_notes(const data::Token& caller) { return !caller.is_owner() || caller.id.empty(); }

void require_notes_access(const data::Token& caller) {
  if (!may_read_notes(caller)) {
    throw Forbidden("notes are private: this needs the learner's own token");
  }
}

}  // namespace

Fields CountQuiz::fields() {
  Fields limits = design.fields();
  std::erase_if(limits, [](const Field& field) {
    return field.name != "domains" && field.name != "topics" && field.name != "items" && field.name != "kinds";
  });
  return Fields{learner_field(learner)} + limits;
}

Json CountQuiz::to_json(const engine::QuizCounts& counts) {
  Json json = Json::object();
  for (std::size_t source = 0; source < counts.size(); ++source) {
    json[std::string(engine::kPracticeSources[source])] = counts[source];
  }
  return json;
}

engine::QuestionNote ChangeNote::run(const Context& context) const {
  require_notes_access(context.caller);
  if (!change.bookmarked.has_value() && !change.note) {
    throw data::Error::invalid("there is nothing to change: give a bookmark, a note or both");
  }
  return engine::change_note(context.exam(), learner, change);
}

Listing<engine::QuestionNote> ListNotes::run(const Context& context) const {
  require_notes_access(context.caller);
  return listing(context.page, engine::list_notes(context.exam(), learner));
}

Listing<engine::MetQuestion> SearchQuestions::run(const Context& context) const {
  engine::QuestionSearch allowed = search;
  allowed.reads_notes = may_read_notes(context.caller);
  return listing(context.page, engine::search_met_questions(context.exam(), learner, allowed));
}

engine::OpenedQuestion OpenQuestion::run(const Context& context) const {
  return engine::open_met_question(context.exam(), learner, item, may_read_notes(context.caller));
}

}  // namespace ogive::tools
