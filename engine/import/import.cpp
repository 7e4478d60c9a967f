#include "ogive/engine/import/import.hpp"

namespace ogive::engine {

ImportResult run_import(Workspace& workspace, const std::optional<std::string>& exam, const PreparedImport& prepared,
                        ImportMode mode) {
  ImportResult result{.reading = prepared.reading};
  result.reading.problems.throw_if_faulty();
  data::Transaction transaction(workspace.database(), data::Transaction::write);
  prepared.store(workspace.ensure_exam(exam), mode, result);
  result.reading.problems.throw_if_faulty();
  if (mode == ImportMode::store) {
    transaction.commit();
  }
  return result;
}

}  // namespace ogive::engine
