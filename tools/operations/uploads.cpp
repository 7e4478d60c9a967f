#include "ogive/tools/operations/uploads.hpp"

#include "ogive/tools/operations/changes.hpp"

namespace ogive::tools {
namespace {

Field import_field(std::string& import) {
  return required({"import", into(import), "IMPORT", "Its number in the list of imports"});
}

}  // namespace

Listing<data::PastImport> ListImports::run(const Context& context) {
  const engine::Exam exam = context.exam();
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  Listing<data::PastImport> listed{
      .results = data::load_imports(exam.database(), exam.row(), context.page.limit, context.page.offset),
      .total = data::count_imports(exam.database(), exam.row())};
  const std::size_t end = static_cast<std::size_t>(context.page.offset) + listed.results.size();
  listed.next_offset = end < listed.total ? std::optional(end) : std::nullopt;
  return listed;
}

Fields ShowImport::fields() { return {import_field(import)}; }

engine::ImportWithNotes ShowImport::run(const Context& context) const {
  return engine::show_import(context.exam(), change_number(import));
}

Fields TakeBackImport::fields() {
  return {import_field(import),
          {"dry_run", into(dry_run), "", "Say what would go and what would stay; change nothing"}};
}

Json TakeBackImport::to_json(const engine::ImportTakenBack& taken) {
  Json json = past_import_json(taken.import);
  json.update({{"changed", taken.changed}, {"notes", taken.notes}});
  return json;
}

engine::ImportTakenBack TakeBackImport::run(const Context& context) const {
  return engine::take_back_import(context.exam(), change_number(import), dry_run);
}

Listing<data::VoteSource> ListVoteSources::run(const Context& context) {
  const engine::Exam exam = context.exam();
  return listing(context.page, data::load_vote_sources(exam.database(), exam.row()));
}

Fields TakeBackVotes::fields() {
  return {required({"source", into(source), "SOURCE", "Its name, which is empty for votes that came without one"})};
}

Json TakeBackVotes::to_json(const engine::VotesTakenBack& taken) {
  Json json = vote_source_json(taken.source);
  json.update({{"change", taken.change}, {"notes", taken.notes}});
  return json;
}

}  // namespace ogive::tools
