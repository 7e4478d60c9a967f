#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ogive/data/markup/model/line_builder.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {

/// A table that is written as "name=value name=value".
class Spellings {
 public:
  /// The first of several names for a value is the one that a reversed table gives.
  explicit Spellings(std::string_view table, bool reversed = false);
  [[nodiscard]] std::optional<std::string> operator[](std::string_view name) const;

 private:
  StringMap<std::string> values_;
};

/// Such as \frac{1}{2}.
[[nodiscard]] std::string tex_command(std::string_view name, scan::Words arguments);

/// The text in lowered or raised Unicode characters, if each of its characters has one.
[[nodiscard]] std::optional<std::string> script_characters(std::string_view text, Script script);

/// "_{...}" or "^{...}".
[[nodiscard]] std::string script_tex(std::string_view tex, Script script);

/// Whether TeX has an upright function of this name, such as \sin.
[[nodiscard]] bool is_tex_function(std::string_view name);

/// Ordinary text as TeX that shows it.
[[nodiscard]] std::string text_to_tex(std::string_view text);

/// TeX on one line of Unicode: \frac{1}{2} as 1/2, and x^{2} as x². A command that it does not know stays as typed.
[[nodiscard]] std::string readable_tex(std::string_view tex);

/// Whether text between doubtful delimiters is a formula, as in \(x + 1\), and not words, as in \(choose two\).
[[nodiscard]] bool looks_like_tex(std::string_view text);

/// Whether a byte next to a dollar sign makes it look like a price or a variable, as in US$5 or $HOME/$USER.
[[nodiscard]] bool binds_dollar(char neighbour);

}  // namespace ogive::data
