#include "ogive/data/banks/parts/gaps.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/input/problems.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

/// The gap in brackets that opens the text; its size is 0 if there is none. Markdown may have escaped some of it.
Gap bracketed_gap(std::string_view text) {
  constexpr std::size_t kLongestName = 600;
  const char closing = text[0] == '[' ? ']' : '}';
  const std::size_t opening = text.size() > 1 && text[1] == text[0] ? 2 : 1;
  const std::size_t end = text.substr(0, kLongestName).find_first_of("[]{}\n", opening);
  if (end == scan::kNowhere || end == opening || text[end] != closing) {
    return {};
  }
  const std::string_view after = text.substr(end + 1);
  const std::size_t size = opening == 1                 ? end + 1
                           : after.starts_with(closing) ? end + 2
                           : after.starts_with("\\]")   ? end + 3
                                                        : 0;
  std::string name(text.substr(opening, end - opening));
  std::erase(name, '\\');
  return {.size = size, .name = std::move(name)};
}

bool is_numbered_gap(const Gap& gap, std::string_view stem) {
  return gap.number() > 0 && stem.substr(gap.at).starts_with("[[");
}

bool is_unnamed_gap(const Gap& gap) {
  std::string_view name = gap.name;
  return name.empty() ||
         (scan::take(name, {"blank", "gap"}) && name.find_first_not_of("_-0123456789") == scan::kNowhere);
}

/// Returns false, and changes nothing, if the stem has none of the names.
bool place_named_gaps(Text& stem, std::vector<Gap> gaps, const std::vector<std::string>& names,
                      std::vector<DraftPart>& parts) {
  std::erase_if(gaps, [&](const Gap& gap) { return gap.name.empty() || std::ranges::count(names, gap.name) == 0; });
  if (gaps.empty()) {
    return false;
  }
  for (const std::string& name : names) {
    const auto count = std::ranges::count(gaps, name, &Gap::name);
    if (count == 0) {
      throw BadParts::flawed(fmt::format("has answers for {}, but no such gap in its text.", in_quotes(name)));
    }
    if (count > 1 || std::ranges::count(names, name) > 1) {
      throw BadParts::unfit(fmt::format("has the gap {} more than once.", in_quotes(name)));
    }
  }
  parts = vector_of(gaps, [&](const Gap& gap) {
    return parts[static_cast<std::size_t>(std::ranges::find(names, gap.name) - names.begin())];
  });
  number_gaps(stem, gaps);
  return true;
}

}  // namespace

std::size_t Gap::number() const {
  return name.size() < 4 && !name.starts_with('0') && std::ranges::all_of(name, scan::is_digit)
             ? leading_number<std::size_t>(name, 0)
             : 0;
}

std::string gap_mark(std::size_t number) { return fmt::format("[[{}]]", number); }

std::vector<Gap> find_possible_gaps(std::string_view stem) {
  std::vector<Gap> gaps;
  for (std::size_t at = 0; (at = stem.find_first_of("[{_\\", at)) != scan::kNowhere;) {
    std::string_view rest = stem.substr(at);
    const std::string_view run = take_any(rest, "_\\");
    Gap gap =
        run.empty() ? bracketed_gap(rest) : Gap{.size = std::ranges::count(run, '_') < 3 ? 0 : run.rfind('_') + 1};
    gap.at = at;
    at += std::max({gap.size, run.size(), std::size_t{1}});
    if (gap.size > 0) {
      gaps.push_back(std::move(gap));
    }
  }
  return gaps;
}

std::vector<Gap> find_gaps(std::string_view stem) {
  std::vector<Gap> gaps = find_possible_gaps(stem);
  std::erase_if(gaps, [&](const Gap& gap) { return !is_numbered_gap(gap, stem); });
  return gaps;
}

std::size_t count_gaps(std::string_view stem) {
  const std::size_t numbered = find_gaps(stem).size();
  return numbered > 0 ? numbered
                      : static_cast<std::size_t>(std::ranges::count_if(find_possible_gaps(stem), is_unnamed_gap));
}

void replace_gaps(Text& stem, const std::vector<Gap>& gaps, const std::function<std::string(const Gap&)>& text_for) {
  std::string replaced;
  std::size_t copied = 0;
  for (const Gap& gap : gaps) {
    replaced.append(stem.source, copied, gap.at - copied) += text_for(gap);
    copied = gap.at + gap.size;
    // The gap's last bracket was escaped, since it would have made a link.
    if (stem.format == TextFormat::markdown && stem.source.compare(copied - 2, 3, "\\](") == 0) {
      replaced += "&#40;";
      ++copied;
    }
  }
  stem.source.replace(0, copied, replaced);
}

void number_gaps(Text& stem, const std::vector<Gap>& gaps) {
  std::size_t number = 0;
  replace_gaps(stem, gaps, [&](const Gap& /*gap*/) { return gap_mark(++number); });
}

void place_gaps(Text& stem, std::vector<DraftPart>& parts) {
  std::vector<Gap> gaps = find_possible_gaps(stem.source);
  if (place_named_gaps(stem, gaps, vector_of(parts, &DraftPart::gap_name), parts)) {
    return;
  }
  if (const std::vector<Gap> numbered = find_gaps(stem.source); !numbered.empty()) {
    return replace_gaps(stem, numbered, [](const Gap& gap) { return gap_mark(gap.number()); });
  }
  if (std::ranges::none_of(parts, &Text::empty, &DraftPart::prompt)) {
    return;
  }
  if (std::ranges::count_if(gaps, is_unnamed_gap) == std::ssize(parts)) {
    std::erase_if(gaps, std::not_fn(is_unnamed_gap));
    return number_gaps(stem, gaps);
  }
  std::vector<std::string> numbers;
  while (numbers.size() < parts.size() && parts.size() > 1) {
    numbers.push_back(std::to_string(numbers.size() + 1));
  }
  place_named_gaps(stem, std::move(gaps), numbers, parts);
}

void show_gap_as_blank(Text& stem) {
  const std::vector<Gap> gaps = find_gaps(stem.source);
  if (gaps.size() > 1) {
    throw BadParts::flawed(fmt::format("has {} gaps in its text, but answers for only one.", gaps.size()));
  }
  if (gaps.empty()) {
    return;
  }
  const std::string_view before = std::string_view(stem.source).substr(0, gaps[0].at);
  const std::string_view after = std::string_view(stem.source).substr(gaps[0].at + gaps[0].size);
  std::string_view question = trim(before);
  if (!question.empty() && scan::is_any(trim(after), {"", "."}) &&
      (before.ends_with('\n') || scan::take_end(question, {"?", ".", ":", "!", "？", "。"}))) {
    stem.source = std::string(trim(before));
    return;
  }
  const bool would_be_rule =
      stem.format == TextFormat::markdown && (before.empty() || before.ends_with('\n')) && after.starts_with('\n');
  replace_gaps(stem, gaps, [&](const Gap& /*gap*/) { return would_be_rule ? "\\_____" : "_____"; });
}

}  // namespace ogive::data
