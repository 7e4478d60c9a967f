#include "ogive/engine/exam/rules.hpp"

#include <algorithm>
#include <random>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/engine/exam/modes.hpp"
#include "ogive/engine/exam/selection/rules.hpp"

namespace ogive::engine {
namespace {

constexpr double kUsualPrecision = 0.3;
constexpr int kUsualMinLength = 10;
constexpr int kUsualMaxLength = 30;
constexpr auto kTodayDecides =
    "today's work chooses its own mode, length, time and questions; the minutes a day are set in the study plan";

template <typename Number>
void check_option(std::string_view name, std::optional<Number> value, double least, double most) {
  if (value && !(*value >= least && *value <= most)) {
    throw data::Error::invalid(fmt::format("the {} is {}, but must be from {} to {}", name, *value, least, most));
  }
}

void refuse_options_if(bool contradiction, const char* message) {
  if (contradiction) {
    throw data::Error::invalid(message);
  }
}

/// The bank's own spelling of a domain or topic, among its sorted `names`.
std::string spelled_as_in_bank(std::string_view what, const std::string& name, const std::vector<std::string>& names) {
  if (std::ranges::binary_search(names, name)) {
    return name;
  }
  const auto found = std::ranges::find(names, data::fold(name), data::fold);
  if (found == names.end()) {
    throw data::Error::invalid(fmt::format("no question has the {} \"{}\"{}", what, name, data::suggest(name, names)));
  }
  return *found;
}

/// A single name goes into `one`, and several into `several`.
void resolve_names(std::string_view what, std::vector<std::string> asked, const std::vector<std::string>& in_bank,
                   std::string& one, std::vector<std::string>& several) {
  if (!one.empty()) {
    asked.insert(asked.begin(), std::exchange(one, {}));
  }
  for (const std::string& name : asked) {
    if (std::string spelled = spelled_as_in_bank(what, name, in_bank); std::ranges::count(several, spelled) == 0) {
      several.push_back(std::move(spelled));
    }
  }
  if (several.size() == 1 && !several.front().empty()) {
    one = std::exchange(several, {}).front();
  }
}

void resolve_focus(const SessionOptions& options, const data::Bank& bank, data::SessionRules& rules) {
  if (!limits_practice(options)) {
    return;
  }
  std::set<std::string> domains;
  std::set<std::string> topics;
  for (const data::Item& item : bank.items()) {
    domains.insert(item.domain);
    topics.insert(item.topics.begin(), item.topics.end());
  }
  resolve_names("domain", options.domains, {domains.begin(), domains.end()}, rules.domain, rules.domains);
  resolve_names("topic", options.topics, {topics.begin(), topics.end()}, rules.topic, rules.topics);
  if (options.only != PracticeSource::all) {
    rules.only = kPracticeSources.at(static_cast<std::size_t>(options.only));
  }
  std::set<data::ItemIndex> items;
  for (const std::string& id : options.items) {
    items.insert(bank.require(id));
  }
  rules.items.assign(items.begin(), items.end());
}

void resolve_adaptive_lengths(const SessionOptions& options, int real_length, bool counted, data::SessionRules& rules) {
  if (!rules.precision && !rules.confidence) {
    // Counts can be met only by an exam whose length is known beforehand.
    if (counted && !options.length && !options.min_length && !options.max_length) {
      rules.min_length = rules.max_length = std::min(real_length, kUsualMaxLength);
      return;
    }
    if (options.length) {
      rules.min_length = rules.max_length = *options.length;
      return;
    }
    rules.precision = kUsualPrecision;
  }
  // A target that was asked for may take as long as the real exam.
  const int usual_most =
      options.precision || options.confidence ? std::max(real_length, kUsualMaxLength) : kUsualMaxLength;
  rules.max_length =
      options.length.value_or(options.max_length.value_or(std::max(usual_most, options.min_length.value_or(0))));
  rules.min_length = options.min_length.value_or(std::min(kUsualMinLength, rules.max_length));
}

data::SessionMode mode_asked(const SessionOptions& options) {
  return options.form.empty() ? options.mode : data::SessionMode::mock;
}

bool sets_content(const SessionOptions& options) {
  return options.mode != data::SessionMode::adaptive || options.length || options.min_length || options.max_length ||
         options.precision || options.confidence || options.minutes || options.max_exposure || options.pilots > 0 ||
         options.select != data::SelectionRule::automatic || !options.form.empty() || limits_practice(options);
}

std::uint64_t fresh_session_seed() {
  thread_local std::mt19937_64 seeds{std::random_device{}()};
  return seeds();
}

}  // namespace

bool limits_practice(const SessionOptions& options) {
  return options.only != PracticeSource::all || !options.domain.empty() || !options.topic.empty() ||
         !options.domains.empty() || !options.topics.empty() || !options.items.empty();
}

void check_options(const SessionOptions& options) {
  refuse_options_if(options.today && sets_content(options), kTodayDecides);
  check_option("length", options.length, 1, kLongestSession);
  check_option("minimum length", options.min_length, 1, kLongestSession);
  check_option("maximum length", options.max_length, 1, kLongestSession);
  check_option("precision", options.precision, 0.01, 10);
  check_option("confidence", options.confidence, 0.51, 0.995);
  check_option("time limit in minutes", options.minutes, 0, 1'000'000);
  check_option("exposure cap", options.max_exposure, 0.001, 1);
  check_option("number of pilots", std::optional(options.pilots), 0, 100);

  const Mode& mode = mode_of(mode_asked(options));
  const bool has_target = options.precision || options.confidence;
  refuse_options_if(!options.form.empty() && mode_of(options.mode).teaches, kFormIsMock);
  refuse_options_if(!options.form.empty() && (has_target || options.min_length || options.max_length ||
                                              options.pilots > 0 || options.max_exposure),
                    "a form's questions are fixed, so it takes no precision, confidence, range of lengths, pilots or "
                    "exposure cap");
  refuse_options_if(options.min_length > options.length.value_or(options.max_length.value_or(kLongestSession)),
                    "the minimum length is above the maximum length");
  refuse_options_if(options.length && options.max_length, "give a length or a maximum length, not both");
  refuse_options_if(options.length && options.min_length && !has_target,
                    "a fixed length takes no minimum; give a maximum length instead");
  refuse_options_if(!mode.has_targets && (has_target || options.min_length || options.max_length),
                    "only an adaptive exam has a precision, a confidence or a range of lengths; give a length");
  refuse_options_if(!mode.teaches && limits_practice(options),
                    "only practice can be limited to a domain or a topic, or to certain questions");
  refuse_options_if(mode.teaches && (options.pilots > 0 || options.max_exposure),
                    "practice has no pilots and no exposure cap");
  refuse_options_if(mode.fixed_form && options.select != data::SelectionRule::automatic,
                    "a mock is a fixed form and takes no selection rule");
}

data::SessionRules resolve_rules(const SessionOptions& options, const data::Bank& bank) {
  check_options(options);
  data::SessionRules rules{.mode = mode_asked(options),
                           .select = std::string(selection_rule(options.select).name),
                           .precision = options.precision,
                           .confidence = options.confidence,
                           .minutes = options.minutes == 0.0 ? std::nullopt : options.minutes,
                           .max_exposure = options.max_exposure,
                           .pilots = options.pilots,
                           .shuffle_options = options.shuffle_options,
                           .domain = options.domain,
                           .topic = options.topic,
                           .seed = options.seed ? *options.seed : fresh_session_seed(),
                           .all_kinds = options.all_kinds};
  resolve_focus(options, bank, rules);

  const int stated_length = bank.blueprint.questions.value_or(data::Blueprint::kAssumedQuestions);
  const int real_length = std::min(stated_length, kLongestSession);
  const Mode& mode = mode_of(rules.mode);
  if (mode.has_targets) {
    resolve_adaptive_lengths(options, real_length, has_counts(bank.blueprint), rules);
    return rules;
  }

  rules.min_length = rules.max_length = options.length.value_or(mode.usual_length.value_or(real_length));
  if (!options.length && !rules.items.empty()) {
    rules.min_length = rules.max_length = std::min(static_cast<int>(rules.items.size()), kLongestSession);
  }
  if (!mode.usual_length && !options.minutes && bank.blueprint.minutes) {
    rules.minutes = *bank.blueprint.minutes * (rules.max_length + rules.pilots) / stated_length;
  }
  return rules;
}

}  // namespace ogive::engine
