#include "ogive/engine/import/likeness.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

#include "ogive/data/markup/text_writer.hpp"
#include "ogive/data/matching/text_forms.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/unmarked.hpp"

namespace ogive::engine {
namespace {

std::vector<unsigned> byte_pairs(std::string_view text) {
  std::vector<unsigned> pairs;
  unsigned previous = 0;
  for (const unsigned char byte : text) {
    pairs.push_back(previous << 8U | byte);
    previous = byte;
  }
  pairs.push_back(previous << 8U);
  std::ranges::sort(pairs);
  return pairs;
}

/// Whether each of two sorted lists has something that the other lacks.
bool each_has_more(const std::vector<std::string>& first, const std::vector<std::string>& second) {
  return !std::ranges::includes(first, second) && !std::ranges::includes(second, first);
}

/// A picture that was once left out may be kept now, so only those of one kind can be compared.
std::vector<std::string> sorted_pictures(std::string_view text, bool embedded) {
  std::vector<std::string> pictures;
  for (const std::string_view picture : data::pictures_in(text)) {
    if (picture.starts_with("data:") == embedded) {
      pictures.emplace_back(picture);
    }
  }
  std::ranges::sort(pictures);
  return pictures;
}

bool shows_other_pictures(const data::Item& given, const data::Item& stored, bool embedded) {
  const auto in_options = [&](const data::Item& item) {
    return std::ranges::any_of(item.options, [&](const data::Option& option) {
      return !sorted_pictures(data::plain_form(option.text), embedded).empty();
    });
  };
  return each_has_more(sorted_pictures(data::plain_form(given.text), embedded),
                       sorted_pictures(data::plain_form(stored.text), embedded)) ||
         (in_options(given) && in_options(stored) && 2 * shared_options(given, stored) <= stored.options.size());
}

std::multiset<std::string> keyed_letters(const data::Item& item, data::Choice key) {
  std::multiset<std::string> texts;
  for (std::size_t option = 0; option < item.options.size(); ++option) {
    if (key.contains(option)) {
      texts.insert(data::without_spaces(data::unmarked(data::plain_form(item.options[option].text))));
    }
  }
  return texts;
}

std::string letters_in(const data::Text& text) { return data::letters_of(data::plain_form(text)); }

/// For a text that was stored with its tags.
std::string letters_as_html(const data::Text& text) {
  constexpr std::size_t kLongest = 20'000;
  if (text.source.size() > kLongest || text.source.find_first_of("<&") == std::string::npos) {
    return letters_in(text);
  }
  try {
    data::Problems unheard;
    return letters_in(data::TextWriter(unheard, {}).from_html(text.source));
  } catch (const data::Error&) {
    return letters_in(text);  // It is past a limit of HTML, so it was none.
  }
}

}  // namespace

double text_similarity(std::string_view first, std::string_view second) {
  const std::vector<unsigned> firsts = byte_pairs(first);
  const std::vector<unsigned> seconds = byte_pairs(second);
  std::vector<unsigned> common;
  std::ranges::set_intersection(firsts, seconds, std::back_inserter(common));
  return 2.0 * static_cast<double>(common.size()) / static_cast<double>(firsts.size() + seconds.size());
}

std::multiset<std::string> option_texts(const data::Item& item, std::optional<data::Choice> chosen) {
  std::multiset<std::string> texts;
  for (std::size_t option = 0; option < item.options.size(); ++option) {
    if (!chosen || chosen->contains(option)) {
      const std::string plain = data::plain_form(item.options[option].text);
      std::string text = data::letters_of(plain);
      for (const std::string_view picture : data::pictures_in(plain)) {
        text += picture;
      }
      texts.insert(std::move(text));
    }
  }
  return texts;
}

std::size_t shared_options(const data::Item& first, const data::Item& second) {
  std::vector<std::string> shared;
  std::ranges::set_intersection(option_texts(first), option_texts(second), std::back_inserter(shared));
  return shared.size();
}

std::string bare_letters(std::string_view letters) {
  std::string kept;
  data::scan::take(letters, {"a.", "a)"});
  for (std::size_t at = 0; at < letters.size(); ++at) {
    const char c = letters[at];
    const std::size_t length = c == '<'   ? letters.substr(at, 100).find('>')
                               : c == '&' ? letters.substr(at, 8).find(';')
                                          : 0;
    at += length == std::string_view::npos ? 0 : length;
    kept.append(data::scan::is_word_byte(c) ? 1 : 0, c);
  }
  return kept;
}

bool mends(const data::Item& given, const data::Item& stored, bool same_id) {
  if (given.is_bare() || given.options.size() != stored.options.size() || given.key != stored.key) {
    return false;
  }
  const auto overlaps = [](const std::string& now, const std::string& before) {
    return !now.empty() && !before.empty() &&
           (before.starts_with(now) || before.ends_with(now) || now.starts_with(before) || now.ends_with(before));
  };
  for (std::size_t option = 0; option < given.options.size(); ++option) {
    const std::string now = letters_in(given.options[option].text);
    const std::string before = letters_in(stored.options[option].text);
    const bool was_lettered =
        before.size() == now.size() + 2 && before.ends_with(now) && before[0] == 'a' + static_cast<int>(option);
    if (now != before && !was_lettered && !before.starts_with(now + "<details") &&
        !(same_id && overlaps(now, before)) && now != letters_as_html(stored.options[option].text)) {
      return false;
    }
  }
  constexpr std::size_t kTellingStem = 20;
  const std::string now = letters_in(given.text);
  const std::string before = letters_in(stored.text);
  std::string_view label = before;
  const bool was_numbered = !now.empty() && data::scan::take_end(label, {now}) &&
                            data::scan::take_end(label, {".", ")", ":"}) && !label.empty() &&
                            data::scan::is_digit(label.back()) && !data::scan::is_digit(now.front());
  // True and false say little about which question it is.
  const bool may_differ = same_id || (given.options.size() > 2 && std::min(now.size(), before.size()) >= kTellingStem);
  return was_numbered || (may_differ && overlaps(now, before)) || (!now.empty() && now == letters_as_html(stored.text));
}

Kinship kinship(const data::Item& given, const data::Item& stored, data::Choice imported_key) {
  if (given.text.empty() || stored.text.empty() || (given.text == stored.text && given.options == stored.options)) {
    return Kinship::same;
  }
  const std::vector<std::string> given_emphasis = data::emphasised_words(given.text);
  const std::vector<std::string> stored_emphasis = data::emphasised_words(stored.text);
  if (each_has_more(given_emphasis, stored_emphasis) || shows_other_pictures(given, stored, true) ||
      shows_other_pictures(given, stored, false)) {
    return Kinship::other;
  }
  const std::string given_stem = data::plain_form(given.text);
  const std::string stored_stem = data::plain_form(stored.text);
  const std::multiset<std::string> key = keyed_letters(given, given.key);
  const bool keys_differ = !given.is_bare() && !stored.is_bare() && key != keyed_letters(stored, stored.key) &&
                           key != keyed_letters(stored, imported_key);
  if (data::symbols_differ(given_stem, stored_stem)) {
    return keys_differ ? Kinship::other : Kinship::doubtful;
  }
  const bool marks_differ =
      data::letters_of(given_stem) == data::letters_of(stored_stem) &&
      (given_emphasis != stored_emphasis || data::without_spaces(data::without_code_marks(given_stem)) !=
                                                data::without_spaces(data::without_code_marks(stored_stem)));
  return keys_differ && marks_differ ? Kinship::doubtful : Kinship::same;
}

}  // namespace ogive::engine
