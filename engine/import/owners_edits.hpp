#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/input/read_question.hpp"
#include "ogive/data/records/option_moves.hpp"
#include "ogive/data/store/changes/versions.hpp"

// A file that is older than the owner's edits must not take them back. The versions of a question tell which is older.

namespace ogive::engine {

struct RespectedEdits {
  data::Item given;  // The file's question, with the owner's edits in place of what they replaced.
  std::optional<data::OptionMoves> moves;  // From the file's options to the owner's, where those stay.
  bool has_earlier_meaning = false;        // The file's votes are then about another question.
  std::vector<std::string> warnings;
};

/// `revised` is what the stored question, the last of `versions`, would become with `given` as it is.
[[nodiscard]] RespectedEdits respect_edits(std::span<const data::ItemVersion> versions, const data::Item& given,
                                           const data::Item& revised);

/// Matches those questions that are not matched yet to the ones that had just their words before the owner edited them.
void match_earlier_wordings(data::Database& database, const data::Bank& bank,
                            std::span<const data::ReadQuestion> questions, bool ids_are_firm,
                            std::vector<std::optional<data::ItemIndex>>& matches);

}  // namespace ogive::engine
