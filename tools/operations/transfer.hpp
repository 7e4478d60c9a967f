#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ogive/data/results/given_responses.hpp"
#include "ogive/data/store/database.hpp"
#include "ogive/data/store/maintenance.hpp"
#include "ogive/engine/import/export.hpp"
#include "ogive/engine/import/import_record.hpp"
#include "ogive/engine/import/prepared_import.hpp"
#include "ogive/tools/json/import.hpp"
#include "ogive/tools/operations/base/operation.hpp"

// Data into and out of the database.

namespace ogive::tools {

using engine::kImportKinds;

/// How to read a file, whether or not it is to be stored: skip_bad_rows, dates and encoding.
[[nodiscard]] Fields reading_fields(engine::ImportOptions& options);

/// The names of the fields of ImportFiles that bear on this kind.
[[nodiscard]] Words options_of_import(engine::ImportKind kind);

/// The front end brings the files, and names the exam in the options.
struct ImportFiles {
  static constexpr auto kSummary = "Import a file";
  static constexpr auto to_json = import_json;
  engine::ImportKind kind = engine::ImportKind::questions;
  engine::ImportOptions options;
  engine::InputFiles files;
  std::optional<engine::PreparedImport> prepared;

  [[nodiscard]] Fields fields();
  void prepare();
  engine::ImportResult run(const Context& context) const;
};

struct AddResponses {
  static constexpr auto kSummary = "Store responses that a site collected itself";
  static constexpr auto to_json = import_json;
  std::vector<data::GivenResponse> responses;

  [[nodiscard]] Fields fields();
  engine::ImportResult run(const Context& context) const;
};

struct ExportData {
  static constexpr auto kSummary = "Write an exam's data as a file that can be imported again";
  engine::ImportKind kind = engine::ImportKind::questions;
  engine::QuestionFormat question_format = engine::QuestionFormat::csv;
  engine::ParameterFormat parameter_format = engine::ParameterFormat::csv;

  static Json to_json(const engine::Export& file) { return {{"content", file.bytes}, {"count", file.count}}; }
  engine::Export run(const Context& context) const;
};

struct BackUp {
  static constexpr auto kSummary = "Copy the database to a new file, also while it is being served";
  struct Reply {
    std::string path;
    std::uintmax_t bytes = 0;
  };
  std::string path;

  Fields fields() { return {required({"path", into(path), "FILE"})}; }
  static Json to_json(const Reply& reply) { return {{"path", reply.path}, {"bytes", reply.bytes}}; }
  Reply run(const Context& context) const { return {path, data::write_backup(context.workspace.database(), path)}; }
};

struct Compact {
  static constexpr auto kSummary = "Rewrite the database file without the bytes of anything deleted";

  static Json to_json(const std::string& path) { return {{"path", path}}; }
  static std::string run(const Context& context) {
    data::compact(context.workspace.database());
    return context.workspace.database().path();
  }
};

}  // namespace ogive::tools
