#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/markup/model/document.hpp"
#include "ogive/data/markup/word/numbering.hpp"
#include "ogive/data/markup/word/styles.hpp"

namespace ogive::data::word {

/// Gathers a paragraph's runs, which Word splits anywhere, and makes lines of them.
class Paragraph {
 public:
  /// `over` is a link, a formula or a medium that covers all of the text.
  void add(std::string_view text, const Look& look, std::optional<Span> over = {});
  void break_line() { lines_.emplace_back(); }
  /// Breaks the line unless it is empty.
  void end_line() { lines_.resize(lines_.size() + (lines_.back().empty() ? 0 : 1)); }

  /// Appends its lines, which take after `model`. Hidden text follows its line as a folded one. `gap` says whether
  /// something blank stands above, and is left saying so for the next paragraph.
  void write(Line model, const ListLabel& label, bool& gap, Document& document) const;

 private:
  struct Run {
    std::string text;
    Look look;
    std::optional<Span> over;
  };

  static void append(const Run& run, Line& line);

  std::vector<std::vector<Run>> lines_{1};
};

}  // namespace ogive::data::word
