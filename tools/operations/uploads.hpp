#pragma once

#include <string>

#include "ogive/engine/import/past_imports.hpp"
#include "ogive/tools/json/import.hpp"
#include "ogive/tools/operations/base/operation.hpp"

// Past imports and the sources of votes.

namespace ogive::tools {

struct ListImports {
  static constexpr auto kSummary = "List past imports, newest first";
  static constexpr auto to_json = past_import_json;

  static Listing<data::PastImport> run(const Context& context);
};

struct ShowImport {
  static constexpr auto kSummary = "Show a past import with all its warnings and skipped rows";
  static constexpr auto to_json = import_with_notes_json;
  std::string import;

  [[nodiscard]] Fields fields();
  [[nodiscard]] engine::ImportWithNotes run(const Context& context) const;
};

struct TakeBackImport {
  static constexpr auto kSummary = "Take an import back";
  std::string import;
  bool dry_run = false;

  [[nodiscard]] Fields fields();
  static Json to_json(const engine::ImportTakenBack& taken);
  engine::ImportTakenBack run(const Context& context) const;
};

struct ListVoteSources {
  static constexpr auto kSummary = "List where the exam's votes are from";
  static constexpr auto to_json = vote_source_json;

  static Listing<data::VoteSource> run(const Context& context);
};

struct TakeBackVotes {
  static constexpr auto kSummary = "Take back all votes from one source";
  std::string source;

  [[nodiscard]] Fields fields();
  static Json to_json(const engine::VotesTakenBack& taken);
  engine::VotesTakenBack run(const Context& context) const { return engine::take_back_votes(context.exam(), source); }
};

}  // namespace ogive::tools
