#include "ogive/data/banks/notation/vote_text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "ogive/data/banks/notation/vocabulary.hpp"
#include "ogive/data/banks/notation/written_key.hpp"
#include "ogive/data/input/json_value.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

constexpr std::size_t kMostVoteTokens = 4000;
constexpr std::string_view kTallyLabel = "Community vote";
constexpr std::string_view kVoterLabel = "Selected Answer:";

struct VoteToken {
  enum class Kind {
    answer,
    percent,
    count,
    votes,  // "12 votes": an answer's count or the total, by where it stands.
    total,
  };
  Kind kind = Kind::answer;
  Choice answer;
  double value = 0;
};

/// "82", "82.5", "82,5%" or, where commas do not separate a list, "1,234".
std::optional<double> take_vote_number(std::string_view& text, bool grouped) {
  std::string digits(scan::take_while(text, scan::is_digit));
  while (text.starts_with(',') || text.starts_with('.')) {
    std::string_view rest = text.substr(1);
    const std::string_view part = scan::take_while(rest, scan::is_digit);
    const bool percent = trim(rest.substr(0, 3)).starts_with('%');
    if (part.size() == 3 && grouped && !percent) {
      digits += part;
    } else if (!part.empty() && (percent || text.starts_with('.'))) {
      digits.append(".").append(part);
    } else {
      break;
    }
    text = rest;
  }
  double value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  const bool read = error == std::errc() && end == digits.data() + digits.size();
  return read ? std::optional(std::min(value, kMostVotes + 1.0)) : std::nullopt;
}

std::optional<VoteToken> take_vote_figure(std::string_view& text, bool grouped, bool announced_as_total) {
  using Kind = VoteToken::Kind;
  const std::optional<double> value = take_vote_number(text, grouped);
  scan::take(text, {""});
  const Kind kind =
      scan::take(text, {"%"})                                                                          ? Kind::percent
      : announced_as_total || scan::take(text, {"total", "in total", "votes total", "votes in total"}) ? Kind::total
      : scan::take(text, {"vote(s)", "votes", "voters", "vote", "responses", "response", "answers"})   ? Kind::votes
                                                                                                       : Kind::count;
  if (!value || (kind != Kind::percent && *value != std::floor(*value))) {
    return std::nullopt;
  }
  return VoteToken{.kind = kind, .value = *value};
}

/// Capitals, or small letters that cannot be taken for a word.
std::optional<Choice> voted_letters(std::string_view word) {
  const bool small = std::ranges::is_sorted(word) && (word.size() == 1 || word.back() <= 'h');
  return std::ranges::all_of(word, scan::is_upper) || (small && scan::is_lower(word.front())) ? Choice::parse(word)
                                                                                              : std::nullopt;
}

std::optional<std::vector<VoteToken>> vote_tokens(std::string_view text) {
  const bool grouped = std::ranges::any_of(text, scan::is_letter);
  std::vector<VoteToken> tokens;
  bool total_follows = false;
  bool joined = false;  // "A, C: 12" is one answer.
  while (!text.empty() && tokens.size() < kMostVoteTokens) {
    if (scan::take(text, {"of votes", "of the votes", "of community votes"})) {
      continue;
    }
    if (scan::take(text, {"n=", "n =", "total", "out of ", "of ", "based on "})) {
      total_follows = true;
    } else if (scan::is_digit(text.front())) {
      const std::optional<VoteToken> figure = take_vote_figure(text, grouped, std::exchange(total_follows, false));
      if (!figure) {
        return std::nullopt;
      }
      tokens.push_back(*figure);
      joined = false;
    } else if (scan::is_letter(text.front())) {
      const std::string_view word = scan::take_while(text, scan::is_letter);
      if (scan::is_any(word, {"other", "others"})) {
        tokens.emplace_back();
        joined = false;
      } else if (!scan::is_any(
                     word, {"most", "voted", "vote", "votes", "responses", "community", "distribution", "and", "chose",
                            "picked", "for", "option", "options", "answer", "correct", "incorrect"})) {
        const std::optional<Choice> answer = voted_letters(word);
        const std::optional<Choice> whole =
            answer && joined ? Choice::parse(tokens.back().answer.letters() + answer->letters()) : answer;
        if (!whole) {
          return std::nullopt;
        }
        (std::exchange(joined, true) ? tokens.back() : tokens.emplace_back()).answer = *whole;
      }
    } else if (text.size() > 1 && is_one_of(text.front(), "-.") && scan::is_digit(text[1])) {
      return std::nullopt;  // Negative, or a fraction.
    } else {
      joined = joined && text.front() != '\n';
      text.remove_prefix(1);
    }
  }
  return text.empty() ? std::optional(std::move(tokens)) : std::nullopt;
}

/// Takes the total out of the tokens: one that is named so, or "N votes" before or after answers that it cannot
/// belong to.
std::optional<std::int64_t> take_vote_total(std::vector<VoteToken>& tokens) {
  using Kind = VoteToken::Kind;
  const auto count = [&](Kind kind) { return std::ranges::count(tokens, kind, &VoteToken::kind); };
  auto total = std::ranges::find(tokens, Kind::total, &VoteToken::kind);
  if (total == tokens.end() && !tokens.empty()) {
    const auto counts = count(Kind::count) + count(Kind::votes);
    const bool spare = counts != count(Kind::answer) || (counts == 1 && count(Kind::percent) > 0);
    if (tokens.front().kind == Kind::votes && (spare || tokens.back().kind != Kind::answer)) {
      total = tokens.begin();
    } else if (tokens.back().kind == Kind::votes && count(Kind::votes) == 1 && spare) {
      total = tokens.end() - 1;
    }
  }
  if (total == tokens.end()) {
    return std::nullopt;
  }
  const auto value = static_cast<std::int64_t>(total->value);
  tokens.erase(total);
  return value;
}

std::optional<std::vector<VoteEntry>> vote_entries(std::vector<VoteToken> tokens) {
  using Kind = VoteToken::Kind;
  const bool labelled = std::ranges::count(tokens, Kind::answer, &VoteToken::kind) > 0;
  const bool figures_first = labelled && tokens.front().kind != Kind::answer;  // "82% chose A"
  if (figures_first) {
    std::ranges::reverse(tokens);
  }
  std::vector<VoteEntry> entries;
  for (const VoteToken& token : tokens) {
    if (token.kind == Kind::answer) {
      entries.push_back({.answer = token.answer});
      continue;
    }
    const bool percent = token.kind == Kind::percent;
    if (entries.empty() || (percent ? entries.back().percent.has_value() : entries.back().count.has_value())) {
      // A figure with no label is the next option's in a bare list, and else a bar too narrow for its letters.
      if (labelled ? entries.empty() || !percent : entries.size() == kMostOptions) {
        return std::nullopt;
      }
      entries.push_back({.answer = labelled ? Choice() : Choice::of(entries.size())});
    }
    if (percent) {
      entries.back().percent = token.value;
    } else {
      entries.back().count = static_cast<std::int64_t>(token.value);
    }
  }
  return labelled || entries.size() != 1 ? std::optional(std::move(entries)) : std::nullopt;
}

std::optional<PrintedVotes> parse_vote_words(std::string_view text, std::optional<std::int64_t> total) {
  std::optional<std::vector<VoteToken>> tokens = vote_tokens(text);
  if (!tokens) {
    return std::nullopt;
  }
  const bool past_limit = total > kMostVotes ||
                          std::ranges::any_of(*tokens, [](const VoteToken& token) { return token.value > kMostVotes; });
  const std::optional<std::int64_t> printed_total = take_vote_total(*tokens);
  const std::optional<std::vector<VoteEntry>> entries = vote_entries(std::move(*tokens));
  if (!entries || (entries->empty() && printed_total != 0)) {
    return std::nullopt;
  }
  return past_limit ? PrintedVotes{.past_limit = true} : count_votes(*entries, printed_total ? printed_total : total);
}

/// One element or member of a JSON tally, as a site would print it.
std::string json_vote_words(const JsonValue& entry) {
  if (!entry.is_object()) {
    return fmt::format("{} {}\n", entry.name, entry.is_scalar() ? entry.text : "unreadable");
  }
  const JsonValue& answer = entry.member({"votedanswers", "votedanswer", "answer", "answers", "option", "label"});
  const JsonValue& count = entry.member({"votecount", "votes", "count"});
  const JsonValue& percent = entry.member({"percent", "percentage", "pct"});
  const std::string letters = answer ? answer.joined("") : entry.name;
  // Forums file votes that name no option under "U", or under whatever the voter typed.
  const bool other = letters.empty() || ((letters == "U" || !Choice::parse(letters)) && entry.member({"votedanswers"}));
  return fmt::format("{} {} {}{}\n", other ? "Other" : letters, count || percent ? count.text : "unreadable",
                     percent.text, percent ? "%" : "");
}

/// Where the label of a tally stands with these words after it. It opens with a capital, as no mere mention does.
std::size_t find_tally_label(std::string_view text, std::string_view then) {
  const std::string_view first_word = kTallyLabel.substr(0, kTallyLabel.find(' '));
  std::size_t at = text.find(first_word);
  while (at != scan::kNowhere && !scan::starts(text.substr(at), {std::string(kTallyLabel).append(then)})) {
    at = text.find(first_word, at + 1);
  }
  return at;
}

/// Takes a number of these `figures` off the end, where a bracket opens it and one of `closings` follows it.
std::optional<double> take_closing_figure(std::string_view& text, scan::Words closings, std::string_view figures) {
  std::string_view rest = text;
  const std::size_t open = scan::take_end(rest, closings) ? rest.find_last_not_of(figures) : scan::kNowhere;
  if (open == scan::kNowhere || (rest[open] != '(' && rest[open] != '[')) {
    return std::nullopt;
  }
  std::string_view digits = text.substr(open + 1);
  const std::optional<double> figure = take_vote_number(digits, true);
  if (!figure || !scan::is_any(digits, closings)) {
    return std::nullopt;
  }
  text = trim(text.substr(0, open));
  return figure;
}

}  // namespace

std::optional<PrintedVotes> parse_votes(std::string_view text, std::optional<std::int64_t> total) {
  text = trim(text);
  if (!text.starts_with('[') && !text.starts_with('{')) {
    return parse_vote_words(text, total);
  }
  std::string json(text);
  if (!holds(text, '"')) {  // A list as Python prints it.
    std::ranges::replace(json, '\'', '"');
    boost::replace_all(json, ": True", ": true");
    boost::replace_all(json, ": False", ": false");
  }
  try {
    Problems problems;
    const std::vector<JsonValue> values = parse_json_values(json, {}, problems);
    return values.size() == 1 ? parse_json_votes(values.front(), total) : std::nullopt;
  } catch (const Error&) {
    return parse_vote_words(text, total);
  }
}

std::optional<PrintedVotes> parse_json_votes(const JsonValue& tally, std::optional<std::int64_t> total) {
  if (tally.kind == JsonValue::Kind::string) {
    return trim(tally.text).empty() ? PrintedVotes() : parse_votes(tally.text, total);
  }
  if (tally.children.empty()) {
    return tally.is_scalar() ? std::nullopt : std::optional(PrintedVotes());
  }
  if (tally.member({"votedanswers"})) {
    return parse_vote_words(json_vote_words(tally), total);
  }
  std::string words;
  for (const JsonValue& entry : tally.children) {
    words += json_vote_words(entry);
  }
  return parse_vote_words(words, total);
}

void OptionVotes::add_share(std::size_t option, std::string_view percent) {
  shares += fmt::format("{} ({}%) ", option_label(option), percent);
}

std::optional<double> take_closing_share(std::string_view& text) {
  return take_closing_figure(text, {"%)", " %)"}, "0123456789.,");
}

std::optional<std::int64_t> take_closing_votes(std::string_view& text) {
  return take_closing_figure(text, {" votes)", " vote)", " votes]", " vote]"}, "0123456789");
}

std::size_t find_tally_heading(std::string_view text) { return find_tally_label(text, " distribution"); }

std::size_t find_trace_of_votes(std::string_view text) {
  return std::min({find_tally_heading(text), text.find(kVoterLabel), text.find("\"vote_count\"")});
}

std::optional<FoundVotes> find_printed_votes(std::string_view text) {
  const std::size_t at = find_tally_label(text, "");
  std::string_view rest = at == scan::kNowhere ? "" : text.substr(at + kTallyLabel.size(), 400);
  rest.remove_prefix(rest.substr(0, 20).find(':') + 1);
  rest = rest.substr(0, std::min(rest.find(". "), rest.find("\n\n")));
  std::optional<PrintedVotes> votes = !holds(rest, '%') ? std::nullopt : parse_votes(rest);
  return votes ? std::optional(FoundVotes{std::move(*votes), at}) : std::nullopt;
}

void count_selected_answers(std::string_view text, Tally& tally) {
  for (std::size_t at = text.find(kVoterLabel); at != scan::kNowhere; at = text.find(kVoterLabel, at + 1)) {
    // The comment itself follows, and may well open with "A" or "B is wrong".
    std::string_view rest = without_leading_symbols(text.substr(at + kVoterLabel.size(), 64));
    std::string_view word = rest.substr(0, rest.find_first_of(" \n"));
    if (const Choice answer = take_key_letters(word.ends_with(',') ? rest : word); !answer.empty()) {
      tally.add(answer, 1);
    }
  }
}

std::optional<std::int64_t> parse_vote_total(std::string_view text) {
  const std::optional<double> total = take_vote_number(text, true);
  return total && text.empty() ? std::optional(static_cast<std::int64_t>(*total)) : std::nullopt;
}

std::string print_votes(const Tally& tally) {
  const auto entries = vector_of(tally.counts, [](const VoteCount& count) {
    return fmt::format("{}: {}", count.answer.empty() ? "Other" : join(count.answer.labels(), "+"), count.votes);
  });
  return join(entries, ", ");
}

}  // namespace ogive::data
