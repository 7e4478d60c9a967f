#include "ogive/engine/import/import.hpp"

#include <algorithm>

#include "ogive/data/input/encoding.hpp"
#include "ogive/data/input/folder.hpp"
#include "ogive/data/store/database.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/import/import_record.hpp"
#include "ogive/engine/import/kinds.hpp"

namespace ogive::engine {
namespace {

StoreStep prepare_kind(ImportKind kind, InputFiles files, data::Reading& reading, const ImportOptions& options) {
  switch (kind) {
    case ImportKind::questions:
      return prepare_questions(std::move(files), reading, options);
    case ImportKind::votes:
      return prepare_votes(std::move(files), reading, options);
    case ImportKind::responses:
      return prepare_responses(std::move(files), reading, options);
    case ImportKind::parameters:
      return prepare_parameters(std::move(files), reading, options);
    case ImportKind::blueprint:
      return prepare_blueprint(std::move(files), reading);
    case ImportKind::outcomes:
      return prepare_outcomes(std::move(files), reading);
    case ImportKind::readiness:
      return prepare_readiness(std::move(files), reading);
    case ImportKind::attributes:
      return prepare_attributes(std::move(files), reading);
  }
  throw data::Error::invalid("there is no such kind of import");
}

}  // namespace

InputFiles read_input_files(const std::vector<std::string>& paths, ImportKind kind) {
  const bool takes_folders = kind == ImportKind::questions || kind == ImportKind::votes;
  return data::vector_of(paths, [&](const std::string& path) {
    return takes_folders ? data::read_file_or_folder(path) : data::read_input_file(path);
  });
}

data::Reading start_reading(const ImportOptions& options) {
  return {.format = options.format,
          .date_order = options.dates,
          .encoding = options.encoding,
          .problems = data::Problems(options.skip_bad_rows)};
}

PreparedImport prepare_import(ImportKind kind, InputFiles files, const ImportOptions& options) {
  if (files.empty()) {
    throw data::Error::invalid("give a file to import");
  }
  PreparedImport prepared{.exam = options.exam,
                          .mode = options.dry_run ? ImportMode::dry_run : ImportMode::store,
                          .reading = start_reading(options),
                          .kind = kind};
  for (data::InputFile& file : files) {
    data::decode_file(file, prepared.reading);
  }
  const std::vector<data::Problem> guesses = prepared.reading.problems.warnings();
  try {
    prepared.store = prepare_kind(kind, std::move(files), prepared.reading, options);
  } catch (const data::Error& error) {
    // A wrong guess at the encoding may be why the file made no sense.
    const std::string message = error.what();
    const auto guess =
        std::ranges::find_if(guesses, [&](const data::Problem& one) { return message.starts_with(one.place.file); });
    if (guess == guesses.end()) {
      throw;
    }
    throw data::Error(error.kind(), message + "\n" + data::describe(guess->place) + ": " + guess->reason)
        .with(error.remedy() == data::Remedy::none ? guess->remedy : error.remedy());
  }
  return prepared;
}

ImportResult run_import(Workspace& workspace, const PreparedImport& prepared) {
  ImportProgress progress{.mode = prepared.mode, .reading = prepared.reading};
  const data::Problems& problems = progress.reading.problems;
  problems.throw_if_faulty();
  data::Transaction transaction(workspace.database(), data::Transaction::write);
  const Exam exam = workspace.ensure_exam(prepared.exam);
  std::optional<ImportRecord> record;
  if (prepared.kind && prepared.mode == ImportMode::store) {
    record.emplace(exam, *prepared.kind);
  }
  prepared.store(exam, progress);
  problems.throw_if_faulty();
  progress.skipped = problems.skipped();
  progress.skipped_count = problems.skipped_count();
  progress.warnings = problems.warnings();
  progress.files = std::move(progress.reading.layouts);
  if (record) {
    progress.change = record->finish(progress);
  }
  if (prepared.mode == ImportMode::store) {
    transaction.commit();
  }
  return progress;
}

ImportResult import_files(Workspace& workspace, ImportKind kind, const std::vector<std::string>& paths,
                          const ImportOptions& options) {
  return run_import(workspace, prepare_import(kind, read_input_files(paths, kind), options));
}

}  // namespace ogive::engine
