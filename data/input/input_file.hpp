#pragma once

#include <string>
#include <string_view>

namespace ogive::data {

/// What every reader reads.
struct InputFile {
  std::string name;  // As messages show it.
  std::string bytes;
};

/// Reads a file, or standard input for "-", and unpacks gzip. Throws Error if it is unreadable or past a limit.
[[nodiscard]] InputFile read_input_file(const std::string& path);

/// The same for bytes that are already in memory, such as an upload.
[[nodiscard]] InputFile make_input_file(std::string name, std::string bytes);

/// The file as valid UTF-8 without a byte order mark, from UTF-8, UTF-16, UTF-32 or Windows-1252. Line ends stay as
/// they are. Throws Error::invalid if it is not text. Move the file in to spare a copy.
[[nodiscard]] std::string decode_text(InputFile file);

[[nodiscard]] inline bool is_zip(const InputFile& file) { return file.bytes.starts_with("PK\x03\x04"); }

/// "bank" for "exports/bank.csv.gz".
[[nodiscard]] std::string stem_of(std::string_view file_name);

}  // namespace ogive::data
