#include "ogive/engine/import/import.hpp"

#include <algorithm>

#include "ogive/data/input/encoding.hpp"
#include "ogive/data/input/folder.hpp"
#include "ogive/data/vectors.hpp"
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
  std::size_t bytes = 0;
  for (data::InputFile& file : files) {
    data::decode_file(file, prepared.reading);
    bytes += file.bytes.size();
  }
  constexpr std::size_t kSmallBytes = 24'000;
  prepared.is_large = bytes > kSmallBytes || std::ranges::any_of(files, &data::InputFile::is_folder);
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

ImportResult import_files(Workspace& workspace, ImportKind kind, const std::vector<std::string>& paths,
                          const ImportOptions& options) {
  return run_import(workspace, prepare_import(kind, read_input_files(paths, kind), options));
}

}  // namespace ogive::engine
