#include "ogive/data/banks/json/json_bank.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "ogive/data/banks/json/json_parts.hpp"
#include "ogive/data/banks/json/json_passages.hpp"
#include "ogive/data/banks/json/record.hpp"
#include "ogive/data/banks/notation/option_marks.hpp"
#include "ogive/data/banks/notation/written_key.hpp"
#include "ogive/data/catalogue/attributes.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

/// Its "items" are its own entries, and no questions of a group.
bool lists_its_entries(const JsonValue& value) {
  return value.member({"question", "questiontext", "prompt", "stem", "text"}).is_scalar() &&
         !value.member({"questions"}) && !is_typed(json_kind_of_parts(value).value_or(WrittenKind::text));
}

bool is_json_question(const JsonValue& value) {
  if (value.member({"items"}).is_array() && lists_its_entries(value)) {
    return true;
  }
  if (!value.is_object() || value.member({"questions", "items"}).is_array() ||
      member_for(value, Role::stem).is_array()) {
    return false;
  }
  return member_for(value, Role::options) || json_key(value) ||
         !value.member({"question", "questiontext"}).text.empty() || lists_its_entries(value) ||
         (!value.member({"blanks"}).children.empty() && member_for(value, Role::stem).is_scalar());
}

struct FoundQuestion {
  const JsonValue* value = nullptr;
  std::string_view domain;           // From an object around it.
  const JsonValue* group = nullptr;  // The object around it that holds its passage.
};

/// Questions may stand in a list, under their ids, or inside groups of any name.
void find_json_questions(const JsonValue& value, std::string_view domain, std::vector<FoundQuestion>& found,
                         const JsonValue* group = nullptr) {
  if (&value != group && is_json_question(value)) {
    found.push_back({&value, domain, group});
    return;
  }
  const JsonValue& named = value.member({"domain", "category", "section"});
  const bool list = value.is_array() && std::ranges::any_of(value.children, is_json_question);
  for (const JsonValue& child : value.children) {
    const bool is_group =
        is_passage_group(child, value.name) && (!is_json_question(child) || child.member({"subquestions"}));
    if (list && !is_group) {  // Whatever stands among questions is meant as one.
      found.push_back({&child, domain, group});
    } else {
      find_json_questions(child, named.is_scalar() ? named.text : domain, found, is_group ? &child : group);
    }
  }
}

/// Empty unless it is an object of plain values.
std::span<const JsonValue> json_attributes(const JsonValue& question) {
  const JsonValue& attributes = question.member({"attributes"});
  const auto fits = [](const JsonValue& entry) {
    return entry.children.empty() && !scan::is_any(attribute_name(entry.name), {"", "id", "passage"}) &&
           std::max(entry.name.size(), entry.text.size()) <= limits::kHeadingBytes;
  };
  return std::span(attributes.children)
      .first(std::ranges::all_of(attributes.children, fits) ? attributes.children.size() : 0);
}

void read_json_fields(const JsonValue& question, Item& item) {
  const auto text = [&](Role role) { return member_for(question, role).text; };
  const JsonValue& id = member_for(question, Role::id);
  item.id = id ? id.text : question.name;
  item.domain = text(Role::domain);
  const JsonValue& topics = member_for(question, Role::topics);
  item.topics = split(topics.text, ';');
  for (const JsonValue& topic : topics.children) {
    item.topics.push_back(topic.text);
  }
  const JsonValue& explanation = member_for(question, Role::explanation);
  const bool translated = static_cast<bool>(explanation.member({"en"}));
  item.explanation = {translated ? json_wording(explanation) : explanation.text,
                      format_in(question, "explanationformat")};
  for (const JsonValue& paragraph :
       std::span(explanation.children).first(translated ? 0 : explanation.children.size())) {
    scan::add_paragraph(item.explanation.source,
                        paragraph.name.size() == 1 ? paragraph.name + ": " + paragraph.text : json_wording(paragraph));
  }
  item.trap = {text(Role::trap), format_in(question, "trapformat")};
  const JsonValue& source = member_for(question, Role::source);
  item.source_url =
      source.text.starts_with("http") || scan::contains(source.name, "url") || scan::equals(source.name, "link")
          ? source.text
          : "";
  item.difficulty_label = difficulty_label_of(text(Role::difficulty));
  item.variant_group = question.member({"variantgroup"}).text;
  item.status = status_named(question.member({"status"}).text);
  item.keeps_order = question.member({"keepsorder"}).text == "true";
  item.part_marks = parse_yes_no(question.member({"partmarks"}).text);
  for (const JsonValue& attribute : json_attributes(question)) {
    set_attribute(item, attribute_name(attribute.name), composed(trim(attribute.text)));
  }
}

/// Empty for a choice, which many banks give a type such as "text" or "fill in the blank" too.
std::optional<WrittenKind> kind_if_in_parts(const JsonValue& question, const Item& as_choice) {
  const std::optional<WrittenKind> kind = json_kind_of_parts(question);
  const JsonValue& exported_key = question.member({"key"});
  if (!kind || as_choice.options.size() < 2 || (exported_key.is_array() && exported_key.children.empty())) {
    return kind;
  }
  const JsonValue& options = json_options(question);
  const JsonValue& key = json_key(question);
  if (kind == WrittenKind::statements) {
    return key.is_scalar() ? std::nullopt : kind;
  }
  const auto is_wrong = [](const JsonValue& option) { return option.member({"correct", "iscorrect"}).text == "false"; };
  const bool lists_accepted =
      scan::equals(options.name, "answers") && !key && std::ranges::none_of(options.children, is_wrong);
  return !is_typed(*kind) || lists_accepted || question.member({"blanks"}).is_array() ? kind : std::nullopt;
}

/// Converts the prompts and the choices as if they were options, each only once.
void write_texts_of_parts(const JsonValue& question, bool is_html, PartsDraft& draft, Item& item, TextWriter writer) {
  std::vector<std::pair<Text*, std::size_t>> texts;
  StringMap<std::size_t> positions;
  const auto add = [&](Text& text) {
    const auto [position, is_new] = positions.try_emplace(text.source, item.options.size());
    if (is_new) {
      item.options.push_back({text});
    }
    texts.emplace_back(&text, position->second);
  };
  for (DraftPart& part : draft.parts) {
    if (!part.prompt.empty() && part.prompt.format == TextFormat::plain) {
      add(part.prompt);
    }
    for (DraftAnswer& answer : part.answers) {
      if (part.kind == PartKind::pick && answer.text.format == TextFormat::plain) {
        add(answer.text);
      }
    }
  }
  write_json_texts(question, is_html, item, std::move(writer));
  for (const auto& [text, position] : texts) {
    *text = item.options[position].text;
  }
  item.options.clear();
}

/// These kinds list options too, but are no choice with a right answer.
bool json_kind_is_no_choice(const JsonValue& question) {
  return scan::starts(scan::squeeze(member_for(question, Role::kind).text),
                      {"match", "order", "sequence", "jumble", "drag", "survey", "poll", "likert", "hotspot"});
}

/// The key may be an option's text with or without the letter that the option spells out.
std::optional<Choice> read_json_key(const JsonValue& question, const JsonDraft& draft, const JsonKeyReader& keys) {
  if (const std::optional<Choice> key = keys.read(json_key(question), draft)) {
    return key;
  }
  JsonDraft unlettered = draft;
  drop_option_labels(unlettered.item.options);
  return keys.read(json_key(question), unlettered);
}

/// A forum's own records are known by their shape, under any name.
bool is_forum_tally(const JsonValue& member) {
  return !member.children.empty() && member.children[0].member({"votedanswers"});
}

void count_comments(const JsonValue& comments, Tally& tally) {
  std::string_view selected = member_for(comments, Role::vote).text;
  if (const Choice answer = take_key_letters(selected); !answer.empty()) {
    tally.add(answer, 1);
    return count_comments(member_for(comments, Role::comments), tally);
  }
  count_selected_answers(comments.text, tally);
  for (const JsonValue& part : comments.children) {
    count_comments(part, tally);
  }
}

class RecordReader {
 public:
  RecordReader(QuestionList& list, bool is_html, bool points_count)
      : list_(list), is_html_(is_html), points_count_(points_count) {}

  void read(const FoundQuestion& found, JsonDraft draft, const JsonKeyReader& keys) {
    const JsonValue& question = *found.value;
    Item& item = draft.item;
    read_json_fields(question, item);
    item.domain = item.domain.empty() ? list_.checked_heading(question.line, found.domain) : item.domain;
    if (const JsonValue& points = question.member({"points"}); points_count_ && has_content(points)) {
      item.points = points_named(points.text);
      if (!item.points) {
        list_.warn(question.line, item, fmt::format(kUnreadPoints, in_quotes(points.text)));
      }
    }
    if (draft.kind) {
      return read_in_parts(question, *draft.kind, std::move(item));
    }
    if (json_kind_is_no_choice(question)) {
      return list_.skip_kind(question.line, item, member_for(question, Role::kind).text);
    }
    const bool has_options = item.options.size() >= 2 && item.options.size() <= kMostOptions;
    const std::optional<Choice> key = item.key.empty() && has_options ? read_json_key(question, draft, keys) : item.key;
    if (has_options && !question.member({"key"}).is_array()) {
      drop_option_labels(item.options);
      draft.votes.most_voted = joined(draft.votes.most_voted, take_most_voted(item.options));
    }
    const std::optional<PrintedVotes> votes = read_votes(question, draft);
    if (item.options.empty() && item.text.empty() && !item.id.empty() &&
        member_for(question, Role::options).is_array()) {
      const JsonValue& top = question.member({"baremaxscore"});
      item.bare_max_score = top ? static_cast<int>(parse_count(top.text, '.').value_or(0)) : 1;
      list_.add_bare(question.line, std::move(item), votes);
    } else if (trim(item.text.source).empty() && !has_content(member_for(question, Role::pictures))) {
      list_.fault(question.line, item, "has no \"question\" or \"text\".");
    } else if (!votes) {
      list_.fault(question.line, item, "has votes that cannot be read.");
    } else if (!key) {
      list_.fault(question.line, item, "has a key that is no option's letter, number or text.");
    } else if (key->empty() && has_options && !list_.forgives_flaws) {
      list_.fault(question.line, item, "has no key: give it as \"key\": \"B\".");
    } else {
      item.key = *key;
      if (has_options) {  // Only now, since the key may be an option's HTML.
        write_json_texts(question, is_html_, item, list_.writer(question.line));
      }
      list_.add(question.line, std::move(item), votes, question.member({"votesource"}).text);
    }
    note_unread_members(question, false);
  }

 private:
  void read_in_parts(const JsonValue& question, WrittenKind kind, Item described) {
    described.text = json_stem(question);
    described.options.clear();
    described.key = {};
    list_.add_parts(question.line, std::move(described), [&](Item& item) {
      PartsDraft draft = read_json_parts(question, kind, item.text);
      write_texts_of_parts(question, is_html_, draft, item, list_.writer(question.line));
      add_unit(item, question.member({"unit", "units", "answerunit"}).text);
      draft.all_or_nothing = question.member({"partialcredit"}).text == "false";
      if (has_content(member_for(question, Role::votes))) {
        draft.warnings.emplace_back(kVotesForParts);
      }
      return draft;
    });
    note_unread_members(question, true);
  }

  std::optional<PrintedVotes> read_votes(const JsonValue& question, const JsonDraft& draft) {
    const auto shaped = std::ranges::find_if(question.children, is_forum_tally);
    const JsonValue& tally = shaped == question.children.end() ? member_for(question, Role::votes) : *shaped;
    const std::optional<std::int64_t> total = parse_vote_total(member_for(question, Role::vote_total).text);
    std::optional<PrintedVotes> votes =
        !tally.children.empty() || tally.kind == JsonValue::Kind::string ? parse_json_votes(tally, total)
        : draft.votes.counts.total() > 0                                 ? PrintedVotes{.tally = draft.votes.counts}
                                         : parse_votes(draft.votes.shares, total).value_or(PrintedVotes());
    if (!votes && scan::equals(tally.name, "votes")) {
      return votes;
    }
    if (!votes) {
      list_.left_over(tally.line, tally.text.empty() ? tally.name : tally.text, kUnreadVotes);
      votes.emplace();
    }
    const JsonValue& discussion = member_for(question, Role::comments);
    Tally comments;
    count_comments(discussion, comments);
    if (votes->tally.counts.empty() && !votes->past_limit) {
      const std::optional<FoundVotes> told = find_printed_votes(json_wording(discussion));
      votes = told ? told->votes : PrintedVotes{.tally = comments};
    } else if (votes->is_outnumbered_by(comments)) {
      votes = parse_json_votes(tally, comments.total()).value_or(*votes);
    }
    const JsonValue& pick = json_pick(question);
    const std::string letters = pick.joined(" ");
    std::string_view written = trim(letters);
    votes->pick = pick.kind == JsonValue::Kind::boolean ? Choice() : take_key_letters(written);
    votes->pick = votes->pick.empty() ? draft.votes.most_voted : votes->pick;
    return votes;
  }

  void note_unread_members(const JsonValue& question, bool has_parts) {
    constexpr std::size_t kLongText = 80;
    const bool options_are_members = !member_for(question, Role::options);
    for (const JsonValue& member : question.children) {
      const std::string name = scan::squeeze(member.name);
      const bool matters = !member.children.empty() || scan::contains(member.text, " vote") ||
                           (member.text.size() > kLongText && holds(member.text, ' ')) ||
                           (member.kind == JsonValue::Kind::string && !member.text.empty() &&
                            mentions_any(name, {"vot", "image", "img", "picture", "expl", "answer", "desc", "code"}));
      const MemberName known = member_named(member.name);
      const bool is_read =
          known.role != Role::none && (known.rank < kGuessedRank || &member == &member_for(question, known.role));
      if (matters && !is_read && &member != &json_key(question) && &member != &json_options(question) &&
          !(has_parts && is_member_of_parts(name)) && !is_forum_tally(member) && !is_member_of_passage(member) &&
          (name != "attributes" || json_attributes(question).empty()) &&
          !mentions_any(name, {"format", "variantgroup", "examcode"}) &&
          !(options_are_members &&
            (name.size() < 4 || mentions_any(name, {"option", "choice", "answer", "distractor"}))) &&
          unread_.try_emplace(name).second) {
        list_.left_over(member.line, member.name, "the member {} was not read, here or below.");
      }
    }
  }

  QuestionList& list_;
  bool is_html_;
  bool points_count_;
  StringMap<bool> unread_;
};

/// A dump of a forum is someone else's file, and may give no key but the community's.
bool is_from_forum(const FoundQuestion& found) {
  return !found.value->member({"key"}) && std::ranges::any_of(found.value->children, [](const JsonValue& member) {
    const Role role = member_named(member.name).role;
    return (role == Role::pick && !is_member_of_parts(member.name)) || role == Role::votes || role == Role::comments ||
           is_forum_tally(member);
  });
}

}  // namespace

bool holds_question_records(const std::vector<JsonValue>& values) {
  std::vector<FoundQuestion> found;
  for (const JsonValue& value : values) {
    find_json_questions(value, {}, found);
  }
  return std::ranges::any_of(found, [](const FoundQuestion& question) {
    const Item item = read_json_options(*question.value).item;
    return (item.options.size() >= 2 || json_kind_of_parts(*question.value)) && !item.text.empty();
  });
}

void read_records(std::vector<JsonValue> values, QuestionList& list) {
  JsonValue all{.kind = JsonValue::Kind::array, .children = std::move(values)};
  nest_parallel_lists(all);
  std::vector<FoundQuestion> found;
  find_json_questions(all, {}, found);
  std::vector<JsonDraft> drafts;
  drafts.reserve(found.size());
  list.expect(found.size());
  JsonKeyReader keys;
  bool points_count = false;  // In someone else's plain quiz they are a game's, and every question counts alike.
  for (const FoundQuestion& question : found) {
    JsonDraft& draft = drafts.emplace_back(read_json_options(*question.value));
    draft.kind = kind_if_in_parts(*question.value, draft.item);
    points_count = points_count || draft.kind || question.value->member({"partmarks", "baremaxscore", "variantgroup"});
    if (!draft.kind && !json_kind_is_no_choice(*question.value)) {
      keys.observe(json_key(*question.value), draft);
    }
  }
  const bool has_options =
      std::ranges::any_of(drafts, [](const JsonDraft& draft) { return draft.kind || !draft.item.options.empty(); }) ||
      std::ranges::any_of(found, [](const FoundQuestion& each) {
        return json_options(*each.value).is_object() && json_key(*each.value);
      });
  if (!has_options && read_json_tallies(all, list)) {
    return;
  }
  if (found.empty()) {
    return list.note_failure(0, R"(it holds no questions: records with "question", "options" and "key".)");
  }
  keys.settle(list.file, list.problems);
  list.guesses_layout = true;
  list.forgives_flaws = list.forgives_flaws || std::ranges::any_of(found, is_from_forum) ||
                        std::ranges::any_of(drafts, [](const JsonDraft& draft) {
                          return std::ranges::any_of(draft.item.options, [](const Option& option) {
                            return option.text.source.ends_with("Most Voted");
                          });
                        });
  const auto laid_out = static_cast<std::size_t>(std::ranges::count_if(
      drafts, [](const JsonDraft& draft) { return is_laid_out_in_html(draft.item.text.source); }));
  const bool is_html = laid_out >= 5 && 5 * laid_out >= drafts.size();
  RecordReader reader(list, is_html, points_count);
  JsonPassages passages(all, is_html, list);
  for (const FoundQuestion& question : found) {
    passages.observe(*question.value);
  }
  for (std::size_t index = 0; index < found.size(); ++index) {
    const JsonValue& record = *found[index].value;
    const std::optional<SharedPassage> passage = passages.of(record, found[index].group);
    const std::size_t first = list.questions.size();
    if (passage) {
      reader.read(found[index], std::move(drafts[index]), keys);
    }
    if (passage && list.questions.size() > first) {
      ReadQuestion& added = list.questions.back();
      put_on_passage(added, *passage);
      added.may_repeat_passage = !record.member({"key"}).is_array();  // An export is taken as it stands.
      if (Text scene = passages.scene_of(record, *passage); !scene.empty()) {
        add_paragraph(scene, added.item.text);
        added.item.text = std::move(scene);
      }
    }
  }
}

std::string without_fence(std::string text) {
  if (trim(text).starts_with("```") && trim(text).ends_with("\n```")) {
    text.erase(text.rfind("```"));
    const std::size_t start = text.find("```");
    text.erase(start, text.find('\n', start) - start);
  }
  return text;
}

bool looks_like_json(scan::Lines lines) {
  const std::size_t first = scan::find_line(lines, 0, [](std::string_view text) {
    return !text.empty() && !text.starts_with("//") && !scan::is_any(text, {"```", "```json", "```jsonl"});
  });
  const std::string opening = scan::join_lines(scan::between(lines, first, std::min(first + 20, lines.size())));
  std::string_view text = opening;
  const bool array = scan::take(text, {"["});
  return (array && scan::starts(text, {"]", "["}) && text.find_first_not_of("[] \n") == scan::kNowhere) ||
         (array && text.starts_with("[{")) || (scan::take(text, {"{"}) && (text.starts_with('"') || text == "}"));
}

}  // namespace ogive::data
