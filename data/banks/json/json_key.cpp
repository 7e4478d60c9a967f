#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "ogive/data/banks/json/record.hpp"
#include "ogive/data/banks/notation/written_key.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/tables/layouts/answers.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

std::span<const JsonValue> key_parts(const JsonValue& key) {
  return key.is_scalar() ? std::span(&key, 1) : std::span(key.children);
}

std::optional<std::size_t> key_number(std::string_view text) {
  text = trim(text);
  scan::take_end(text, {".0"});
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::optional<Choice> option_with_label(std::string_view text, std::span<const std::string> labels) {
  labels = labels.first(std::min(labels.size(), kMostOptions));
  const auto found = std::ranges::find(labels, text);
  return found == labels.end() ? std::nullopt
                               : std::optional(Choice::of(static_cast<std::size_t>(found - labels.begin())));
}

std::optional<Choice> option_with_text(std::string_view text, const Item& item) {
  const std::span options = std::span(item.options).first(std::min(item.options.size(), kMostOptions));
  auto found =
      std::ranges::find(options, text, [](const Option& each) -> const std::string& { return each.text.source; });
  if (found == options.end()) {
    found = std::ranges::find(options, fold(text), [](const Option& option) { return fold(option.text.source); });
  }
  return found == options.end() ? std::nullopt
                                : std::optional(Choice::of(static_cast<std::size_t>(found - options.begin())));
}

/// One of several answers, as in {"platform": ["D"], "community": ["B"]}.
const JsonValue& answer_within(const JsonValue& answers, Role role) {
  const auto found = std::ranges::find_if(answers.children, [role](const JsonValue& answer) {
    return !scan::is_any(answer.text, {"true", "false"}) && has_content(answer) && whose_answer(answer.name) == role;
  });
  return found == answers.children.end() ? answers.member({}) : *found;
}

}  // namespace

const JsonValue& json_key(const JsonValue& question) {
  // QuizAPI's flags are kept up, and its single "correct_answer" is not.
  const JsonValue& flags = question.member({"correctanswers"});
  const bool has_flags = flags.is_object() && std::ranges::count(flags.children, "true", &JsonValue::text) > 0;
  const JsonValue& stated = has_flags ? flags : member_for(question, Role::key);
  const JsonValue& suggested = member_for(question, Role::suggested_key);
  const JsonValue& key = has_content(stated) || !suggested ? stated : suggested;
  const JsonValue& options = json_options(question);
  const JsonValue& found =
      key || !options || scan::equals(options.name, "answers") ? key : question.member({"answers", "label", "a"});
  for (const Role role : {Role::key, Role::suggested_key}) {
    if (const JsonValue& inner = answer_within(found, role)) {
      return inner;
    }
  }
  return found;
}

const JsonValue& json_pick(const JsonValue& question) {
  const JsonValue& inner = answer_within(question.member({"answers", "answer"}), Role::pick);
  return inner ? inner : member_for(question, Role::pick);
}

void JsonKeyReader::observe(const JsonValue& key, const JsonDraft& draft) {
  const Item& item = draft.item;
  if (item.options.size() < 2 || !item.key.empty() || key_parts(key).size() > kMostOptions) {
    return;
  }
  for (const JsonValue& part : key_parts(key)) {
    const std::optional<std::size_t> number = key_number(part.text);
    if (!number) {
      // Where other keys are options' texts, so is "C" among the options Java, C and Go.
      const std::optional<Choice> letters = Choice::parse(part.text);
      letters_are_labels_ = letters_are_labels_ &&
                            ((letters && letters->fits(item.options.size())) || !option_with_text(part.text, item));
      continue;
    }
    first_number_line_ = first_number_line_ == 0 ? part.line : first_number_line_;
    zero_line_ = *number == 0 ? part.line : zero_line_;
    last_line_ = *number == item.options.size() ? part.line : last_line_;
    numbers_are_labels_ = numbers_are_labels_ && option_with_label(part.text, draft.labels);
    numbers_are_texts_ = numbers_are_texts_ && option_with_text(part.text, item);
    quoted_ = quoted_ || part.kind == JsonValue::Kind::string;
    called_index_ = called_index_ || mentions_any(key.name, {"ind", "idx"});
  }
}

void JsonKeyReader::settle(const std::string& file, Problems& problems) {
  numbers_are_labels_ = numbers_are_labels_ && !called_index_;
  numbers_are_texts_ = numbers_are_texts_ && !called_index_;
  if (numbers_are_labels_ || numbers_are_texts_) {
    return;
  }
  if (zero_line_ != 0 && last_line_ != 0) {
    throw Error::invalid({file, last_line_}, fmt::format("this key counts the options from 1, but the one on line {} "
                                                         "counts them from 0. Give the keys as letters.",
                                                         zero_line_));
  }
  first_option_ = last_line_ != 0 || (zero_line_ == 0 && quoted_ && !called_index_) ? 1 : 0;
  if (zero_line_ == 0 && last_line_ == 0 && !called_index_) {
    problems.warn({file, first_number_line_}, doubt_about_first_option(first_option_));
  }
}

std::optional<Choice> JsonKeyReader::read(const JsonValue& key, const JsonDraft& draft) const {
  const std::span<const JsonValue> parts = key_parts(key);
  if (parts.size() > kMostOptions) {
    return std::nullopt;
  }
  const auto is_flag = [](const JsonValue& part) { return scan::is_any(part.text, {"true", "false"}); };
  if (parts.size() >= draft.item.options.size() && std::ranges::all_of(parts, is_flag)) {
    return options_where(parts.size(), [&](std::size_t option) { return scan::equals(parts[option].text, "true"); });
  }
  Choice whole;
  for (const JsonValue& each : parts) {
    const std::optional<Choice> part = read_part(each, draft);
    if (!part) {
      return std::nullopt;
    }
    whole = joined(whole, *part);
  }
  return whole;
}

std::optional<Choice> JsonKeyReader::read_part(const JsonValue& part, const JsonDraft& draft) const {
  const Item& item = draft.item;
  std::string_view text =
      trim(part.is_object() ? part.member({"label", "letter", "id", "key", "index", "text"}).text : part.text);
  if (text.empty()) {
    return Choice();
  }
  const std::optional<Choice> labelled = option_with_label(text, draft.labels);
  const std::optional<Choice> worded = option_with_text(text, item);
  if (const std::optional<std::size_t> number = key_number(text)) {
    const bool counted = *number >= first_option_ && *number - first_option_ < item.options.size();
    return numbers_are_labels_  ? labelled
           : numbers_are_texts_ ? worded
           : counted            ? std::optional(Choice::of(*number - first_option_))
                                : std::nullopt;
  }
  const std::optional<Choice> letters = Choice::parse(text);
  if (labelled || (worded && !(letters_are_labels_ && letters && letters->fits(item.options.size())))) {
    return labelled ? labelled : worded;
  }
  if (letters && (text.size() == 1 || letters->fits(item.options.size()))) {
    return letters;
  }
  std::vector<std::string> wordings(item.options.size());
  std::ranges::transform(item.options, wordings.begin(), [](const Option& option) { return option.text.source; });
  if (const Choice written = take_written_key(text, wordings); !written.empty() && written.fits(item.options.size())) {
    return written;
  }
  const std::optional<Choice> texts = parse_answer(part.text, item, AnswerStyle::text);  // "Paris; Nice"
  return texts ? texts : parse_answer(part.text, item, AnswerStyle::letters);            // "(b)" or "Option B"
}

}  // namespace ogive::data
