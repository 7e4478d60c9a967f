#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "ogive/data/banks/checks/question_list.hpp"
#include "ogive/data/banks/documents/option_lists.hpp"
#include "ogive/data/banks/documents/page.hpp"
#include "ogive/data/banks/json/record.hpp"
#include "ogive/data/markup/reading/read_markup.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

/// The members "A", "B", ... or "option1", "option2", ... of a flat record.
std::vector<const JsonValue*> flat_options(const JsonValue& question) {
  std::vector<const JsonValue*> options;
  for (char letter = 'a'; letter <= 'z' && letter != 'q'; ++letter) {
    const JsonValue* found = nullptr;
    for (const std::string_view prefix : {"", "option", "choice", "answer", "op"}) {
      const JsonValue& member =
          question.member({fmt::format("{}{}", prefix, letter), fmt::format("{}{}", prefix, letter - 'a' + 1)});
      found = found == nullptr && member.is_scalar() && !member.text.empty() ? &member : found;
    }
    if (found == nullptr) {
      break;
    }
    options.push_back(found);
  }
  return options;
}

const JsonValue& wording_member(const JsonValue& value) {
  return value.member({"text", "content", "option", "choice", "answer", "answertext", "optiontext", "choicetext",
                       "body", "stem", "title", "value", "description", "name", "texto", "html", "en", "label"});
}

/// YAML takes "- Accept: text/html" for a record with one member.
bool is_split_at_colon(const JsonValue& option) {
  const bool is_pair =
      option.is_object() && option.name.empty() && option.children.size() == 1 && option.children[0].is_scalar();
  const std::string name = is_pair ? scan::squeeze(option.children[0].name) : "";
  return name.size() > 2 && !wording_member(option) && !scan::starts(name, {"opt", "choice", "answer", "resp", "alt"});
}

void read_option_votes(const JsonValue& option, std::size_t position, OptionVotes& votes) {
  const std::string& digits = option.member({"votes", "votecount"}).text;
  if (std::uint32_t count = 0; std::from_chars(digits.data(), digits.data() + digits.size(), count).ec == std::errc()) {
    votes.counts.add(Choice::of(position), count);
  }
  if (const std::string& share = option.member({"percent", "percentage", "pct"}).text; !share.empty()) {
    votes.add_share(position, share);
  }
  if (scan::is_any(option.member({"mostvoted", "ismostvoted"}).text, {"true", "1"})) {
    votes.most_voted = votes.most_voted.with(position);
  }
}

void add_json_option(const JsonValue& option, JsonDraft& draft) {
  const JsonValue& mark = option.member({"correct", "iscorrect", "right", "isright", "isanswer", "iscorrectanswer",
                                         "istrue", "valid", "correcta", "correta", "richtig"});
  const bool right = mark ? scan::is_any(mark.text, {"true", "1", "yes"})
                          : scan::is_any(option.member({"weight", "fraction"}).text, {"100", "100.0"});
  const JsonValue& label = option.member({"label", "letter", "id", "key"});
  if (draft.labels.size() < kMostOptions) {
    read_option_votes(option, draft.labels.size(), draft.votes);
  }
  draft.labels.push_back(label                                                                ? label.text
                         : option.children.size() == 1 && option.children[0].name.size() == 1 ? option.children[0].name
                                                                                              : option.name);

  if (is_split_at_colon(option)) {
    const JsonValue& rest = option.children[0];
    const bool is_mark = rest.kind == JsonValue::Kind::boolean;
    return add_option(draft.item, {.text = {is_mark ? rest.name : rest.name + ": " + rest.text}},
                      is_mark && rest.text == "true");
  }
  const bool is_named =
      json_wording(option).empty() || (mark && option.children.size() == 1);  // {"Paris": {"correct": true}}
  add_option(
      draft.item,
      {{is_named && option.name.size() > 1 ? option.name : json_wording(option), format_in(option, "textformat")},
       {member_for(option, Role::explanation).text, format_in(option, "explanationformat")}},
      right);
}

/// {"Lyon": false, "Paris": true}, but not {"A": true, "B": false}, whose options are True and False.
bool maps_texts_to_marks(const JsonValue& options) {
  return options.is_object() &&
         std::ranges::any_of(options.children, [](const JsonValue& option) { return option.name.size() > 1; }) &&
         std::ranges::all_of(options.children,
                             [](const JsonValue& option) { return option.kind == JsonValue::Kind::boolean; });
}

/// The wrong answers, in a list or as "distractor1", "distractor2", ...
std::vector<std::string> json_distractors(const JsonValue& question) {
  std::vector<std::string> texts = vector_of(member_for(question, Role::distractors).children, json_wording);
  while (texts.size() <= kMostOptions) {
    const JsonValue& wrong = question.member({fmt::format("distractor{}", texts.size() + 1)});
    if (wrong.text.empty()) {
      break;
    }
    texts.push_back(wrong.text);
  }
  return texts;
}

/// The form with right answers and wrong ones. Sorting keeps the key from always being A.
void read_trivia_options(const JsonValue& key, std::span<const std::string> distractors, Item& item) {
  std::vector<std::pair<std::string, bool>> options;
  for (const JsonValue& right : key.elements()) {
    if (!json_wording(right).empty()) {
      options.emplace_back(json_wording(right), true);
    }
  }
  for (const std::string& wrong : distractors) {
    options.emplace_back(wrong, false);
  }
  std::ranges::sort(options);
  for (auto& [text, right] : options) {
    add_option(item, {.text = {std::move(text)}}, right);
  }
}

/// Takes "A. ..." and the lines after it off the end of a text, as the options.
void read_written_options(std::string& text, JsonDraft& draft) {
  std::string unbolded = text;  // "**A:** ..." is no more than "A: ...".
  for (std::size_t at = 0; (at = unbolded.find("\n**", at)) != scan::kNowhere; ++at) {
    if (at + 7 <= unbolded.size() && scan::is_upper(unbolded[at + 3]) && unbolded.compare(at + 5, 2, "**") == 0) {
      unbolded.replace(at + 1, 6, unbolded.substr(at + 3, 2) + "    ");
    }
  }
  const Page page = page_of(read_plain(unbolded, {}));
  const std::vector<OptionList> lists = find_option_lists(page);
  if (lists.empty() || lists.back().lead != Cue::Lead::letter || lists.back().broken) {
    return;
  }
  text.clear();
  for (std::size_t at = 0; at < page.size(); ++at) {
    if (std::ranges::binary_search(lists.back().lines, at)) {
      add_option(draft.item, {.text = {std::string(page.after_lead(at))}}, page.cues[at].right);
    } else {
      std::string& target = draft.item.options.empty() ? text : draft.item.options.back().text.source;
      const Line& line = page.lines[at];
      target += fmt::format("{}{}", line.gap ? "\n\n" : "\n",
                            line.is_code() ? fmt::format("```\n{}\n```", line.text) : line.text);
    }
  }
}

}  // namespace

const std::string& json_wording(const JsonValue& value) {
  const bool is_wrapped = value.children.size() == 1;  // {"A": "text"}
  return value.is_object() ? json_wording(is_wrapped ? value.children[0] : wording_member(value)) : value.text;
}

const JsonValue& json_options(const JsonValue& question) {
  const JsonValue& named = member_for(question, Role::options);
  const auto lettered = std::ranges::find_if(question.children, [](const JsonValue& member) {
    return member.children.size() >= 2 && member.children[0].name == "A" && member.children[1].name == "B" &&
           member.children[0].kind == JsonValue::Kind::string && member_named(member.name).role == Role::none;
  });
  const bool lists_letters =
      std::ranges::all_of(named.children, [](const JsonValue& each) { return each.text.size() == 1; });
  return lettered != question.children.end() && question.is_object() && lists_letters &&
                 member_for(question, Role::stem)
             ? *lettered
             : named;
}

JsonDraft read_json_options(const JsonValue& question) {
  JsonDraft draft{.item = {.text = json_stem(question)}};
  const JsonValue& outer = json_options(question);
  const JsonValue& options = outer ? outer : member_for(member_for(question, Role::stem), Role::options);
  if (maps_texts_to_marks(options)) {
    for (const JsonValue& option : options.children) {
      add_option(draft.item, {.text = {option.name}}, option.text == "true");
    }
    draft.labels.resize(draft.item.options.size());
    return draft;
  }
  const JsonValue& texts = options.member({"text"});
  auto values = vector_of((texts.is_array() ? texts : options).children, [](const JsonValue& one) { return &one; });
  if (std::ranges::all_of(values, [](const JsonValue* option) { return option->name.size() == 1; })) {
    std::ranges::stable_sort(values, {}, &JsonValue::name);
  }
  // Unused places at the end are dropped. One in the middle stays, or the key would name the next option.
  while (!values.empty() && (!*values.back() || (options.is_object() && !has_content(*values.back())))) {
    values.pop_back();
  }
  draft.item.options.reserve(std::min(values.size(), kMostOptions));
  for (const JsonValue* option : options || !member_for(question, Role::stem) ? values : flat_options(question)) {
    add_json_option(*option, draft);
  }
  if (draft.item.options.empty()) {
    std::string listed = options.text;
    read_written_options(listed.empty() ? draft.item.text.source : listed, draft);
  }
  const std::vector<JsonValue>& labels = options.member({"label"}).children;
  for (std::size_t option = 0; option < std::min(labels.size(), draft.labels.size()); ++option) {
    draft.labels[option] = labels[option].text;
  }
  draft.labels.resize(draft.item.options.size());
  const std::vector<JsonValue>& reasons = member_for(question, Role::reason).children;
  for (const JsonValue& reason : reasons) {
    const auto option = static_cast<std::size_t>(reason.name.empty() ? &reason - reasons.data()
                                                                     : std::ranges::find(draft.labels, reason.name) -
                                                                           draft.labels.begin());
    if (option < draft.item.options.size()) {
      draft.item.options[option].explanation.source = json_wording(reason);
    }
  }
  if (const std::vector<std::string> wrong = json_distractors(question); !wrong.empty() && !options) {
    read_trivia_options(json_key(question), wrong, draft.item);
  } else if (draft.item.options.empty() && scan::is_any(json_key(question).text, {"true", "false"})) {
    draft.item.options = {{.text = {"True"}}, {.text = {"False"}}};
  }
  return draft;
}

}  // namespace ogive::data
