#include "ogive/data/results/printed_options.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <tuple>

#include "ogive/data/matching/text_forms.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/unicode.hpp"
#include "ogive/data/text/unmarked.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

/// PHP's strip_tags, fed piece by piece: "<" opens a tag unless a space follows, tags nest, and quotes hide ">".
struct TagStripper {
  int depth = 0;
  char quote = '\0';

  /// `next` is the character after the text.
  std::string strip(std::string_view text, char next = '\0') {
    std::string kept;
    for (std::size_t at = 0; at < text.size(); ++at) {
      const char c = text[at];
      if (c == '<' && quote == '\0' && !scan::is_space(at + 1 < text.size() ? text[at + 1] : next)) {
        ++depth;
      } else if (depth == 0) {
        kept += c;
      } else if (c == '"' || c == '\'') {
        quote = quote == '\0' ? c : quote == c ? '\0' : quote;
      } else if (c == '>' && quote == '\0') {
        --depth;
      }
    }
    return kept;
  }

  // NOLINTNEXTLINE(modernize-use-nullptr): a false alarm on defaulted comparisons.
  friend auto operator<=>(const TagStripper&, const TagStripper&) = default;
};

std::string cased_letters_of(std::string_view text) { return without_spaces(unmarked(text)); }

std::string comparable(std::string_view text, Strictness strictness) {
  if (strictness != Strictness::exact) {
    return strictness == Strictness::folded ? letters_of(text) : cased_letters_of(text);
  }
  // A paragraph's end leaves spaces before a separator.
  std::string form;
  bool after_space = false;
  while (!text.empty()) {
    const std::size_t space = text.starts_with("\u00a0") ? 2 : scan::is_space(text.front()) ? 1 : 0;
    const auto is_separator = [](char c) { return c == ';' || c == ':'; };
    if (space == 0) {
      const bool parts_words = after_space && !form.empty() && !is_separator(form.back()) && !is_separator(text[0]);
      form.append(parts_words ? " " : "") += text.front();
    }
    after_space = space > 0;
    text.remove_prefix(std::max<std::size_t>(space, 1));
  }
  return form;
}

/// Finds the sets of options that, printed in some order, make up a text.
class OptionSearch {
 public:
  /// A summary lists all the options. Any other cell lists some, and its end is trimmed.
  OptionSearch(std::span<const std::string> options, MoodlePrint::Style style, bool needs_all = false)
      : options_(options), style_(style), needs_all_(needs_all) {}

  /// `opening` stands before the first option. Empty as well if there are too many ways to try.
  std::vector<Choice> run(std::string_view text, std::string_view opening, TagStripper stripper = {}) {
    extend(text, opening, stripper, {});
    return tried_.size() > kMostStates ? std::vector<Choice>() : std::vector(found_.begin(), found_.end());
  }

 private:
  static constexpr std::size_t kMostStates = 5'000;

  void extend(std::string_view rest, std::string_view separator, TagStripper stripper, Choice used) {
    if (tried_.size() > kMostStates || (needs_all_ && !found_.empty()) ||
        !tried_.emplace(used.bits(), rest.size(), stripper).second) {
      return;
    }
    for (std::size_t option = 0; option < options_.size(); ++option) {
      if (!used.contains(option)) {
        const std::string piece = std::string(separator) + options_[option];
        follow(rest, piece, ';', stripper, used.with(option));
        if (style_.strips_tags && piece.ends_with('<')) {  // In a paragraph of its own, a line end follows it.
          follow(rest, piece, ' ', stripper, used.with(option));
        }
      }
    }
  }

  void follow(std::string_view rest, const std::string& piece, char next, TagStripper stripper, Choice used) {
    const std::string printed = comparable(style_.strips_tags ? stripper.strip(piece, next) : piece, style_.strictness);
    if (!rest.starts_with(printed)) {
      return;
    }
    rest.remove_prefix(printed.size());
    if (rest.empty() && (needs_all_ ? used.size() == options_.size() : next != ' ')) {
      found_.insert(used);
    }
    extend(rest, "; ", stripper, used);
  }

  std::span<const std::string> options_;
  MoodlePrint::Style style_;
  bool needs_all_;
  std::set<std::tuple<std::uint32_t, std::size_t, TagStripper>> tried_;
  std::set<Choice> found_;
};

/// A summary opens a line, where a list's marker may stand.
std::string comparable_summary(std::string_view summary, Strictness strictness) {
  return comparable("\n" + with_line_ends(summary), strictness);
}

/// What follows the stem in a summary, if its letters start with the stem's.
std::optional<std::string> after_stem(std::string_view summary, std::string_view stem, Strictness strictness) {
  const std::string whole = comparable_summary(summary, strictness);
  const std::string opening = comparable_summary(stem, strictness);
  if (whole.starts_with(opening)) {
    return whole.substr(opening.size());
  }
  // The stem need not agree as strictly as the options. The list then starts at the colon after as many others.
  const std::string letters = letters_of_summary(stem);
  if (strictness == Strictness::folded || !letters_of_summary(summary).starts_with(letters + ':')) {
    return std::nullopt;
  }
  const std::string lines = with_line_ends(summary);
  std::size_t colon = lines.find(':');
  for (auto colons = std::ranges::count(letters, ':'); colons > 0 && colon != std::string::npos; --colons) {
    colon = lines.find(':', colon + 1);
  }
  return colon == std::string::npos ? std::nullopt : std::optional(comparable(lines.substr(colon), strictness));
}

/// The bytes of a first character that HTML 4 has a name for; else 0.
std::size_t entity_size(std::string_view text) {
  const auto [code, size] = first_character(text);
  const bool named = std::string_view("&<>\"'").find(text.front()) != std::string_view::npos ||
                     (code >= 0xa0 && code <= 0xff) || (code >= 0x152 && code <= 0x153) || code == 0x161 ||
                     (code >= 0x391 && code <= 0x3d6) || (code >= 0x2000 && code <= 0x2666);
  return named ? size : 0;
}

/// An ellipsis has a name as well, and comes here as three dots.
std::size_t deletable_size(std::string_view letters) { return letters.starts_with("...") ? 3 : entity_size(letters); }

}  // namespace

MoodlePrint::MoodlePrint(const Item& item) : stem_(moodle_form(item.text)), takes_several_(item.key.size() > 1) {
  holds_tags_ = TagStripper().strip(stem_) != stem_;
  for (const Option& option : item.options) {
    const std::string& printed = options_.emplace_back(moodle_form(option.text));
    holds_tags_ = holds_tags_ || TagStripper().strip(printed) != printed;
  }
}

std::string MoodlePrint::opening() const {
  return letters_of_summary(std::string_view(stem_).substr(0, holds_tags_ ? stem_.find('<') : std::string::npos));
}

std::vector<MoodlePrint::Style> MoodlePrint::styles_of_summary(std::string_view summary) const {
  std::vector<Style> styles;
  for (const Strictness strictness : {Strictness::exact, Strictness::unmarked, Strictness::folded}) {
    for (const Style style : {Style{strictness, false}, Style{strictness, true}}) {
      // A list that was cut cannot prove that all its options are printed exactly.
      if (holds_tags_ ? strictness == Strictness::exact : style.strips_tags) {
        continue;
      }
      TagStripper stripper;
      const std::string stem = style.strips_tags ? stripper.strip(stem_, ' ') : stem_;
      const std::optional<std::string> list = after_stem(summary, stem, strictness);
      if (list && !OptionSearch(options_, style, true).run(*list, ": ", stripper).empty()) {
        styles.push_back(style);
      }
    }
    if (!styles.empty()) {
      break;
    }
  }
  return styles;
}

bool MoodlePrint::is_stem(std::string_view summary) const {
  const std::string letters = letters_of_summary(summary);
  return letters == letters_of_summary(stem_) || letters == letters_of_summary(TagStripper().strip(stem_));
}

bool MoodlePrint::is_summary_but_for_one_option(std::string_view summary) const {
  std::string list = after_stem(summary, stem_, Strictness::folded).value_or("");
  if (!list.starts_with(':')) {
    return false;
  }
  list = ';' + list.substr(1) + ';';
  std::size_t shared = 0;
  for (const std::string& option : options_) {
    const std::string piece = letters_of("; " + option);
    if (const std::size_t at = list.find(piece + ';'); at != std::string::npos) {
      list.erase(at, piece.size());
      ++shared;
    }
  }
  const auto others = static_cast<std::size_t>(std::ranges::count(list, ';') - 1);
  return others <= 1 && 2 * shared > std::max(shared + others, options_.size());
}

bool MoodlePrint::may_be_cut_to(std::string_view summary) const {
  return holds_tags_ && after_stem(summary, stem_, Strictness::folded).value_or("").starts_with(':');
}

bool MoodlePrint::has_other_symbols(std::string_view summary) const {
  return symbols_differ("\n" + stem_, "\n" + with_line_ends(summary));
}

std::vector<Choice> MoodlePrint::readings_in(std::string_view response, Style style) const {
  const std::string cell = comparable("; " + with_line_ends(response), style.strictness);
  std::vector<Choice> found;
  for (std::size_t option = 0; option < options_.size() && !takes_several_; ++option) {
    if (!OptionSearch(std::span(options_).subspan(option, 1), style).run(cell, "; ").empty()) {
      found.push_back(Choice::of(option));
    }
  }
  return found.empty() ? OptionSearch(options_, style).run(cell, "; ") : found;
}

std::vector<Choice> MoodlePrint::readings(std::string_view response, std::span<const Style> styles) const {
  std::set<Choice> found;
  const auto add = [&](Style style) {
    const std::vector<Choice> choices = readings_in(response, style);
    found.insert(choices.begin(), choices.end());
  };
  std::ranges::for_each(styles, add);
  for (const Strictness strictness : {Strictness::unmarked, Strictness::folded}) {
    if (found.empty() && styles.empty()) {
      add({strictness, false});
      add({strictness, true});
    }
  }
  return {found.begin(), found.end()};
}

std::string letters_of_summary(std::string_view summary) { return comparable_summary(summary, Strictness::folded); }

std::string with_line_ends(std::string_view cell) {
  std::string lines;
  while (!cell.empty()) {
    const std::size_t size = cell.starts_with("   ") ? 3 : cell.starts_with("\u00a0") ? 2 : 1;
    lines += size == 3 ? '\n' : size == 2 ? ' ' : cell.front();
    cell.remove_prefix(size);
  }
  return lines;
}

std::string letters_without_entities(std::string_view text) {
  const std::string letters = letters_of(text);
  std::string kept;
  for (std::string_view rest = letters; !rest.empty();) {
    const std::size_t deleted = deletable_size(rest);
    kept += rest.substr(0, deleted > 0 ? 0 : 1);
    rest.remove_prefix(std::max<std::size_t>(deleted, 1));
  }
  return kept;
}

bool is_printed_without_entities(std::string_view printed, std::string_view text) {
  const std::string left = letters_of(printed);
  const std::string letters = letters_of(text);
  std::string_view wanted = left;
  for (std::string_view rest = letters; !rest.empty();) {
    const std::size_t deletable = deletable_size(rest);
    const std::string_view next = rest.substr(0, std::max<std::size_t>(deletable, 1));
    if (wanted.starts_with(next)) {
      wanted.remove_prefix(next.size());
    } else if (deletable == 0) {
      return false;
    }
    rest.remove_prefix(next.size());
  }
  return wanted.empty();
}

std::vector<Choice> options_listed_in(std::string_view cell, const Item& item) {
  for (const auto simplify : {&cased_letters_of, &letters_of, &letters_without_entities}) {
    for (const char separator : {';', ','}) {
      // OptionSearch joins with semicolons.
      const auto listed = [&](std::string_view text) {
        std::string form = simplify(text);
        std::ranges::replace(form, separator, ';');
        return form;
      };
      const auto options =
          vector_of(item.options, [&](const Option& option) { return listed(plain_form(option.text)); });
      const std::string list = ';' + listed(cell);
      const MoodlePrint::Style style{Strictness::exact};
      std::vector<Choice> found = OptionSearch(options, style).run(list, ";");
      if (found.empty() && list.ends_with(';')) {  // Microsoft Forms ends each option with one.
        found = OptionSearch(options, style).run(list.substr(0, list.size() - 1), ";");
      }
      if (!found.empty()) {
        return found;
      }
    }
  }
  return {};
}

}  // namespace ogive::data
