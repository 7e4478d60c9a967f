#include "ogive/engine/import/likeness.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

#include <fmt/format.h>

#include "ogive/data/markup/text_writer.hpp"
#include "ogive/data/matching/offered_texts.hpp"
#include "ogive/data/matching/text_forms.hpp"
#include "ogive/data/records/marking.hpp"
#include "ogive/data/records/typed_answer.hpp"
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
    return std::ranges::any_of(data::offered_texts(item), [&](const data::Text* text) {
      return !sorted_pictures(data::plain_form(*text), embedded).empty();
    });
  };
  return each_has_more(sorted_pictures(data::plain_form(given.text), embedded),
                       sorted_pictures(data::plain_form(stored.text), embedded)) ||
         (in_options(given) && in_options(stored) &&
          2 * shared_options(given, stored) <= data::offered_texts(stored).size());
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

std::string letters_and_pictures(const data::Text& text) {
  const std::string plain = data::plain_form(text);
  std::string letters = data::letters_of(plain);
  for (const std::string_view picture : data::pictures_in(plain)) {
    letters += picture;
  }
  return letters;
}

std::multiset<std::string> letters_and_pictures_of(const std::vector<const data::Text*>& texts) {
  std::multiset<std::string> all;
  for (const data::Text* text : texts) {
    all.insert(letters_and_pictures(*text));
  }
  return all;
}

std::size_t count_shared(const std::multiset<std::string>& first, const std::multiset<std::string>& second) {
  std::vector<std::string> shared;
  std::ranges::set_intersection(first, second, std::back_inserter(shared));
  return shared.size();
}

/// A number that was once asked for as a text is still the same question.
bool kinds_differ(const data::Item& first, const data::Item& second) {
  const auto family = [](const data::Item& item) {
    return item.kind == data::QuestionKind::number ? data::QuestionKind::text : item.kind;
  };
  return !first.is_bare() && !second.is_bare() && family(first) != family(second);
}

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
  if (!chosen) {
    return letters_and_pictures_of(data::offered_texts(item));
  }
  std::multiset<std::string> texts;
  for (std::size_t option = 0; option < item.options.size(); ++option) {
    if (chosen->contains(option)) {
      texts.insert(letters_and_pictures(item.options[option].text));
    }
  }
  return texts;
}

std::size_t shared_options(const data::Item& first, const data::Item& second) {
  return count_shared(option_texts(first), option_texts(second));
}

double share_of_parts(const data::Item& first, const data::Item& second) {
  double least = 1.0;
  for (const auto offered : {&data::offered_prompts, &data::offered_choices}) {
    const std::multiset<std::string> firsts = letters_and_pictures_of(offered(first));
    const std::multiset<std::string> seconds = letters_and_pictures_of(offered(second));
    if (const std::size_t most = std::max(firsts.size(), seconds.size()); most > 0) {
      least = std::min(least, static_cast<double>(count_shared(firsts, seconds)) / static_cast<double>(most));
    }
  }
  return least;
}

std::multiset<std::string> answer_texts(const data::Item& item, bool picks) {
  std::multiset<std::string> texts;
  for (std::size_t place = 0; place < item.parts.size(); ++place) {
    const data::Part& part = item.parts[place];
    for (const data::Accepted& accepted : part.accepted) {
      if (!accepted.by_owner && part.kind != data::PartKind::pick) {
        texts.insert(data::comparable_answer(data::describe(accepted), part.match_case));
      } else if (!accepted.by_owner && picks) {
        texts.insert(fmt::format("{} {}", part.prompt.empty() ? std::to_string(place) : letters_in(part.prompt),
                                 letters_in(part.choices.at(static_cast<std::size_t>(accepted.answer[0] - 'A')))));
      }
    }
  }
  return texts;
}

bool typed_answers_differ(const data::Item& first, const data::Item& second) {
  const auto accepts_any_of = [](const data::Part& part, const data::Part& other) {
    return std::ranges::any_of(other.accepted, [&](const data::Accepted& accepted) {
      return part.kind != data::PartKind::pick && other.kind != data::PartKind::pick &&
             data::mark_part(part, accepted.answer) > 0;
    });
  };
  for (const data::Part& part : first.parts) {
    if (std::ranges::any_of(second.parts, [&](const data::Part& other) {
          return accepts_any_of(part, other) || accepts_any_of(other, part);
        })) {
      return false;
    }
  }
  return !answer_texts(first, false).empty() && !answer_texts(second, false).empty();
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
  if (given.options.empty() || given.options.size() != stored.options.size() || given.key != stored.key) {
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
  if (kinds_differ(given, stored)) {
    return Kinship::other;
  }
  if (given.text.empty() || stored.text.empty() ||
      (given.text == stored.text && given.options == stored.options && given.parts == stored.parts)) {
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
  const bool keys_differ = typed_answers_differ(given, stored) ||
                           (!given.options.empty() && !stored.options.empty() &&
                            key != keyed_letters(stored, stored.key) && key != keyed_letters(stored, imported_key));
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
