#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ogive/data/banks/notation/vote_text.hpp"

namespace ogive::data {

/// Gathers the votes that are printed around one question.
class ThreadVotes {
 public:
  /// Takes a line of a tally, if it could be one.
  bool add_tally_line(std::string_view text);

  /// A tally if one can be read, else the comments. Empty if there is neither.
  [[nodiscard]] std::optional<PrintedVotes> count() const;
  /// The text of a tally that could not be read.
  [[nodiscard]] std::string unread() const;

  Tally comments;  // Each "Selected Answer: B".

 private:
  [[nodiscard]] std::optional<PrintedVotes> printed() const;

  std::optional<PrintedVotes> recorded_;  // The site's own JSON.
  std::string lines_;
};

}  // namespace ogive::data
