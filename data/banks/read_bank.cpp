#include "ogive/data/banks/read_bank.hpp"

#include <algorithm>
#include <functional>

#include "ogive/data/banks/bank_format.hpp"
#include "ogive/data/banks/formats/formats.hpp"
#include "ogive/data/input/encoding.hpp"
#include "ogive/data/input/folder.hpp"

namespace ogive::data {
namespace {

/// Pictures, styles, programs and the like, which are passed over without a word.
bool cannot_hold_questions(std::string_view path) {
  return has_extension(
      path, {".png", ".jpg",  ".jpeg",  ".gif", ".svg", ".webp", ".ico",  ".bmp",  ".mp3", ".mp4",    ".wav",
             ".css", ".woff", ".woff2", ".ttf", ".py",  ".sh",   ".lock", ".toml", ".db",  ".db-wal", ".db-shm"});
}

void read_folder(Folder& folder, QuestionList& list) {
  for (const std::string& path : folder.paths()) {
    if (cannot_hold_questions(path)) {
      continue;
    }
    InputFile file = folder.read(path);
    decode_file(file, list.reading);
    const auto linked = [&](const std::string& link) { return folder.read_linked(path, link); };
    list.forgives_flaws = true;
    const std::size_t known = list.accounted();
    const Place place{file.name};
    if (!read_bank_file(file, linked, list) && (is_question_table(file) || has_extension(path, {".xlsx"}))) {
      std::ranges::move(read_question_table(std::move(file), list.reading).questions,
                        std::back_inserter(list.questions));
    }
    if (list.accounted() == known) {
      list.problems.skip(place, "no question was found in this file.");
    }
  }
  list.file = folder.name();
  if (list.questions.empty()) {
    list.note_failure(0, "no file in it holds questions in a format that ogive reads.");
  }
}

/// An archive that is neither a document nor a package is a folder that was zipped.
bool is_zipped_folder(const InputFile& file) {
  if (!is_zip(file)) {
    return false;
  }
  const ZipArchive archive(file);
  const auto has_any = [&](scan::Words endings) {
    return std::ranges::any_of(archive.paths(), [&](const std::string& path) { return has_extension(path, endings); });
  };
  return !archive.contains("[Content_Types].xml") && !archive.contains("mimetype") &&
         !has_any({"workbook.xml", "imsmanifest.xml"}) &&
         (!looks_like_package(file) || has_any({".md", ".docx", ".yaml", ".yml"}));
}

}  // namespace

std::optional<std::vector<ReadQuestion>> read_bank(const InputFile& file, Reading& reading) {
  QuestionList list(file.name, reading);
  if (file.is_folder || (reading.format != "qti" && is_zipped_folder(file))) {
    Folder folder(file);
    read_folder(folder, list);
  } else if (!read_bank_file(file, std::bind_front(read_beside, std::cref(file)), list)) {
    return std::nullopt;
  }
  list.finish();
  return std::move(list.questions);
}

QuestionFile read_question_table(InputFile file, Reading& reading) {
  return read_question_rows(std::move(file), reading, describe_bank_formats());
}

std::vector<WrittenTally> read_vote_table(InputFile file, Reading& reading) {
  return read_vote_rows(std::move(file), reading, describe_bank_formats());
}

}  // namespace ogive::data
