#pragma once

#include "ogive/data/input/problems.hpp"
#include "ogive/data/input/zip_archive.hpp"
#include "ogive/data/markup/model/document.hpp"

namespace ogive::data {

[[nodiscard]] bool is_word_file(const ZipArchive& archive);

/// The body of a .docx file as Word shows it with all changes accepted. A picture's address is its path in the archive.
/// Warns of notes and comments, which are left out. Throws Error::invalid if the file is broken or past a limit.
[[nodiscard]] Document read_word(ZipArchive& archive, Problems& problems);

}  // namespace ogive::data
