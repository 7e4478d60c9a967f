#include "ogive/engine/exam/shuffle.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>
#include <span>
#include <vector>

#include "ogive/data/text/strings.hpp"
#include "ogive/irt/random.hpp"

namespace ogive::engine {
namespace {

std::vector<std::string> ascii_words(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace_if(
      spaced, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, ' ');
  return data::split(spaced, ' ');
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// "None of the above", "All of these", "Both of them", "Neither", "No answer is correct".
bool speaks_of_other_options(std::string_view text) {
  const std::vector<std::string> words = ascii_words(data::fold(text));
  const auto has = [&](std::initializer_list<std::string_view> wanted) {
    return std::ranges::any_of(words, [&](const std::string& word) { return is_one_of(word, wanted); });
  };
  constexpr std::size_t kLongestPhrase = 10;
  return words.size() <= kLongestPhrase && has({"all", "none", "both", "neither", "either", "any", "no"}) &&
         ((words.size() == 1 && words.front() != "no") ||
          has({"above", "below", "these", "those", "them", "foregoing", "preceding", "previous", "following", "listed",
               "mentioned", "options", "answer", "answers", "choices", "others", "correct"}));
}

bool has_fixed_order(const data::Item& item) {
  const auto cites_letters = [&](const data::Text& text) {
    return cites_option_letters(text.source, item.options.size());
  };
  return item.keeps_order || cites_letters(item.text) ||
         std::ranges::any_of(item.options, cites_letters, &data::Option::text);
}

}  // namespace

bool cites_option_letters(std::string_view text, std::size_t option_count) {
  const std::vector<std::string> words = ascii_words(text);
  const auto is_letter = [&](std::size_t at, char first) {
    return at < words.size() && words[at].size() == 1 && static_cast<std::size_t>(words[at][0] - first) < option_count;
  };
  // A bare "A" is usually the article, and "(a) and (b)" counts only where there is little else.
  const bool terse = words.size() <= 6;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (!is_letter(at, 'A') && !(terse && is_letter(at, 'a'))) {
      continue;
    }
    const char first = is_letter(at, 'A') ? 'A' : 'a';
    const std::string before = at > 0 ? data::fold(words[at - 1]) : "";
    const std::string after = at + 1 < words.size() ? words[at + 1] : "";
    const bool listed =
        is_letter(at + 1, first) || (is_one_of(after, {"and", "or", "nor"}) && is_letter(at + 2, first));
    const bool named = is_one_of(before, {"option", "options", "answer", "answers", "choice", "choices", "only"}) ||
                       is_one_of(after, {"is", "only"});
    if (listed || (named && first == 'A')) {
      return true;
    }
  }
  return false;
}

bool takes_any_order(const data::Item& item) {
  return !has_fixed_order(item) && std::ranges::none_of(item.options, [](const data::Option& option) {
    return speaks_of_other_options(option.text.source);
  });
}

std::string shuffled_order(const data::Item& item, std::uint64_t seed) {
  if (has_fixed_order(item)) {
    return {};
  }
  std::string order;
  for (std::size_t option = 0; option < item.options.size(); ++option) {
    order += data::option_label(option);
  }
  irt::Random random(seed);
  for (std::size_t start = 0, end = 0; end <= order.size(); ++end) {
    if (end == order.size() || speaks_of_other_options(item.options[end].text.source)) {
      std::span<char> run = std::span(order).subspan(start, end - start);
      random.shuffle(run);
      start = end + 1;
    }
  }
  return order;
}

std::vector<std::size_t> shown_choices(const data::Item& item, std::size_t part, const data::SessionRules& rules) {
  const std::vector<data::Text>& choices = item.parts[part].choices;
  std::vector<std::size_t> order(choices.size());
  std::iota(order.begin(), order.end(), 0);
  const bool tells_key = item.kind == data::QuestionKind::ordering || item.kind == data::QuestionKind::matching;
  const bool is_statement = !item.parts[part].prompt.empty() && choices.size() == 2;  // Yes stays before No.
  if (tells_key || (rules.shuffle_options && !item.keeps_order && !is_statement)) {
    std::ranges::sort(order, {}, [&](std::size_t choice) -> const std::string& { return choices[choice].source; });
    const std::uint64_t stream = std::accumulate(item.id.begin(), item.id.end(), std::uint64_t{tells_key ? 0 : part},
                                                 [](std::uint64_t sum, unsigned char c) { return 131 * sum + c; });
    irt::Random(~rules.seed, stream).shuffle(order);
  }
  return order;
}

OptionOrder::OptionOrder(const data::Item& item, std::string_view order)
    : order_(order.size() == item.options.size() ? order : "") {}

std::size_t OptionOrder::in_bank(std::size_t shown) const {
  return shown < order_.size() ? static_cast<std::size_t>(order_[shown] - 'A') : shown;
}

data::Choice OptionOrder::in_bank(data::Choice shown) const {
  data::Choice stored;
  for (std::size_t option = 0; !shown.fits(option); ++option) {
    stored = shown.contains(option) ? stored.with(in_bank(option)) : stored;
  }
  return stored;
}

data::Choice OptionOrder::as_shown(data::Choice stored) const {
  data::Choice shown;
  for (std::size_t option = 0; shown.size() < stored.size(); ++option) {
    shown = stored.contains(in_bank(option)) ? shown.with(option) : shown;
  }
  return shown;
}

bool OptionOrder::is_shuffled() const { return !std::ranges::is_sorted(order_); }

}  // namespace ogive::engine
