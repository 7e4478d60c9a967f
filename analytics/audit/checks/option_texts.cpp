#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "ogive/analytics/audit/checks/checks.hpp"
#include "ogive/analytics/audit/checks/words.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::analytics::audit {
namespace {

/// Whether the question may be about upper and lower case, as any question about code may.
bool may_ask_about_case(std::string_view stem) {
  return std::ranges::any_of(std::array{"`", "capitali", "upper", "lower"},
                             [&](const char* sign) { return stem.find(sign) != std::string_view::npos; });
}

std::optional<Finding> find_identical_options(const data::Item& item) {
  const bool case_counts = may_ask_about_case(item.text.source);
  const auto forms = data::vector_of(
      item.options, [&](const data::Option& option) { return comparable_option(option.text.source, case_counts); });
  Finding finding{.flag = AuditFlag::identical_options, .advice = "Rewrite or remove one of them."};
  bool splits_key = false;
  for (std::size_t later = 1; later < forms.size(); ++later) {
    const auto earlier = static_cast<std::size_t>(std::ranges::find(forms, forms[later]) - forms.begin());
    if (earlier < later && !forms[later].empty()) {
      finding.message += fmt::format("{}Options {} and {} say the same.", finding.options.empty() ? "" : " ",
                                     data::option_label(earlier), data::option_label(later));
      finding.options = finding.options.with(earlier).with(later);
      splits_key = splits_key || item.key.contains(earlier) != item.key.contains(later);
    }
  }
  finding.severity = splits_key ? Severity::high : Severity::medium;
  finding.message += splits_key ? " Only one of them is marked right." : "";
  return finding.options.empty() ? std::nullopt : std::optional(finding);
}

bool ends_sentence(std::string_view text) {
  return !text.empty() && std::string_view(".?!)\"`").find(text.back()) != std::string_view::npos;
}

enum class Ending { finished, doubtful, cut };

Ending ending_of(std::string_view text) {
  constexpr std::array<std::string_view, 14> kLeadIns{"the",  "an",    "and",   "or",      "but",   "its",  "their",
                                                      "your", "whose", "which", "because", "using", "than", "via"};
  // These can also end a whole sentence.
  constexpr std::array<std::string_view, 8> kPossibleLeadIns{"a", "to", "of", "with", "for", "by", "from", "into"};
  const auto spaces = std::ranges::count(text, ' ');
  if (spaces < 3 || text.find_first_of("`\n") != std::string_view::npos) {
    return Ending::finished;
  }
  const std::string_view last = text.substr(text.rfind(' ') + 1);
  if (std::ranges::count(kLeadIns, last) > 0 || last.ends_with(",") || last.ends_with("...") || last.ends_with("…") ||
      (spaces >= 6 && std::ranges::count(text, '(') > std::ranges::count(text, ')'))) {
    return Ending::cut;
  }
  return spaces >= 6 && std::ranges::count(kPossibleLeadIns, last) > 0 ? Ending::doubtful : Ending::finished;
}

bool stops_short(std::string_view text) { return ending_of(text) != Ending::finished; }

std::string_view last_words(std::string_view text) {
  const std::size_t space = text.size() > 30 ? text.find(' ', text.size() - 30) : std::string_view::npos;
  return text.substr(space != std::string_view::npos ? space + 1 : text.rfind(' ') + 1);
}

std::optional<Finding> find_cut_off_options(const data::Item& item) {
  const auto texts = data::vector_of(item.options, [](const data::Option& option) { return option.text.source; });
  const auto cut = static_cast<std::size_t>(std::ranges::count_if(texts, stops_short));
  const auto longest = std::ranges::max_element(texts, {}, &std::string::size);
  // Short options that all end alike are completing the stem.
  if (cut == 0 || (cut == texts.size() && longest->size() < 60)) {
    return std::nullopt;
  }
  // Whatever cut one option at some width cut every other that reached it, even where that happens to read well.
  std::size_t width = 0;
  for (const std::string& option : texts) {
    width = std::max(width, ending_of(option) == Ending::cut ? option.size() : 0);
  }
  Finding finding{.flag = AuditFlag::cut_off_option,
                  .severity = width > 0 ? Severity::medium : Severity::low,
                  .advice = "Compare the options with their source, complete them and import the question again."};
  for (std::size_t option = 0; option < texts.size(); ++option) {
    const std::string& text = texts[option];
    const bool same_width = width >= 60 && text.size() >= width && text.size() <= width + 10 && !ends_sentence(text);
    if (stops_short(text) || same_width) {
      finding.message += fmt::format("{}Option {} ends with \"… {}\"{}.", finding.options.empty() ? "" : " ",
                                     data::option_label(option), last_words(text),
                                     stops_short(text) ? "" : ", at the length where another is cut off");
      finding.options = finding.options.with(option);
    }
  }
  finding.rank = (finding.options.bits() & item.key.bits()) != 0 ? 1.0 : 0.0;
  return finding;
}

}  // namespace

std::vector<Finding> check_option_texts(std::span<const data::Item> items) {
  std::vector<Finding> findings;
  for (std::size_t item = 0; item < items.size(); ++item) {
    for (const auto check : {find_identical_options, find_cut_off_options}) {
      if (std::optional<Finding> finding = items[item].is_retired() ? std::nullopt : check(items[item])) {
        finding->index = item;
        findings.push_back(std::move(*finding));
      }
    }
  }
  return findings;
}

}  // namespace ogive::analytics::audit
