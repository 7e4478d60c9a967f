#include "ogive/data/banks/formats/cloze.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "ogive/data/banks/formats/moodle_text.hpp"
#include "ogive/data/banks/parts/gaps.hpp"
#include "ogive/data/banks/parts/written_answers.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/text_writer.hpp"
#include "ogive/data/records/marking.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/header.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kClozeNumbers = "numerical nm";
constexpr std::string_view kClozeTexts = "shortanswer sa mw";
constexpr std::string_view kClozeCasedTexts = "shortanswerc sac mwc";
constexpr std::string_view kClozePicks = "multichoice mc multichoicev mcv multichoiceh mch";
constexpr std::string_view kClozeShuffledPicks = "multichoices mcs multichoicevs mcvs multichoicehs mchs";

struct ClozeOpening {
  std::size_t at = 0;
  std::size_t end = 0;
  double worth = 1.0;
  std::string type;
};

/// The next "{2:SHORTANSWER:".
std::optional<ClozeOpening> find_cloze_opening(std::string_view markup, std::size_t from) {
  for (std::size_t at = markup.find('{', from); at != scan::kNowhere; at = markup.find('{', at + 1)) {
    std::string_view rest = markup.substr(at + 1);
    const std::string_view worth = scan::take_while(rest, scan::is_digit);
    const bool opens = take_bytes(rest, 1) == ":";
    const std::string type =
        opens ? scan::squeeze(scan::take_while(rest, [](char c) { return scan::is_upper(c) || c == '_'; })) : "";
    const auto is_type = [&](std::string_view names) { return is_among(type, names); };
    if (rest.starts_with(':') &&
        (is_type(kClozeNumbers) || is_type(kClozeTexts) || is_type(kClozeCasedTexts) || is_type(kClozePicks) ||
         is_type(kClozeShuffledPicks) || is_type("mr mrh mrs mrhs") || type.starts_with("multiresponse"))) {
      return ClozeOpening{at, markup.size() - rest.size() + 1, static_cast<double>(leading_number(worth, 1)), type};
    }
  }
  return std::nullopt;
}

/// Takes the text up to one of the marks, unless that is escaped or belongs to an entity.
std::string_view take_cloze_text(std::string_view& text, std::string_view marks) {
  std::size_t at = text.find_first_of(marks);
  while (at != scan::kNowhere &&
         (text.substr(0, at).ends_with('\\') ||
          (text[at] == '#' && (text.substr(0, at).ends_with('&') || text.substr(0, at).ends_with("&amp;"))))) {
    at = text.find_first_of(marks, at + 1);
  }
  return take_bytes(text, at);
}

/// Without its escapes, and with one level of entities undone, as Moodle does.
std::string unescape_cloze(std::string_view text) {
  constexpr std::size_t kLongestEntity = 12;
  std::string plain;
  while (!text.empty()) {
    const std::size_t end = text[0] == '&' ? text.substr(0, kLongestEntity).find_first_of(";&< ", 1) : scan::kNowhere;
    if (end != scan::kNowhere && text[end] == ';') {
      Problems ignored;
      const std::string between =
          TextWriter(ignored, {}).from_html(fmt::format("x{}x", take_bytes(text, end + 1))).source;
      plain += between.substr(1, between.size() - 2);
    } else {
      text.remove_prefix(text.size() > 1 && text[0] == '\\' && is_one_of(text[1], "}#~/\"") ? 1 : 0);
      plain += take_bytes(text, 1);
    }
  }
  return std::string(trim(plain));
}

/// Takes "=" or "%50%".
double take_cloze_weight(std::string_view& text) {
  const std::size_t end = text.starts_with('%') ? text.substr(0, 20).find('%', 1) : scan::kNowhere;
  const std::optional<double> percent = end == scan::kNowhere ? std::nullopt : parse_number(text.substr(1, end - 1));
  text.remove_prefix(percent ? end + 1 : 0);
  return percent ? *percent : scan::take(text, {"="}) ? 100 : 0;
}

/// Takes a gap's answers and its closing brace.
DraftPart take_cloze_part(std::string_view& text, const ClozeOpening& opening,
                          const std::function<Text(const std::string&)>& convert) {
  if (opening.type.starts_with("mr") || opening.type.starts_with("multiresponse")) {
    throw BadParts::unfit("has a gap in which several choices must be ticked.");
  }
  const bool is_pick = is_among(opening.type, kClozePicks) || is_among(opening.type, kClozeShuffledPicks);
  DraftPart part{.kind = is_pick                                 ? PartKind::pick
                         : is_among(opening.type, kClozeNumbers) ? PartKind::number
                                                                 : PartKind::text,
                 .match_case = is_among(opening.type, kClozeCasedTexts),
                 .worth = opening.worth};
  for (std::string_view mark = "~"; mark != "}"; mark = take_bytes(text, 1)) {
    take_any(text, " \t\r\n");
    const double weight = take_cloze_weight(text);
    const std::string written = unescape_cloze(take_cloze_text(text, "~#}"));
    const std::string feedback = scan::take(text, {"#"}) ? unescape_cloze(take_cloze_text(text, "~}")) : "";
    if (text.empty()) {
      throw BadParts::flawed("opens a gap with { but never closes it with }.");
    }
    if (!written.empty()) {
      part.answers.push_back(is_pick ? DraftAnswer{convert(written), weight}
                                     : moodle_answer(part.kind, written, weight));
      part.answers.back().feedback = feedback.empty() ? Text() : convert(feedback);
    }
  }
  return part;
}

std::string escape_cloze(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool is_mark = is_one_of(c, "&<>~#{}\\") || (escaped.empty() && is_one_of(c, "=%"));
    escaped += is_mark ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

/// The HTML of a text that stands within a line.
std::string inline_html(const Text& text) {
  const std::string html = moodle_html(text);
  std::string_view inner = html;
  return std::string(scan::take(inner, {"<p>"}) && scan::take_end(inner, {"</p>"}) && !holds(inner, "<p") ? inner
                                                                                                          : html);
}

std::string cloze_gap(const Item& item, const Part& part, int worth) {
  const auto weight = [&](int score) {
    return score == max_score(part) ? "=" : score == 0 ? "" : fmt::format("%{:.0f}%", 100.0 * score / max_score(part));
  };
  std::vector<std::string> answers;
  if (part.kind != PartKind::pick) {
    for (const Accepted& accepted : best_first(part)) {
      answers.push_back(weight(accepted.score) + escape_cloze(moodle_answer_text(part, accepted)) +
                        (part.kind == PartKind::number ? fmt::format(":{}", accepted.tolerance) : ""));
    }
    return fmt::format("{{{}:{}:{}}}", worth,
                       part.kind == PartKind::number ? "NUMERICAL"
                       : part.match_case             ? "SHORTANSWER_C"
                                                     : "SHORTANSWER",
                       join(answers, "~"));
  }
  for (const Text& choice : part.choices) {
    const auto accepted = std::ranges::find(part.accepted, option_label(answers.size()), &Accepted::answer);
    answers.push_back(weight(accepted == part.accepted.end() ? 0 : accepted->score) +
                      escape_cloze(inline_html(choice)));
  }
  // A drop-down list shows only plain words. The order of an ordering's or a matching's choices tells the key.
  const bool is_listed = !std::ranges::all_of(part.choices, is_plain_line);
  const bool shuffles =
      item.kind != QuestionKind::blanks || (!item.keeps_order && (part.prompt.empty() || part.choices.size() > 2));
  return fmt::format("{{{}:MULTICHOICE{}:{}}}", worth, is_listed ? (shuffles ? "_VS" : "_V") : (shuffles ? "_S" : ""),
                     join(answers, "~"));
}

}  // namespace

DraftAnswer moodle_answer(PartKind kind, std::string_view text, double weight) {
  text = trim(text);
  const std::size_t colon = std::min(text.find(':'), text.size());
  DraftAnswer answer = kind == PartKind::number && text != "*"
                           ? number_answer(text.substr(0, colon), text.substr(std::min(colon + 1, text.size())), ',')
                           : DraftAnswer{.text = {std::string(text)}};
  const std::string bare = boost::replace_all_copy(answer.text.source, "\\*", "");
  answer.wildcard = holds(bare, '*');
  if (!answer.wildcard) {
    boost::replace_all(answer.text.source, "\\*", "*");
  }
  answer.weight = weight;
  return answer;
}

std::string moodle_answer_text(const Part& part, const Accepted& accepted) {
  return part.kind == PartKind::text && !accepted.wildcard ? boost::replace_all_copy(accepted.answer, "*", "\\*")
                                                           : accepted.answer;
}

bool has_cloze_gaps(std::string_view markup) { return find_cloze_opening(markup, 0).has_value(); }

PartsDraft read_cloze(std::string_view markup, const std::function<Text(const std::string&)>& convert, Item& item) {
  PartsDraft draft;
  std::string stem;
  while (const std::optional<ClozeOpening> opening = find_cloze_opening(markup, 0)) {
    check_part_count(draft.parts.size() + 1);
    stem.append(markup.substr(0, opening->at)) += gap_mark(draft.parts.size() + 1);
    markup.remove_prefix(opening->end);
    draft.parts.push_back(take_cloze_part(markup, *opening, convert));
    item.keeps_order = item.keeps_order || is_among(opening->type, kClozePicks);
  }
  item.text = convert(stem.append(markup));
  return draft;
}

std::string write_cloze(const Item& item) {
  int unit = 0;
  for (const Part& part : item.parts) {
    unit = std::gcd(unit, max_score(part));
  }
  const auto gap_of = [&](std::size_t place) {
    return cloze_gap(item, item.parts.at(place), max_score(item.parts[place]) / unit);
  };
  Text html{moodle_html(item.text)};
  std::vector<bool> placed(item.parts.size());
  if (item.kind == QuestionKind::blanks) {
    replace_gaps(html, find_gaps(html.source), [&](const Gap& gap) {
      const std::size_t place = gap.number() - 1;
      if (place >= placed.size() || placed[place] || !item.parts[place].prompt.empty()) {
        return gap_mark(gap.number());
      }
      placed[place] = true;
      return gap_of(place);
    });
  }
  for (std::size_t place = 0; place < placed.size(); ++place) {
    const Text& prompt = item.parts[place].prompt;
    if (!placed[place]) {
      html.source += fmt::format("<div>{} {}</div>",
                                 prompt.empty() ? fmt::format("({})", place + 1) : inline_html(prompt), gap_of(place));
    }
  }
  return html.source;
}

}  // namespace ogive::data
