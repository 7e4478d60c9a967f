#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ogive/data/error.hpp"
#include "ogive/data/input/reading_notes.hpp"
#include "ogive/engine/workspace.hpp"

// Files into an exam, as `ogive import` does it. docs/input-formats.md describes the files.

namespace ogive::engine {

enum class ImportKind { questions, votes, responses, parameters, blueprint, outcomes, readiness, attributes };

/// What becomes of a question that is a stored one in other words.
enum class Rewording {
  keep,       // A new version, which keeps the statistics.
  afresh,     // A new version, whose statistics start again.
  separate,   // Another question.
  suggested,  // For each, whichever of these its likeness and its meaning suggest.
};

/// A question that is not named here follows `all`. Without that, one that is plainly the stored question keeps its
/// statistics, and one that only resembles it is separate.
struct RewordingChoices {
  std::optional<Rewording> all{};
  std::vector<std::string> keep{};  // By the stored questions' ids.
  std::vector<std::string> afresh{};
  std::vector<std::string> separate{};
};

/// An option that does not apply to the kind is ignored.
struct ImportOptions {
  std::optional<std::string> exam;       // By default the only one, or "default". Created if need be.
  std::string format;                    // Empty to detect it from the content.
  std::optional<data::DateOrder> dates;  // Needed only where no date in the file settles it.
  bool skip_bad_rows = false;            // Lists bad rows in the result instead of throwing.
  bool dry_run = false;                  // Gives the result and stores nothing.
  std::string source;                    // Questions and votes: where the votes are from, if the file does not say.
  std::string item_prefix;               // Responses: goes before every item id.
  double scale = 1.0;                    // Parameters: multiplies a; 1.7 for the normal metric.
  bool anchor = false;                   // Parameters: later calibrations hold them fixed.
  std::string encoding;                  // Of text files, such as "windows-1251". Empty to detect it.
  RewordingChoices reworded{};           // Questions.
};

struct QuestionPreview;

struct ImportResult {
  std::size_t added = 0;
  std::size_t updated = 0;
  std::size_t unchanged = 0;
  std::vector<data::Problem> skipped;  // The first 10,000 of skipped_count.
  std::size_t skipped_count = 0;
  std::vector<data::Problem> warnings;  // About what was taken all the same.
  std::vector<data::FileLayout> files;
  std::size_t with_votes = 0;                        // Questions: how many came with votes.
  std::optional<std::int64_t> change{};              // Its number among past imports. Empty if nothing was stored.
  std::shared_ptr<const QuestionPreview> preview{};  // For ogive's own code: the type is not installed.
};

/// Imports all the files in one transaction; the path "-" is standard input. Bad input throws data::Error, which names
/// file, line and cause, and nothing is stored.
ImportResult import_files(Workspace& workspace, ImportKind kind, const std::vector<std::string>& paths,
                          const ImportOptions& options = {});

}  // namespace ogive::engine
