#include "ogive/engine/import/import_record.hpp"

#include <fmt/core.h>

#include "ogive/data/store/imports/imported_rows.hpp"
#include "ogive/data/store/imports/imports.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::engine {

ImportRecord::ImportRecord(const Exam& exam, ImportKind kind)
    : exam_(exam),
      kind_(kind),
      calibration_before_(exam.active_calibration()),
      change_(exam.database(), exam.row(), data::kImportChange, "", exam.now()) {}

std::optional<data::RowId> ImportRecord::finish(const ImportResult& result) {
  if (result.added + result.updated == 0 && !data::has_imported_learners(exam_.database(), change_.row())) {
    change_.drop();
    return std::nullopt;
  }
  const std::vector<std::string> files = data::vector_of(result.files, &data::FileLayout::file);
  change_.set_summary(fmt::format("Imported {} from {}", name_of(kind_),
                                  files.size() == 1 ? files.front() : data::count_of(files.size(), "file")));
  data::save_import(exam_.database(), exam_.row(),
                    {.change = change_.row(),
                     .kind = std::string(name_of(kind_)),
                     .files = files,
                     .added = result.added,
                     .updated = result.updated,
                     .unchanged = result.unchanged,
                     .skipped = result.skipped_count,
                     .warnings = result.warnings.size(),
                     .calibration_before = calibration_before_},
                    {.warnings = result.warnings, .skipped = result.skipped});
  return change_.row();
}

}  // namespace ogive::engine
