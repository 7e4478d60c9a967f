#include <algorithm>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include "ogive/data/banks/formats/cloze.hpp"
#include "ogive/data/banks/formats/descriptions.hpp"
#include "ogive/data/banks/formats/formats.hpp"
#include "ogive/data/banks/parts/gaps.hpp"
#include "ogive/data/markup/model/line_builder.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/text_writer.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kGiftEscapable = "\\:#={}~n";

bool is_gift_escape(std::string_view text, std::size_t at) {
  return text[at] == '\\' && at + 1 < text.size() && is_one_of(text[at + 1], kGiftEscapable);
}

std::size_t find_unescaped(std::string_view text, std::string_view mark, std::size_t from = 0) {
  for (std::size_t at = from; at < text.size(); at += is_gift_escape(text, at) ? 2 : 1) {
    if (text[at] == mark.front() && text.substr(at).starts_with(mark)) {
      return at;
    }
  }
  return scan::kNowhere;
}

/// Takes the text up to a mark, and the mark; all of it if there is none.
std::string_view take_until(std::string_view& text, std::string_view mark) {
  const std::string_view taken = take_bytes(text, find_unescaped(text, mark));
  take_bytes(text, mark.size());
  return taken;
}

std::string unescape_gift(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool escaped = is_gift_escape(text, at);
    at += escaped ? 1 : 0;
    plain += escaped && text[at] == 'n' ? '\n' : text[at];
  }
  return plain;
}

/// Takes "[html]" or its like.
std::string_view take_gift_format(std::string_view& text, std::string_view otherwise) {
  text = trim(text);
  for (const std::string_view tag : {"[html]", "[markdown]", "[plain]", "[moodle]"}) {
    if (scan::take(text, {tag})) {
      return tag.substr(1, tag.size() - 2);
    }
  }
  return otherwise;
}

/// The answers, each from its "=" or "~" on. Where they stand one to a line, an "=" inside a line is taken as text:
/// authors often leave it unescaped.
std::vector<std::string_view> split_gift_answers(std::string_view body) {
  struct Mark {
    std::size_t at;
    char sign;
    bool opens_line;
  };
  std::vector<Mark> marks;
  bool opens_line = true;
  for (std::size_t at = 0; at < body.size(); at += is_gift_escape(body, at) ? 2 : 1) {
    if (body[at] == '=' || body[at] == '~') {
      marks.push_back({at, body[at], opens_line});
    }
    opens_line = body[at] == '\n' || (opens_line && scan::is_space(body[at]));
  }
  const auto any = [&](char sign, bool opening) {
    return std::ranges::any_of(marks,
                               [=](const Mark& mark) { return mark.sign == sign && mark.opens_line == opening; });
  };
  if (any('~', true) && !any('~', false) && (any('=', true) || holds(body, "~%"))) {
    std::erase_if(marks, [](const Mark& mark) { return !mark.opens_line; });
  }
  std::vector<std::string_view> answers;
  if (!marks.empty() && marks.front().at > 0) {  // Moodle takes text before the first mark as a wrong answer.
    answers.push_back(body.substr(0, marks.front().at));
  }
  for (std::size_t index = 0; index < marks.size() && answers.size() <= kMostOptions; ++index) {
    const std::size_t end = index + 1 < marks.size() ? marks[index + 1].at : body.size();
    if (body.substr(marks[index].at, end - marks[index].at) != "~" || end == body.size() || body[end] != '=') {
      answers.push_back(body.substr(marks[index].at, end - marks[index].at));
    }
  }
  return answers;
}

/// Takes the "=", "~" or "~%50%" that opens an answer, as a percentage of the mark.
double take_gift_weight(std::string_view& answer) {
  const double weight = answer.front() == '=' ? 100 : 0;
  answer = trim(answer.substr(answer.front() == '=' || answer.front() == '~' ? 1 : 0));
  const std::size_t end = answer.find_first_not_of("0123456789+-.,", 1);
  if (!answer.starts_with('%') || end == scan::kNowhere || end == 1 || answer[end] != '%') {
    return weight;
  }
  const std::string number(answer.substr(1, end - 1));
  answer.remove_prefix(end + 1);
  return std::strtod(number.c_str(), nullptr);
}

/// The same where all open with "=", of which there may be many. Where they stand one to a line, an "=" in a line's
/// feedback is text. A last "~" opens the feedback for any other number.
std::vector<std::string_view> split_gift_alternatives(std::string_view body) {
  const bool one_to_a_line = holds(body, "\n=");
  std::vector<std::string_view> answers;
  std::size_t start = 0;
  bool in_feedback = false;
  for (std::size_t at = 0; at < body.size(); at += is_gift_escape(body, at) ? 2 : 1) {
    in_feedback = body[at] == '#' || (in_feedback && body[at] != '\n');
    if (at > 0 && is_one_of(body[at], "=~") && !(one_to_a_line && in_feedback)) {
      answers.push_back(body.substr(start, at - start));
      start = at;
    }
  }
  answers.push_back(body.substr(start));
  std::erase_if(answers, [](std::string_view answer) { return trim(answer).empty(); });
  return answers;
}

bool is_gift_verdict(std::string_view body) {
  return scan::is_any(trim(take_until(body, "#")), {"T", "TRUE", "F", "FALSE"});
}

/// Where the next braces open that hold answers.
std::size_t find_gift_answers(std::string_view text) {
  std::size_t open = find_unescaped(text, "{");
  while (open != scan::kNowhere &&
         !scan::starts(trim(text.substr(open + 1, 100)), {"=", "~", "#", "T}", "F}", "T#", "F#", "TRUE", "FALSE"})) {
    open = find_unescaped(text, "{", open + 1);
  }
  return open;
}

class GiftQuestion {
 public:
  GiftQuestion(QuestionList& list, std::size_t line, Item item)
      : list_(list), line_(line), item_(std::move(item)), writer_(list.problems, {list.file, line}) {}

  void read(std::string_view text, Descriptions& descriptions) {
    const std::size_t first = list_.questions.size();
    if (text.starts_with("::") && find_unescaped(text, "::", 2) != scan::kNowhere) {
      text.remove_prefix(2);
      const std::string title = unescape_gift(take_until(text, "::"));
      item_.id = item_.id.empty() ? title : item_.id;
    }
    format_ = take_gift_format(text, "moodle");
    const std::size_t open = find_unescaped(text, "{");
    const std::size_t close = find_unescaped(text, "}", open);
    item_.text.source = unescape_gift(text.substr(0, open));
    if (has_cloze_gaps(text)) {
      add_with_parts([&](Item& item) {
        return read_cloze(
            text, [this](const std::string& markup) { return text_of(markup); }, item);
      });
    } else if (open == scan::kNowhere) {
      if (!descriptions.take(line_, text_of(std::string(text)))) {
        list_.skip_kind(line_, item_, "description");
      }
      return;
    } else if (close == scan::kNowhere) {
      list_.fault(line_, item_, "opens its answers with { but never closes them with }.");
    } else {
      read_parts(text.substr(0, open), text.substr(open + 1, close - open - 1), text.substr(close + 1));
    }
    descriptions.note_question(first);
  }

 private:
  void read_parts(std::string_view before, std::string_view general, std::string_view after) {
    const std::string_view body = trim(take_until(general, "####"));
    std::string_view feedback = body;
    const std::string_view verdict = trim(take_until(feedback, "#"));
    const bool true_false = is_gift_verdict(body);
    if (find_unescaped(body, "{") != scan::kNowhere && find_unescaped(after, "}") != scan::kNowhere) {
      return list_.skip(line_, item_, "has a brace among its answers, which cuts them short. Write \\{ and \\}.");
    }
    if (body.empty() || body.starts_with('>')) {
      return list_.skip_kind(line_, item_, body.empty() ? "essay" : "ordering in GIFT");
    }
    // One answer needs no "=", but beside other braces it is more likely part of the text, as in \frac{1}{2}.
    if (!true_false && !scan::starts(body, {"=", "#"}) && find_unescaped(body, "~") == scan::kNowhere &&
        find_unescaped(after, "{") != scan::kNowhere) {
      return list_.skip(line_, item_, "has a brace in its text, which is taken for its answers. Write \\{ and \\}.");
    }
    item_.explanation = text_of(general);
    if (find_gift_answers(after) != scan::kNowhere) {
      return add_with_parts([&](Item& item) { return read_blanks(before, body, after, item); });
    }
    const bool is_choice = true_false || (!body.starts_with('#') && find_unescaped(body, "~") != scan::kNowhere);
    const bool is_matching = !is_choice && body.starts_with('=') && holds(verdict, "->");
    // Answers in mid-sentence leave a blank. Stray quotes, and tags that only close the text, do not continue it.
    const bool goes_on = !scan::is_any(writer_.from(format_, after).source, {"", "\";", ";"});
    const bool has_blank = goes_on && !true_false && !is_matching;
    const bool has_gap = has_blank && !is_choice && find_gaps(before).empty() && find_gaps(after).empty();
    item_.text = text_of(fmt::format("{}{}{}", before,
                                     has_gap     ? gap_mark(1)
                                     : has_blank ? "_____"
                                                 : "",
                                     goes_on || std::ranges::any_of(after, scan::is_letter) ? after : ""));
    item_.text = item_.text.empty() ? Text{item_.id} : item_.text;
    if (!is_choice) {
      return add_with_parts([&](Item& /*item*/) {
        return is_matching ? read_pairs(body)
               : has_gap   ? PartsDraft{.parts = {read_gap(body)}}
                           : draft_of_one(read_gap(body));
      });
    }
    if (true_false) {
      const bool truth = scan::lower(verdict.front()) == 't';
      const Text wrong = text_of(take_until(feedback, "#"));
      const Text right = text_of(feedback);
      add_option(item_, {{"True"}, truth ? right : wrong}, truth);
      add_option(item_, {{"False"}, truth ? wrong : right}, !truth);
    } else {
      read_options(body);
    }
    list_.add(line_, std::move(item_));
  }

  void add_with_parts(const std::function<PartsDraft(Item&)>& read) { list_.add_parts(line_, std::move(item_), read); }

  DraftPart read_gap(std::string_view body) {
    DraftPart part{.kind = scan::take(body, {"#"})                       ? PartKind::number
                           : find_unescaped(body, "~") != scan::kNowhere ? PartKind::pick
                                                                         : PartKind::text};
    const bool is_pick = part.kind == PartKind::pick;
    for (std::string_view rest : is_pick ? split_gift_answers(body) : split_gift_alternatives(body)) {
      const bool is_unmarked = !is_pick && !is_one_of(rest.front(), "=~%");
      const double weight = is_unmarked ? 100 : take_gift_weight(rest);
      std::string_view written = take_until(rest, "#");
      if (is_pick) {
        part.answers.push_back({text_of(written), weight});
      } else {
        take_gift_format(written, "");
        const bool is_any_other = written.empty() && weight == 0;
        part.answers.push_back(moodle_answer(part.kind, is_any_other ? "*" : unescape_gift(written), weight));
      }
      part.answers.back().feedback = text_of(rest);
    }
    return part;
  }

  PartsDraft read_pairs(std::string_view body) {
    std::vector<MatchingPair> pairs;
    for (const std::string_view pair : split_gift_alternatives(body)) {
      const std::size_t arrow = pair.find("->");
      if (arrow == scan::kNowhere) {
        throw BadParts::flawed(
            fmt::format("has {} where a pair such as \"=France -> Paris\" must stand.", in_quotes(trim(pair))));
      }
      pairs.emplace_back(text_of(pair.substr(1, arrow - 1)), text_of(pair.substr(arrow + 2)));
    }
    return draft_of_matching(pairs);
  }

  /// Braces that end a line are more likely a whole question's, after which the blank line was forgotten.
  PartsDraft read_blanks(std::string_view before, std::string_view body, std::string_view after, Item& item) {
    PartsDraft draft;
    std::string stem(before);
    for (std::size_t open = 0; open != scan::kNowhere;) {
      open = find_gift_answers(after);
      if (is_gift_verdict(body) ||
          (open != scan::kNowhere && holds(after.substr(0, std::min<std::size_t>(open, 2)), '\n'))) {
        throw BadParts::unfit("runs several questions together. Put a blank line between them.");
      }
      check_part_count(draft.parts.size() + 1);
      draft.parts.push_back(read_gap(body));
      stem.append(gap_mark(draft.parts.size())) += take_bytes(after, open);
      take_bytes(after, 1);
      if (open != scan::kNowhere && find_unescaped(after, "}") == scan::kNowhere) {
        throw BadParts::flawed("opens its answers with { but never closes them with }.");
      }
      std::string_view general = take_until(after, "}");
      body = open == scan::kNowhere ? "" : trim(take_until(general, "####"));
      add_paragraph(item.explanation, text_of(general));
    }
    item.text = text_of(stem);
    return draft;
  }

  /// An option with full marks leaves part credit out of the key; without one, the parts make up a multi-select key.
  void read_options(std::string_view body) {
    std::vector<std::string_view> answers = split_gift_answers(body);
    const std::vector<double> weights = vector_of(answers, take_gift_weight);
    const bool full = std::ranges::any_of(weights, [](double weight) { return weight >= 100; });
    for (std::size_t index = 0; index < answers.size(); ++index) {
      Option option{.text = text_of(take_until(answers[index], "#"))};
      option.explanation = text_of(answers[index]);
      add_option(item_, std::move(option), full ? weights[index] >= 100 : weights[index] > 0);
    }
    if (full && item_.key.size() > 1) {
      list_.warn(line_, item_, kSeveralRightOptions);
    }
  }

  Text text_of(std::string_view text) {
    const std::string_view format = take_gift_format(text, format_);
    return writer_.from(format, unescape_gift(text));
  }

  QuestionList& list_;
  std::size_t line_;
  Item item_;
  TextWriter writer_;
  std::string_view format_;
};

/// Moodle's export keeps a question's id and tags in the comment above it: "// [id:net-1] [tag:routing]".
void read_gift_comment(std::string_view comment, Item& item) {
  for (std::string& part : split(comment, '[')) {
    std::string_view text = std::string_view(part).substr(0, part.rfind(']'));
    if (scan::take(text, {"id:"})) {
      item.id = text;
    } else if (scan::take(text, {"tag:"})) {
      item.topics.emplace_back(text);
    }
  }
}

}  // namespace

bool looks_like_gift(scan::Lines lines) {
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::string_view text = lines[index].text;
    if (text.starts_with("$CATEGORY:") || (text.starts_with("::") && text.find("::", 3) != scan::kNowhere)) {
      return true;
    }
    if (const std::size_t open = find_unescaped(text, "{"); open != scan::kNowhere) {
      std::string_view body = trim(text.substr(open + 1));
      body = body.empty() ? scan::text_at(lines, scan::next_filled(lines, index + 1)) : body;
      const bool answers = body.starts_with('#') || (body.starts_with('=') && body.size() > 1) ||
                           (body.starts_with('~') && (!holds(body, '}') || body.find_first_of("=%") != scan::kNowhere));
      if (answers || has_cloze_gaps(text) ||
          (scan::take(body, {"TRUE", "FALSE", "T", "F"}) && (body.empty() || scan::starts(body, {"}", "#"})))) {
        return true;
      }
    }
  }
  return false;
}

void read_gift(const InputFile& file, QuestionList& list) {
  const std::string source = with_plain_spaces(decode_text(file));  // A browser leaves no-break spaces in any place.
  const std::vector<scan::Line> lines = scan::split_lines(source, file.name);
  std::string domain;
  Descriptions descriptions(list);
  Item item;
  std::string block;
  std::size_t first_line = 0;
  bool opened = false;
  bool closed = false;
  bool has_code = false;  // Only then do indents mean anything.
  const auto finish = [&] {
    if (!block.empty()) {
      item.domain = domain;
      GiftQuestion(list, first_line, std::exchange(item, {})).read(trim(block), descriptions);
    }
    block.clear();
    opened = closed = has_code = false;
  };
  for (std::size_t index = 0; index < lines.size(); ++index) {
    std::string_view text = lines[index].text;
    if (text.empty()) {
      // A blank line ends a question, unless its answers plainly go on below it.
      index = scan::next_filled(lines, index) - 1;
      const std::string_view next = scan::text_at(lines, index + 1);
      if (closed || !(opened ? scan::starts(next, {"=", "~", "#", "}"}) : next.starts_with('{'))) {
        finish();
      }
      continue;
    }
    if (closed && scan::starts(text, {"::", "//", "$CATEGORY:"})) {
      finish();
    }
    if (text.starts_with("//")) {
      read_gift_comment(text, item);
    } else if (!opened && scan::take(text, {"$CATEGORY:"})) {
      domain = domain_of_category(list.checked_heading(lines[index].number, text));
      descriptions.open_category(domain);
    } else {
      first_line = block.empty() ? lines[index].number : first_line;
      has_code = has_code || mentions_any(text, {"<pre", "[markdown]", "```"});
      block.append(has_code ? lines[index].indented() : text) += '\n';
      opened = opened || find_unescaped(text, "{") != scan::kNowhere;
      closed = closed || (opened && find_unescaped(text, "}") != scan::kNowhere);
    }
  }
  finish();
}

}  // namespace ogive::data
