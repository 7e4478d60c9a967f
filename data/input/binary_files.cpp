#include "ogive/data/input/binary_files.hpp"

#include <algorithm>

#include "ogive/data/text/scan.hpp"

namespace ogive::data {

std::optional<BinaryAdvice> advice_on_binary(std::string_view bytes) {
  const auto opens_with = [bytes](scan::Words signatures) {
    return std::ranges::any_of(signatures, [bytes](std::string_view start) { return bytes.starts_with(start); });
  };
  if (opens_with({"%PDF-"})) {
    return BinaryAdvice{
        "this is a PDF, which is not read. Import the file that it was made from, or its text, as "
        "\"pdftotext -layout\" writes it."};
  }
  if (opens_with({"\x89PNG", "\xFF\xD8\xFF", "GIF87a", "GIF89a"}) ||
      (opens_with({"RIFF"}) && bytes.size() > 12 && bytes.substr(8, 4) == "WEBP")) {
    return BinaryAdvice{
        "this is a picture, not a text file, and text in pictures is not read. Import the file that it shows."};
  }
  if (opens_with({"\xD0\xCF\x11\xE0"})) {
    return BinaryAdvice{
        "this is an .xls or .doc file, or another old or password-protected Office file. Save a workbook as .xlsx "
        "or CSV, and a document as .docx."};
  }
  if (opens_with({"SQLite format 3"})) {
    return BinaryAdvice{"this is an SQLite database. Export its table to a file.", Remedy::open_as_database};
  }
  if (opens_with({"7z\xBC\xAF", "Rar!\x1A", "\xFD\x37zXZ", "\x28\xB5\x2F\xFD"})) {
    return BinaryAdvice{"this is an archive of a kind that is not read; only zip and gzip are. Unpack it first."};
  }
  return std::nullopt;
}

}  // namespace ogive::data
