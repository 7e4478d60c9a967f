#include "ogive/data/banks/parts/written_answers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "ogive/data/banks/parts/gaps.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/records/typed_answer.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/header.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

/// In the order of WrittenKind.
constexpr std::array<std::string_view, 6> kWrittenKinds{
    "number numeric numerical num integer decimal numericentry numericresponse numericinput numberinput numericanswer "
    "numericalanswer nat zahl numerisch numerique numerica",
    "text shortanswer short shorttext textentry textinput typeanswer typein identification kurzantwort reponsecourte "
    "respuestacorta",
    "blanks blank fill fillin fillblank fillblanks fillinblank fillinblanks fillintheblank fillintheblanks "
    "filltheblank filltheblanks fillinthegap fillinthegaps fillgap gapfill fib fitb fibplus cloze multipleblanks "
    "fillinmultipleblanks severalblanks dropdowns multipledropdowns luckentext 填空 填空题",
    "ordering order ord reorder sequence sequencing sort sorting reihenfolge ordenar 排序题",
    "matching match mat matchpairs matchingpairs pairs pairing matchthefollowing zuordnung appariement emparejamiento "
    "匹配题",
    "statements yesnostatements truefalsestatements multipletruefalse multitruefalse mtf kprim kprime"};

struct WrittenNumber {
  double value = 0.0;
  std::string text;  // With a decimal point.
};

std::optional<double> number_with_point(std::string_view text) {
  double value = 0.0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() && std::isfinite(value) ? std::optional(value)
                                                                                          : std::nullopt;
}

WrittenNumber read_written_number(std::string_view text, char decimal_mark) {
  text = trim(text);
  if (const std::optional<double> value = number_with_point(text)) {
    return {*value, std::string(text)};
  }
  const std::vector<double> meant = numbers_meant(text);
  if (meant.empty() || !std::isfinite(meant.back())) {
    throw BadParts::flawed(fmt::format("has {} where a number without a unit must stand.", in_quotes(text)));
  }
  if (meant.size() > 1 && holds(text, ',') && decimal_mark != ',') {
    throw BadParts::flawed(fmt::format("has the number {}, which may be {} or {}. Write the one that is meant.",
                                       in_quotes(text), meant[0], meant[1]));
  }
  const double value = holds(text, ',') ? meant.back() : meant.front();
  return {value, fmt::to_string(value)};
}

/// Without the last digits, in which arithmetic on numbers of this size goes astray.
double without_noise(double value, double size) {
  const int digits = size > 0 ? 14 - static_cast<int>(std::floor(std::log10(size))) : 0;
  return number_with_point(fmt::format("{:.{}f}", value, std::max(digits, 0))).value_or(value);
}

std::optional<PartsDraft> ordering_by_names(const std::vector<Text>& entries, const std::vector<std::string>& key,
                                            std::vector<std::string> names) {
  std::vector<Text> order;
  std::vector<bool> used(entries.size());
  names.resize(entries.size());
  for (const std::string& name : key) {
    const auto at = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (name.empty() || at == names.size()) {
      return std::nullopt;
    }
    names[at].clear();
    used[at] = true;
    order.push_back(entries[at]);
  }
  std::vector<Text> others;
  for (std::size_t at = 0; at < entries.size(); ++at) {
    if (!used[at]) {
      others.push_back(entries[at]);
    }
  }
  return draft_of_ordering(order, others);
}

}  // namespace

std::optional<WrittenKind> written_kind(std::string_view name) {
  const std::string keyword = keyword_of(name);
  std::string_view word = keyword;
  scan::take_end(word, {"question"});
  const auto found =
      std::ranges::find_if(kWrittenKinds, [&](std::string_view spellings) { return is_among(word, spellings); });
  return found == kWrittenKinds.end() ? std::nullopt
                                      : std::optional(static_cast<WrittenKind>(found - kWrittenKinds.begin()));
}

DraftAnswer number_answer(std::string_view text, char decimal_mark) {
  text = trim(text);
  for (const std::string_view sign : {"±", "+/-", "+-"}) {
    if (const std::size_t at = text.find(sign); at != scan::kNowhere) {
      std::string_view margin = trim(text.substr(at + sign.size()));
      const bool is_share = scan::take_end(margin, {"%"});
      WrittenNumber centre = read_written_number(text.substr(0, at), decimal_mark);
      const double size = read_written_number(margin, decimal_mark).value;
      const double share = std::abs(centre.value) / 100 * size;
      return {.text = {std::move(centre.text)},
              .tolerance = is_share && std::isfinite(share) ? without_noise(share, share) : size};
    }
  }
  const bool bracketed = text.starts_with('[') && text.ends_with(']');
  const std::string_view range = bracketed ? text.substr(1, text.size() - 2) : text;
  for (const std::string_view sign : {"..", " to ", bracketed ? ";" : "..", bracketed ? "," : ".."}) {
    if (const std::size_t at = range.find(sign); at != scan::kNowhere && !holds(range, "...")) {
      return number_between(read_written_number(range.substr(0, at), decimal_mark).value,
                            read_written_number(range.substr(at + sign.size()), decimal_mark).value);
    }
  }
  return {.text = {read_written_number(text, decimal_mark).text}};
}

DraftAnswer number_answer(std::string_view text, std::string_view tolerance, char decimal_mark) {
  tolerance = trim(tolerance);
  scan::take(tolerance, {"±", "+/-", "+-"});
  return number_answer(tolerance.empty() ? std::string(text) : fmt::format("{} ± {}", text, tolerance), decimal_mark);
}

DraftAnswer number_between(double low, double high) {
  if (low > high) {
    throw BadParts::flawed(fmt::format("has a range from {} down to {}, which holds no number.", low, high));
  }
  const double size = std::max(std::abs(low), std::abs(high));
  return {.text = {fmt::to_string(without_noise(low / 2 + high / 2, size))},
          .tolerance = without_noise(high / 2 - low / 2, size)};
}

DraftAnswer contained_answer(std::string_view text) {
  return {.text = {"*" + boost::replace_all_copy(std::string(text), "*", "\\*") + "*"}, .wildcard = true};
}

PartsDraft draft_of_filling(const Text& stem, const std::vector<std::string>& answers) {
  const bool one_each = count_gaps(stem.source) > 1;
  PartsDraft draft;
  for (const std::string& answer : answers) {
    DraftPart& part = one_each || draft.parts.empty() ? draft.parts.emplace_back() : draft.parts.back();
    part.answers.push_back({.text = {answer}});
  }
  if (one_each && !answers.empty() && count_gaps(stem.source) != answers.size()) {
    throw BadParts::unfit(
        fmt::format("has {} gaps, but {}.", count_gaps(stem.source), count_of(answers.size(), "answer")));
  }
  return draft;
}

std::vector<std::string> split_sequence(std::string_view text) {
  std::string listed(trim(text));
  for (const char* const sign : {"|", ";", "\n", "->", "→", ">", ",", "-", " "}) {
    if (holds(listed, sign)) {
      boost::replace_all(listed, sign, "\n");
      return split(listed, '\n');
    }
  }
  return std::ranges::all_of(listed, is_alphanumeric) ? vector_of(listed, [](char c) { return std::string(1, c); })
                                                      : std::vector{listed};
}

std::optional<PartsDraft> ordering_by_key(const std::vector<Text>& entries, const std::vector<std::string>& key,
                                          const std::vector<std::string>& labels) {
  if (key.size() < 2 || key.size() > entries.size()) {
    return std::nullopt;
  }
  check_part_count(key.size());
  std::vector<std::vector<std::string>> namings{labels, vector_of(entries, &Text::source), {}, {}, {}, {}};
  for (std::size_t at = 0; at < std::min(entries.size(), kMostOptions); ++at) {
    namings[2].push_back(option_label(at));
    namings[3].push_back(fold(option_label(at)));
    if (key.size() == entries.size()) {  // Only then does the key show whether it counts from 0 or 1.
      namings[4].push_back(std::to_string(at));
      namings[5].push_back(std::to_string(at + 1));
    }
  }
  for (const std::vector<std::string>& names : namings) {
    if (std::optional<PartsDraft> draft = ordering_by_names(entries, key, names)) {
      return draft;
    }
  }
  return std::nullopt;
}

MatchingPair split_pair(const Text& text) {
  const std::string_view both = text.source;
  for (const std::string_view sign : {"-->", "->", "→", "=>", " = ", "=", "\t"}) {
    const std::size_t at = both.find(sign);
    if (at != scan::kNowhere && both.find(sign, at + 1) != scan::kNowhere) {
      break;
    }
    if (at != scan::kNowhere) {
      return {{std::string(trim(both.substr(0, at))), text.format},
              {std::string(trim(both.substr(at + sign.size()))), text.format}};
    }
  }
  throw BadParts::unfit(fmt::format("has {} where a pair such as \"France -> Paris\" must stand.", in_quotes(both)));
}

}  // namespace ogive::data
