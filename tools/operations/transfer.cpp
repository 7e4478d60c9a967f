#include "ogive/tools/operations/transfer.hpp"

#include "ogive/engine/access/names.hpp"
#include "ogive/tools/operations/base/common_fields.hpp"

namespace ogive::tools {
namespace {

Fields response_fields(data::GivenResponse& response) {
  return {learner_field(response.learner),
          item_field(response.item),
          {"answer", letters_into(response.answer), "LETTERS",
           "The options chosen, or what was typed, with | between the parts"},
          {"correct", into(response.correct), "", "Needed without an answer or a score, or for an item with no key"},
          {"score", into(response.score), "K", "The marks earned, for a question with part marks", {0, 100}},
          {"max_score", into(response.max_score), "K", "The marks that there were to earn", {1, 100}},
          {"time", into(response.time), "TIME",
           "Such as 2026-04-18T09:30:00Z. Without one, a later attempt with the same answer looks like a resend"},
          {"seconds", into(response.seconds), "S", "The time spent on the question"},
          {"group", into(response.group), "NAME", "The learner's group"}};
}

engine::ImportResult store_import(const Context& context, const engine::PreparedImport& prepared) {
  engine::ImportResult result = engine::run_import(context.workspace, prepared);
  result.warnings = advised(std::move(result.warnings), context.adviser);
  return result;
}

}  // namespace

Fields reading_fields(engine::ImportOptions& options) {
  return {{"skip_bad_rows", into(options.skip_bad_rows), "",
           "Take the sound rows and list the others, instead of stopping"},
          {"dates", enum_into<data::DateOrder>(options.dates, {"day-first", "month-first"}), "",
           "How to read a date such as 03/04/2026, where the file leaves it open"},
          {"encoding", into(options.encoding), "NAME",
           "The encoding of text files, such as windows-1251 (default: detected)"}};
}

Words options_of_import(engine::ImportKind kind) {
  Words usual{"dry_run", "skip_bad_rows", "dates", "encoding"};
  switch (kind) {
    case engine::ImportKind::questions:
      return Words{"format", "source"} + usual + Words{"reworded", "keep", "afresh", "separate"};
    case engine::ImportKind::votes:
      return Words{"format", "source"} + usual;
    case engine::ImportKind::responses:
      return Words{"format", "item_prefix"} + usual;
    case engine::ImportKind::parameters:
      return Words{"scale", "anchor"} + usual;
    case engine::ImportKind::blueprint:
      return {"dry_run", "encoding"};
    default:
      return usual;
  }
}

Fields ImportFiles::fields() {
  return Fields{required({"kind", enum_into<engine::ImportKind>(kind, kImportKinds)}),
                {"format", into(options.format), "NAME", "The format, if it is not to be detected from the content"},
                {"source", into(options.source), "NAME",
                 "Where the votes are from, if the file does not say; counts from one source replace each other"},
                {"item_prefix", into(options.item_prefix), "TEXT",
                 "Put this before each id in a log, to keep one quiz's Q1 apart from another's"},
                {"scale",
                 into(options.scale),
                 "D",
                 "Multiply a by this: 1.7 for parameters in the normal metric",
                 {0.01, 100}},
                {"anchor", into(options.anchor), "", "Hold these parameters fixed in later calibrations"},
                {"reworded", enum_into<engine::Rewording>(options.reworded.all, kRewordings), "",
                 "What a reworded question becomes: a new version that keeps its statistics or starts afresh, or a "
                 "separate question"},
                {"keep", into(options.reworded.keep), "ID",
                 "Make the rewording of this question a new version that keeps its statistics"},
                {"afresh", into(options.reworded.afresh), "ID", "Make it a new version whose statistics start afresh"},
                {"separate", into(options.reworded.separate), "ID", "Add it as a separate question"},
                {"dry_run", into(options.dry_run), "",
                 "Show what would be read and how the columns were understood; store nothing"}} +
         reading_fields(options);
}

void ImportFiles::prepare() {
  if (!prepared) {
    prepared = engine::prepare_import(kind, std::move(files), options);
  }
}

engine::ImportResult ImportFiles::run(const Context& context) const { return store_import(context, prepared.value()); }

Fields AddResponses::fields() {
  const Binding records{.kind = Binding::Kind::records,
                        .add_record = [this] { return response_fields(responses.emplace_back()); }};
  return {required({"responses", records, "JSON", "", {1, 10'000}})};
}

engine::ImportResult AddResponses::run(const Context& context) const {
  const engine::Exam exam = context.exam();
  for (const data::GivenResponse& response : responses) {
    static_cast<void>(engine::checked_learner(exam, response.learner));
  }
  try {
    return store_import(context, engine::prepare_given_responses(exam.name(), "responses", responses));
  } catch (const data::Error& error) {
    // The remedies of an import are options for reading a file. That for bad rows is also the message's last line.
    const std::string message = error.what();
    throw error.remedy() == data::Remedy::skip_bad_rows ? data::Error::invalid(message.substr(0, message.rfind('\n')))
                                                        : error.with(data::Remedy::none);
  }
}

engine::Export ExportData::run(const Context& context) const {
  using enum engine::ImportKind;
  const engine::Exam exam = context.exam();
  switch (kind) {
    case questions:
      return engine::export_questions(exam, question_format);
    case votes:
      return engine::export_votes(exam);
    case responses:
      return engine::export_responses(exam);
    case parameters:
      return engine::export_parameters(exam, parameter_format);
    case blueprint:
      return engine::export_blueprint(exam);
    case outcomes:
      return engine::export_outcomes(exam);
    case attributes:
      return engine::export_attributes(exam);
    case readiness:
      break;
  }
  return engine::export_readiness(exam);
}

}  // namespace ogive::tools
