#include "ogive/data/banks/json/json_passages.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/banks/json/record.hpp"
#include "ogive/data/markup/model/scanning.hpp"

namespace ogive::data {
namespace {

bool names_passages(std::string_view name) {
  return scan::is_any(scan::squeeze(name), {"passages", "casestudies", "stimuli", "scenarios", "contexts", "articles"});
}

/// A text, or a list of paragraphs.
std::string paragraphs_of(const JsonValue& value) {
  return std::ranges::all_of(value.children, &JsonValue::is_scalar) && !value.is_object() ? value.joined("\n\n") : "";
}

const JsonValue& passage_member(const JsonValue& record) {
  const JsonValue& article = record.member({"article"});
  const JsonValue& named = member_for(record, Role::passage);
  return has_content(named) || !reads_as_passage(article.text) ? named : article;
}

/// From an object that is the passage itself.
Passage passage_described_by(const JsonValue& record) {
  const JsonValue& text = record.member({"passagetext", "text", "content", "body", "passage", "article", "stimulus",
                                         "casestudy", "scenario", "context", "paragraphs", "description"});
  return {.id = record.member({"passageid", "casestudyid", "id"}).text,
          .title = record.member({"passagetitle", "title", "name"}).text,
          .text = {paragraphs_of(text), format_in(record, "textformat")}};
}

/// Its text is empty if the group has none.
Passage passage_of_group(const JsonValue& group, bool is_declared) {
  const JsonValue& member = passage_member(group);
  if (member.is_object()) {
    return passage_described_by(member);
  }
  Passage passage = passage_described_by(group);
  const std::string own = paragraphs_of(member);
  const bool is_vague = scan::is_any(member.name, {"context", "scenario"});
  if (reads_as_passage(own) || (!is_vague && own.ends_with('.'))) {
    passage.text.source = own;
    // Beside a context, an id and a title may be those of a whole quiz.
    return scan::equals(member.name, "context") ? Passage{.text = passage.text} : passage;
  }
  passage.title = passage.title.empty() && member.kind == JsonValue::Kind::string ? own : passage.title;
  is_declared = is_declared || group.member({"passagetext"}) || (!is_vague && !own.empty() && own != "false");
  return is_declared && passage.text.source != own ? passage : Passage();
}

}  // namespace

void nest_parallel_lists(JsonValue& value) {
  const JsonValue& stems = value.member({"questions"});
  const JsonValue& options = value.member({"options"});
  const JsonValue& keys = value.member({"answers"});
  const std::size_t count = stems.children.size();
  if (!stems.is_array() || count == 0 || options.children.size() != count || keys.children.size() != count ||
      !stems.children[0].is_scalar() || !options.children[0].is_array()) {
    std::ranges::for_each(value.children, nest_parallel_lists);
    return;
  }
  JsonValue questions{.kind = JsonValue::Kind::array, .line = stems.line, .name = "questions"};
  questions.children.reserve(count);
  for (std::size_t at = 0; at < count; ++at) {
    JsonValue question{.kind = JsonValue::Kind::object,
                       .line = stems.children[at].line,
                       .children = {stems.children[at], options.children[at], keys.children[at]}};
    question.children[0].name = "question";
    question.children[1].name = "options";
    question.children[2].name = "answer";
    questions.children.push_back(std::move(question));
  }
  std::erase_if(value.children, [](const JsonValue& member) {
    return scan::is_any(member.name, {"questions", "options", "answers"});
  });
  value.children.push_back(std::move(questions));
}

bool is_passage_group(const JsonValue& value, std::string_view parent) {
  if (value.member({"questions", "items", "subquestions"}).children.empty()) {
    return false;
  }
  const bool is_declared = names_passages(parent) || scan::is_any(scan::squeeze(member_for(value, Role::kind).text),
                                                                  {"casestudy", "passage", "stimulus"});
  return !passage_of_group(value, is_declared).text.empty();
}

bool is_member_of_passage(const JsonValue& member) {
  return scan::is_any(scan::squeeze(member.name), {"passagetext", "passagetitle", "casestudytext", "casestudytitle"}) ||
         (scan::equals(member.name, "article") && reads_as_passage(member.text));
}

JsonPassages::JsonPassages(const JsonValue& all, bool is_html, QuestionList& list) : is_html_(is_html), list_(list) {
  find_lists(all);
}

void JsonPassages::find_lists(const JsonValue& value) {
  const bool is_list = !value.children.empty() && names_passages(value.name);
  for (const JsonValue& entry : value.children) {
    Passage passage = !is_list            ? Passage()
                      : entry.is_object() ? passage_described_by(entry)
                                          : Passage{.text = {entry.text}};
    passage.id = passage.id.empty() && is_list ? entry.name : passage.id;
    if (passage.id.empty() || passage.text.empty()) {
      find_lists(entry);
      continue;
    }
    const JsonValue& questions = entry.member({"questionids", "questions", "itemids", "items"});
    const bool is_group = std::ranges::any_of(questions.children, &JsonValue::is_object);
    has_list_ = has_list_ || !is_group;
    const Named named{passage.text, share(entry, passage), entry.line};
    if (const auto [first, is_new] = named_.emplace(passage.id, named);
        !is_new && !is_group && first->second.written != passage.text) {
      list_.problems.fault({list_.file, entry.line}, fmt::format("the passage {} has another text on line {}.",
                                                                 in_quotes(passage.id), first->second.line));
    }
    for (const JsonValue& id : questions.children) {
      if (id.is_scalar()) {
        by_question_.emplace(id.text, named.passage);
      }
    }
  }
}

SharedPassage JsonPassages::share(const JsonValue& owner, Passage passage) {
  if (!passage.text.empty()) {
    write_json_passage(owner, is_html_, passage.text, list_.writer(owner.line));
  }
  return list_.share(owner.line, std::move(passage));
}

Passage JsonPassages::stated_by(const JsonValue& question) const {
  const JsonValue& member = passage_member(question);
  if (member.is_object()) {
    return passage_described_by(member);
  }
  Passage passage{
      .id = question.member({"passageid", "casestudyid", "stimulusid", "passageref"}).text,
      .title = question.member({"passagetitle", "casestudytitle"}).text,
      .text = {question.member({"passagetext", "casestudytext"}).text, format_in(question, "passagetextformat")}};
  if (const std::string& vague = question.member({"scenarioid", "contextid", "articleid"}).text;
      named_.contains(vague)) {
    passage.id = passage.id.empty() ? vague : passage.id;
  }
  const std::string value = member.kind == JsonValue::Kind::boolean ? "" : paragraphs_of(member);
  const bool looks_like_id = value.size() <= 40 && !holds(value, ' ') && !value.ends_with('.') &&
                             std::ranges::all_of(value, scan::is_ascii) &&
                             (has_list_ || std::ranges::any_of(value, scan::is_digit)) &&
                             scan::is_any(scan::squeeze(member.name), {"passage", "casestudy"});
  if (passage.id.empty() &&
      (named_.contains(value) || looks_like_id || (!passage.text.empty() && !reads_as_passage(value)))) {
    passage.id = value;
  } else if (passage.text.empty() && value != passage.id) {
    passage.text.source = value;
  }
  return passage;
}

void JsonPassages::observe(const JsonValue& question) {
  const Passage passage = stated_by(question);
  if (!passage.id.empty() && !passage.text.empty() && !named_.contains(passage.id)) {
    named_.emplace(passage.id, Named{passage.text, share(question, passage), question.line});
  }
}

std::optional<SharedPassage> JsonPassages::of(const JsonValue& question, const JsonValue* group) {
  Passage stated = stated_by(question);
  SharedPassage shared;
  if (const auto named = named_.find(stated.id); named != named_.end()) {
    shared = named->second.passage;
    if (!stated.text.empty() && stated.text != named->second.written && !has_list_) {
      list_.fault(question.line, {.text = json_stem(question)},
                  fmt::format("gives the passage {} another text than line {} does.", in_quotes(stated.id),
                              named->second.line));
      return std::nullopt;
    }
  }
  if (group != nullptr && !shared) {
    SharedPassage& of_group = by_group_[group];
    shared = of_group = of_group ? of_group : share(*group, passage_of_group(*group, true));
  }
  if (const auto listed = by_question_.find(member_for(question, Role::id).text);
      !shared && listed != by_question_.end()) {
    shared = listed->second;
  }
  if (!shared && has_list_ && !stated.id.empty()) {
    list_.fault(question.line, {.text = json_stem(question)},
                fmt::format("is on the passage {}, which the file's list of passages lacks.", in_quotes(stated.id)));
    return std::nullopt;
  }
  return shared ? shared : share(question, std::move(stated));
}

Text JsonPassages::scene_of(const JsonValue& question, const SharedPassage& passage) {
  const Passage stated = stated_by(question);
  const auto named = named_.find(stated.id);
  if (!passage || (by_group_.empty() && !has_list_)) {
    return {};
  }
  const SharedPassage own =
      named != named_.end() && named->second.written == stated.text ? nullptr : share(question, {.text = stated.text});
  return own && own->text != passage->text ? own->text : Text();
}

}  // namespace ogive::data
