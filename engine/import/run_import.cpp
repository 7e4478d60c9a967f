#include <optional>
#include <stdexcept>

#include "ogive/data/store/slices/draft.hpp"
#include "ogive/data/store/slices/scratch.hpp"
#include "ogive/engine/import/import_record.hpp"
#include "ogive/engine/import/prepared_import.hpp"

namespace ogive::engine {
namespace {

/// Within the caller's transaction, or within its `draft`.
ImportResult run_store_step(Workspace& workspace, const PreparedImport& prepared, data::Draft* draft) {
  const Exam exam = workspace.ensure_exam(prepared.exam);
  std::optional<ImportRecord> record;
  std::optional<data::Change> unlisted;  // A draft knows its responses by their change.
  if (prepared.kind) {
    record.emplace(exam, *prepared.kind);
  } else if (draft != nullptr) {
    unlisted.emplace(exam.database(), exam.row(), "responses", "", exam.now());
  }
  if (draft != nullptr) {
    draft->begin(exam.row());
  }
  ImportProgress progress{.mode = prepared.mode, .reading = prepared.reading};
  const data::Problems& problems = progress.reading.problems;
  prepared.store(exam, progress);
  problems.throw_if_faulty();
  progress.skipped = problems.skipped();
  progress.skipped_count = problems.skipped_count();
  progress.warnings = problems.warnings();
  progress.files = std::move(progress.reading.layouts);
  data::reveal_draft(exam.database());
  if (record && prepared.mode == ImportMode::store) {
    progress.change = record->finish(progress);
  } else if (unlisted) {
    unlisted->drop();
  }
  return progress;
}

ImportResult import_at_once(Workspace& workspace, const PreparedImport& prepared) {
  data::Transaction transaction(workspace.database(), data::Transaction::write);
  ImportResult result = run_store_step(workspace, prepared, nullptr);
  if (prepared.mode == ImportMode::store) {
    transaction.commit();
  }
  return result;
}

ImportResult rehearse_on_copy(Workspace& workspace, const PreparedImport& prepared) {
  Workspace copy(data::scratch_path_for(workspace.database()), {.create = true});
  copy.clock = workspace.clock;
  return import_at_once(data::copy_to_scratch(workspace.database(), copy.database()) ? copy : workspace, prepared);
}

/// Empty if the bank changed meanwhile.
std::optional<ImportResult> import_in_slices(Workspace& workspace, const PreparedImport& prepared) try {
  data::Draft draft(workspace.database());
  ImportResult result = run_store_step(workspace, prepared, &draft);
  draft.commit();
  return result;
} catch (const data::Draft::Overtaken&) {
  return std::nullopt;
} catch (const std::out_of_range&) {  // A read met a question that is newer than the import's bank.
  return std::nullopt;
}

/// It also loads the bank, which then need not be done under the lock.
bool meets_large_bank(Workspace& workspace, const std::optional<std::string>& name) {
  constexpr std::size_t kSmallBank = 300;
  const bool exists = name ? data::find_exam(workspace.database(), *name).has_value() : !workspace.exam_names().empty();
  if (!exists) {
    return false;
  }
  const Exam exam = workspace.exam(name);
  const data::Transaction snapshot(workspace.database(), data::Transaction::read);
  return exam.bank()->size() > kSmallBank;
}

}  // namespace

ImportResult run_import(Workspace& workspace, const PreparedImport& prepared) {
  prepared.reading.problems.throw_if_faulty();
  if (!data::can_give_way(workspace.database())) {
    return import_at_once(workspace, prepared);
  }
  if (prepared.mode != ImportMode::store) {
    return rehearse_on_copy(workspace, prepared);
  }
  const ImportKind kind = prepared.kind.value_or(ImportKind::responses);
  // Even a few questions are compared with the whole bank.
  const bool is_long =
      (meets_large_bank(workspace, prepared.exam) && kind == ImportKind::questions) || prepared.is_large;
  constexpr int kTries = 3;
  for (int tried = 0; is_long && (kind == ImportKind::questions || kind == ImportKind::responses) && tried < kTries;
       ++tried) {
    if (std::optional<ImportResult> result = import_in_slices(workspace, prepared)) {
      return std::move(*result);
    }
  }
  return import_at_once(workspace, prepared);
}

}  // namespace ogive::engine
