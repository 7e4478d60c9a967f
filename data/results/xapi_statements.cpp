#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "ogive/data/input/json_value.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/markup/text_writer.hpp"
#include "ogive/data/matching/stable_id.hpp"
#include "ogive/data/records/typed_answer.hpp"
#include "ogive/data/results/formats.hpp"
#include "ogive/data/results/log_builder.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/dates.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

/// "answered" for http://adlnet.gov/expapi/verbs/answered.
std::string_view verb_of(const JsonValue& statement) {
  const std::string_view id = statement.member({"verb"}).member({"id"}).text;
  return id.substr(id.find_last_of("/#") + 1);
}

/// From a language map: English, or else the first.
std::string_view in_one_language(const JsonValue& texts) {
  const auto english = std::ranges::find_if(
      texts.children, [](const JsonValue& text) { return scan::starts(text.name, {"en"}) && !text.text.empty(); });
  return trim(english != texts.children.end() ? english->text
              : texts.children.empty()        ? texts.text
                                              : texts.children.front().text);
}

/// An ISO 8601 duration such as "PT1M7.5S". Years and months have no fixed length.
std::optional<float> seconds_of_duration(std::string_view duration) {
  constexpr std::array<std::tuple<char, bool, double>, 5> kUnits{
      {{'W', false, 604'800.0}, {'D', false, 86'400.0}, {'H', true, 3'600.0}, {'M', true, 60.0}, {'S', true, 1.0}}};
  if (!scan::take(duration, {"P"}) || duration.empty()) {
    return std::nullopt;
  }
  double seconds = 0.0;
  for (bool in_time = false; !duration.empty(); duration.remove_prefix(1)) {
    in_time = in_time || scan::take(duration, {"T"});
    const std::optional<double> count =
        parse_number(scan::take_while(duration, [](char c) { return scan::is_digit(c) || c == '.' || c == ','; }));
    const auto* unit = std::ranges::find_if(kUnits, [&](const auto& known) {
      return duration.starts_with(std::get<0>(known)) && in_time == std::get<1>(known);
    });
    if (!count || duration.empty() || (unit == kUnits.end() && *count > 0.0)) {
      return std::nullopt;
    }
    seconds += unit == kUnits.end() ? 0.0 : *count * std::get<2>(*unit);
  }
  return seconds < 1e9 ? std::optional(static_cast<float>(seconds)) : std::nullopt;
}

std::optional<Credit> credit_of_result(const JsonValue& result) {
  const auto score = [&](std::string_view name) { return parse_number(result.member({"score"}).member({name}).text); };
  const std::optional<double> scaled = score("scaled");
  const std::optional<double> raw = score("raw");
  const std::optional<double> most = score("max");
  const double least = score("min").value_or(0.0);
  if (most && *most <= least) {
    return std::nullopt;  // There was nothing to earn.
  }
  if (raw && most > 0.0) {
    // Below 0 lie penalties, and above it the points that everyone gets.
    const Credit credit{*raw - std::max(least, 0.0), *most - std::max(least, 0.0)};
    if (!scaled || (*scaled >= 1.0) == credit.is_full()) {
      return credit;
    }
  }
  return scaled ? std::optional(Credit{*scaled, 1.0}) : std::nullopt;
}

/// The ids in "golf[,]tetris".
std::vector<std::string_view> listed_choices(std::string_view pattern) {
  constexpr std::string_view kSeparator = "[,]";
  std::vector<std::string_view> ids;
  while (!pattern.empty()) {
    ids.push_back(trim(pattern.substr(0, pattern.find(kSeparator))));
    pattern.remove_prefix(
        std::min(pattern.size(), std::min(pattern.find(kSeparator), pattern.size()) + kSeparator.size()));
  }
  return ids;
}

/// H5P wraps its texts in a div or a p.
Text text_of_description(std::string_view description) {
  std::string_view end = trim(description);
  const bool is_wrapped = scan::starts(end, {"<div>", "<p>"}) && scan::take_end(end, {"</div>", "</p>"});
  Problems unheard;
  return is_wrapped ? TextWriter(unheard, {}).from_html(description) : Text{std::string(description)};
}

/// The text of the component with that id, or else the id.
std::string text_of_component(const JsonValue& components, std::string_view id) {
  const auto found =
      std::ranges::find_if(components.children, [&](const JsonValue& one) { return one.member({"id"}).text == id; });
  const Text text = found == components.children.end()
                        ? Text{}
                        : text_of_description(in_one_language(found->member({"description"})));
  return text.empty() ? std::string(id) : text.source;
}

/// The answer to a question that is typed, ordered or matched, as read_printed_answer takes it. Empty for other kinds.
std::string answer_in_parts(const JsonValue& definition, std::string_view response) {
  const std::string type = scan::slug(definition.member({"interactiontype"}).text);
  std::vector<std::string> parts;
  for (const std::string_view part : listed_choices(response)) {
    if (type == "sequencing") {
      parts.push_back(text_of_component(definition.member({"choices"}), part));
    } else if (const std::size_t dot = part.find("[.]"); type == "matching" && dot != std::string_view::npos) {
      parts.push_back(text_of_component(definition.member({"source"}), part.substr(0, dot)) + " -> " +
                      text_of_component(definition.member({"target"}), part.substr(dot + 3)));
    } else if (type == "fill-in" || type == "numeric") {
      parts.emplace_back(part);
    }
  }
  if (type == "fill-in" && response.ends_with("[,]")) {
    parts.emplace_back();
  }
  return type == "fill-in" ? join_answer(parts) : join(parts, "; ");
}

/// A question as an activity's definition gives it.
struct Interaction {
  Item question;
  std::vector<std::string_view> choice_ids;  // By option.

  Interaction(std::string_view id, const JsonValue& definition) {
    const std::string_view description = in_one_language(definition.member({"description"}));
    question.text =
        text_of_description(description.empty() ? in_one_language(definition.member({"name"})) : description);
    question.id = id.size() > limits::kIdBytes ? stable_id({.text = {std::string(id)}}) : std::string(id);
    const std::string type = scan::slug(definition.member({"interactiontype"}).text);
    if (type == "true-false") {
      choice_ids = {"true", "false"};
      question.options = {{.text = {"True"}}, {.text = {"False"}}};
    }
    const std::vector<JsonValue>& choices = definition.member({"choices"}).children;
    for (std::size_t at = 0; type == "choice" && choices.size() <= kMostOptions && at < choices.size(); ++at) {
      choice_ids.emplace_back(choices[at].member({"id"}).text);
      question.options.push_back({.text = text_of_description(in_one_language(choices[at].member({"description"})))});
    }
    const std::vector<JsonValue>& patterns = definition.member({"correctresponsespattern"}).children;
    if (std::ranges::any_of(question.options, [](const Option& option) { return option.text.empty(); })) {
      choice_ids.clear();
      question.options.clear();
    } else if (patterns.size() == 1 && question.options.size() > 1 && !question.text.empty()) {
      for (const std::string_view right : listed_choices(patterns.front().text)) {
        const std::optional<std::size_t> option = option_of(right);
        question.key = option ? question.key.with(*option) : Choice();
        if (!option) {
          break;
        }
      }
    }
  }

  [[nodiscard]] std::optional<std::size_t> option_of(std::string_view id) const {
    const auto found = std::ranges::find(choice_ids, id);
    return found == choice_ids.end() ? std::nullopt : std::optional<std::size_t>(found - choice_ids.begin());
  }

  /// The chosen options' texts, since the bank may have them in another order.
  [[nodiscard]] std::string answer_of(std::string_view response) const {
    std::vector<std::string> texts;
    for (const std::string_view id : listed_choices(response)) {
      const std::optional<std::size_t> option = option_of(id);
      texts.emplace_back(option ? question.options[*option].text.source : id);
    }
    // An id alone, such as "2", could be taken for the text of another option.
    const bool is_named = std::ranges::all_of(listed_choices(response), [&](std::string_view id) {
      return option_of(id) || (choice_ids.empty() && !parse_number(id) && id.size() > 1);
    });
    return is_named ? join(texts, ";") : "";
  }
};

class StatementReader {
 public:
  StatementReader(const std::string& file, Problems& problems) : file_(file), problems_(problems), collector_(file) {
    collector_.log.marks_are_final = true;
    collector_.log.answers_are_text = true;
  }

  void gather(const JsonValue& value) {
    if (const JsonValue& inner = value.member({"statements", "statement"}); inner && !value.member({"verb"})) {
      gather(inner);
      if (!value.member({"more"}).text.empty()) {
        problems_.warn({file_, value.member({"more"}).line},
                       "the record store has more statements than this page. Import the pages under \"more\" too.");
      }
    } else if (value.is_array()) {
      std::ranges::for_each(value.children, [this](const JsonValue& child) { gather(child); });
    } else if (verb_of(value).empty() || !value.member({"actor"}).is_object() ||
               !value.member({"object"}).is_object()) {
      problems_.fault({file_, value.line}, "a statement needs an actor, a verb with an id, and an object.");
    } else {
      statements_.push_back(&value);
      note_for_others(value);
    }
  }

  ResponseLog read() {
    for (const JsonValue* statement : statements_) {
      read_statement(*statement);
    }
    // A record store lists the newest first, and several may fall within one second.
    std::ranges::stable_sort(rows_, {},
                             [](const TimedRow& timed) { return std::pair(timed.row.time, timed.fraction); });
    for (const TimedRow& timed : rows_) {
      collector_.add(timed.row, timed.credit);
    }
    return collector_.release(std::string(kXapiStatements), problems_);
  }

 private:
  struct TimedRow {
    LogRow row;
    std::string_view fraction;  // Of its second, as digits.
    std::optional<Credit> credit;
  };

  /// What a statement says that bears on others, wherever they stand.
  void note_for_others(const JsonValue& statement) {
    const JsonValue& object = statement.member({"object"});
    const std::string& id = object.member({"id"}).text;
    if (verb_of(statement) == "voided") {
      voided_.insert(fold(id));
    } else if (const JsonValue& definition = object.member({"definition"});
               definition.children.size() > definitions_.try_emplace(id, &definition).first->second->children.size()) {
      definitions_[id] = &definition;
    }
    if (const JsonValue& account = statement.member({"actor"}).member({"account"})) {
      home_pages_[account.member({"name"}).text].insert(account.member({"homepage"}).text);
    }
  }

  [[nodiscard]] std::string learner_of(const JsonValue& actor) const {
    std::string_view id = actor.member({"mbox", "mboxsha1sum", "openid"}).text;
    scan::take(id, {"mailto:"});
    const JsonValue& account = actor.member({"account"});
    if (!id.empty() || !account) {
      return std::string(trim(id));
    }
    const std::string& name = account.member({"name"}).text;
    return home_pages_.at(name).size() > 1 ? fmt::format("{} ({})", name, account.member({"homepage"}).text) : name;
  }

  /// Why a statement is no response, if it is none.
  [[nodiscard]] std::string reason_to_skip(const JsonValue& statement) {
    const JsonValue& object = statement.member({"object"});
    const JsonValue& actor = statement.member({"actor"});
    const std::string id = fold(statement.member({"id"}).text);
    const std::string_view verb = verb_of(statement);
    if (verb == "voided") {
      return "the statement voids another. A response that an earlier import stored stays.";
    }
    if (verb != "answered" && verb != "responded") {
      return fmt::format("the statement's verb is {}, not \"answered\".", in_quotes(verb));
    }
    if (!id.empty() && (voided_.contains(id) || !seen_.insert(id).second)) {
      return voided_.contains(id) ? "the statement was voided." : "the statement repeats an earlier one.";
    }
    if (!scan::is_any(object.member({"objecttype"}).text, {"", "Activity"}) ||
        object.member({"definition"}).member({"interactiontype"}).text == "compound") {
      return "the statement is not about one question.";
    }
    return actor.member({"objecttype"}).text == "Group" && learner_of(actor).empty()
               ? "a group without an identifier answered."
               : "";
  }

  void read_statement(const JsonValue& statement) {
    const Place place{file_, statement.line};
    if (std::string reason = reason_to_skip(statement); !reason.empty()) {
      problems_.skip(place, std::move(reason));
      return;
    }
    const std::string learner = learner_of(statement.member({"actor"}));
    const std::string& id = statement.member({"object"}).member({"id"}).text;
    const std::string& timestamp = statement.member({"timestamp", "stored"}).text;
    const std::optional<Time> time = parse_time(timestamp, DateOrder::day_first);
    if (learner.empty() || learner.size() > limits::kIdBytes) {
      problems_.fault(place,
                      fmt::format("the actor needs an mbox, mbox_sha1sum, openid or account of at most {} bytes.",
                                  limits::kIdBytes));
    } else if (id.empty()) {
      problems_.fault(place, "the object needs an id.");
    } else if (!time && !timestamp.empty()) {
      problems_.fault(place, fmt::format("the timestamp is {}, but must be in ISO 8601.", in_quotes(timestamp)));
    } else {
      std::string_view fraction = std::string_view(timestamp).substr(std::min(timestamp.find('.'), timestamp.size()));
      scan::take(fraction, {"."});
      add_response(statement, learner,
                   {{.time = time, .line = statement.line}, scan::take_while(fraction, scan::is_digit)});
    }
  }

  void add_response(const JsonValue& statement, const std::string& learner, TimedRow timed) {
    const JsonValue& object = statement.member({"object"});
    const JsonValue& result = statement.member({"result"});
    const std::string& id = object.member({"id"}).text;
    const JsonValue& own = object.member({"definition"});
    const JsonValue& definition = own.member({"choices"}) ? own : *definitions_.at(id);
    const Interaction interaction(id, definition);
    std::string answer = answer_in_parts(definition, result.member({"response"}).text);
    answer = answer.empty() ? interaction.answer_of(result.member({"response"}).text) : answer;
    LogRow& row = timed.row;
    const std::optional<bool> success = parse_yes_no(result.member({"success"}).text);
    timed.credit = credit_of_result(result);
    // Success may mean no more than a pass, so part marks outrank it.
    if (success && timed.credit && !timed.credit->is_partial() && *success != timed.credit->is_full()) {
      timed.credit.reset();
    }
    row.mark = timed.credit ? mark_for(timed.credit->is_full()) : success ? mark_for(*success) : Mark::none;
    if (row.mark == Mark::none && answer.empty()) {
      problems_.skip({file_, statement.line}, std::string(kUnmarkedStatement));
      return;
    }
    row.learner = collector_.learner(learner);
    row.item = collector_.question(interaction.question);
    row.answer = collector_.answer(answer);
    row.seconds = seconds_of_duration(result.member({"duration"}).text);
    rows_.push_back(timed);
  }

  const std::string& file_;
  Problems& problems_;
  LogCollector collector_;
  std::vector<const JsonValue*> statements_;
  std::set<std::string> voided_;
  std::set<std::string> seen_;
  StringMap<const JsonValue*> definitions_;           // The fullest of each activity.
  StringMap<std::set<std::string_view>> home_pages_;  // By the account's name.
  std::vector<TimedRow> rows_;
};

}  // namespace

bool looks_like_xapi(std::string_view bytes) {
  constexpr std::size_t kBytesSearched = 65'536;
  std::string start(bytes.substr(0, kBytesSearched));
  // What is left is the same in every encoding.
  std::erase_if(start, [](char c) { return static_cast<signed char>(c) <= ' '; });
  const auto has = [&](std::string_view part) { return start.find(part) != std::string::npos; };
  return scan::starts(start, {"{", "["}) && ((has(R"("actor":{)") && has(R"("verb":{)")) || has(R"("statements":[])"));
}

ResponseLog read_xapi_statements(InputFile file, Reading& reading) {
  const std::string name = file.name;
  if (file.bytes.size() > limits::kDocumentBytes) {
    throw Error::invalid({name}, fmt::format("the file is past the limit of {} MiB for JSON. Split it.",
                                             limits::kDocumentBytes / limits::kMebibyte));
  }
  const std::vector<JsonValue> values = parse_json_values(decode_text(std::move(file)), name, reading.problems);
  StatementReader reader(name, reading.problems);
  for (const JsonValue& value : values) {
    reader.gather(value);
  }
  ResponseLog log = reader.read();
  reading.layouts.push_back({.file = name, .format = log.format});
  reading.problems.throw_if_faulty();
  return log;
}

}  // namespace ogive::data
