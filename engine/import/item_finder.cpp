#include "ogive/engine/import/item_finder.hpp"

#include <algorithm>
#include <utility>

#include "ogive/data/matching/offered_texts.hpp"
#include "ogive/data/matching/text_forms.hpp"
#include "ogive/data/results/listed_id.hpp"
#include "ogive/data/results/printed_options.hpp"
#include "ogive/data/tables/header.hpp"
#include "ogive/data/text/unmarked.hpp"
#include "ogive/engine/import/likeness.hpp"
#include "ogive/engine/import/passage_import.hpp"

namespace ogive::engine {
namespace {

/// "7" for "Q07"; empty for an id that is not just a numbered question.
std::string question_number(std::string_view id) {
  const data::NumberedKeyword parts = data::split_numbered(data::keyword_of(id));
  const bool numbered = parts.number > 0 && (parts.word.empty() || data::is_among(parts.word, "q question item i #"));
  const std::size_t after_digits = id.find_first_not_of("0123456789", id.find_first_of("0123456789"));
  const bool has_parts = id.find_first_of("0123456789", after_digits) != std::string_view::npos;  // "Q1.1" is not 11.
  return numbered && !has_parts ? std::to_string(parts.number) : "";
}

std::optional<data::ItemIndex> only_one(std::span<const data::ItemIndex> items) {
  return items.size() == 1 ? std::optional(items.front()) : std::nullopt;
}

/// Whether a question with options or parts is another one than the stored item with its stem.
bool is_rival(const data::Item& question, const data::Item& stored) {
  if (stored.is_bare()) {
    return !data::listed_id_in(stored).empty();  // With the same options, that id would have found it.
  }
  if (!question.parts.empty() || !stored.parts.empty()) {
    return stored.parts.empty() ||
           (question.parts.empty() ? shared_options(question, stored) == 0 : share_of_parts(question, stored) <= 0.5);
  }
  const std::size_t shared = shared_options(question, stored);
  const std::size_t options = question.options.size();
  // A report that lists options without a key lists them all, so more than one corrected option is another question.
  return question.key.empty() ? shared + 1 < options || 2 * shared <= options : 2 * shared < options;
}

}  // namespace

ItemFinder::Fingerprint::Fingerprint(const data::Item& item)
    : stem(data::letters_of(data::plain_form(item.text))), passage(item.passage) {
  std::vector<std::string> texts;
  std::size_t hashes = 0;  // A sum, so that the options' order does not count.
  for (const data::Text* text : data::offered_texts(item)) {
    texts.push_back(data::letters_of(data::plain_form(*text)));
    hashes += std::hash<std::string>{}(text->source);
  }
  first_option = item.options.empty() ? "" : bare_letters(texts.front());
  for (const std::string& answer : answer_texts(item, false)) {
    texts.push_back('=' + answer);
  }
  std::ranges::sort(texts);
  options = data::join(texts, "\n");
  verbatim = std::to_string(std::hash<std::string>{}(item.text.source) * 31 + hashes);
}

std::string ItemFinder::Fingerprint::value_of(Key key, const std::string& id) const {
  constexpr std::size_t kEdgeBytes = 16;
  switch (key) {
    case Key::id_and_content:
      return id + '\n' + value_of(Key::content);
    case Key::passage_and_content:
      return passage.empty() ? "" : passage + '\n' + value_of(Key::content);
    case Key::content:
      return stem + '\n' + options;
    case Key::verbatim:
      return verbatim;
    case Key::stem:
      return stem;
    case Key::options:
      return options;
    case Key::first_option:
      return first_option;
    case Key::opening:
      return stem.substr(0, kEdgeBytes) + options;
    case Key::ending:
      return stem.substr(stem.size() - std::min(stem.size(), kEdgeBytes)) + options;
    default:
      return id;
  }
}

ItemFinder::ItemFinder(data::Database& database, const data::Bank& bank) : bank_(bank), stored_before_(bank.size()) {
  std::vector<std::optional<data::ItemOrigin>> origins = data::load_origins(database, bank);
  for (data::ItemIndex item = 0; item < bank.size(); ++item) {
    note(item, std::move(origins[item]));
  }
}

void ItemFinder::note(data::ItemIndex item, std::optional<data::ItemOrigin> origin) {
  file_under(Key::id, bank_[item].id, item);
  file_under(Key::id, origin ? origin->given_id : "", item);
  if (!bank_[item].is_bare()) {
    file_under(Key::folded_id, data::fold(bank_[item].id), item);
    file_under(Key::number, question_number(bank_[item].id), item);
  }
  origins_.resize(std::max<std::size_t>(origins_.size(), item + 1));
  origins_[item] = std::move(origin);
  unindexed_.push_back(item);
}

void ItemFinder::index_texts() const {
  fingerprints_.resize(origins_.size());
  for (const data::ItemIndex item : std::exchange(unindexed_, {})) {
    const Fingerprint& print = fingerprints_[item] = Fingerprint(bank_[item]);
    const std::optional<data::ItemOrigin>& origin = origins_[item];
    for (const std::string& id : {bank_[item].id, origin ? origin->given_id : ""}) {
      file_under(Key::id_and_content, id.empty() ? "" : print.value_of(Key::id_and_content, id), item);
    }
    file_under(Key::stem, print.stem, item);
    file_under(Key::listed_id, data::listed_id_in(bank_[item]), item);
    for (const Key key : {Key::verbatim, Key::passage_and_content, Key::content, Key::options, Key::opening,
                          Key::ending, Key::first_option}) {
      file_under(key, bank_[item].is_bare() ? "" : print.value_of(key), item);
    }
  }
}

std::size_t ItemFinder::hash_of(Key key, std::string_view value) {
  return std::hash<std::string_view>{}(value) + static_cast<std::size_t>(key);
}

void ItemFinder::file_under(Key key, std::string_view value, data::ItemIndex item) const {
  if (!value.empty()) {
    std::vector<data::ItemIndex>& items = index_[hash_of(key, value)];
    if (const auto place = std::ranges::lower_bound(items, item); place == items.end() || *place != item) {
      items.insert(place, item);
    }
  }
}

std::span<const data::ItemIndex> ItemFinder::filed_under(Key key, std::string_view value) const {
  const auto found = index_.find(hash_of(key, value));
  return found == index_.end() ? std::span<const data::ItemIndex>() : found->second;
}

std::optional<data::ItemIndex> ItemFinder::by_id(std::string_view id) const {
  std::optional<data::ItemIndex> item = bank_.find(id);
  item = item ? item : only_one(filed_under(Key::id, id));
  return item ? item : only_one(filed_under(Key::folded_id, data::fold(id)));
}

std::optional<data::ItemIndex> ItemFinder::by_number(std::string_view id) const {
  return only_one(filed_under(Key::number, question_number(id)));
}

std::optional<data::ItemIndex> ItemFinder::only_match(std::span<const data::ItemIndex> candidates,
                                                      const data::Item& question) const {
  if (candidates.empty() || candidates.size() > kMostCandidates) {
    return std::nullopt;
  }
  const std::string stem = data::plain_form(question.text);
  std::vector<data::ItemIndex> items(candidates.begin(), candidates.end());
  std::erase_if(items,
                [&](data::ItemIndex item) { return data::symbols_differ(stem, data::plain_form(bank_[item].text)); });
  if (items.size() > 1) {
    std::erase_if(items, [&](data::ItemIndex item) {
      return data::fold(stem) != data::fold(data::plain_form(bank_[item].text));
    });
  }
  return only_one(items);
}

std::optional<data::ItemIndex> ItemFinder::by_passage_in_stem(const data::Item& question,
                                                              const Fingerprint& print) const {
  std::vector<data::ItemIndex> items;
  for (const data::ItemIndex item : filed_under(Key::options, print.options)) {
    const auto passage = bank_.passages.find(bank_[item].passage);
    if (passage != bank_.passages.end() && print.stem.ends_with(fingerprints_[item].stem) &&
        joins_passage(question.text, passage->second.text, bank_[item].text, true)) {
      items.push_back(item);
    }
  }
  return only_one(items);
}

std::optional<data::ItemIndex> ItemFinder::by_text(const data::Item& question) const {
  index_texts();
  const Fingerprint print(question);
  std::optional<data::ItemIndex> item = only_match(filed_under(Key::content, print.value_of(Key::content)), question);
  item =
      item || question.is_bare() ? item : only_match(filed_under(Key::listed_id, data::listed_id(question)), question);
  item = item || bank_.passages.empty() ? item : by_passage_in_stem(question, print);
  if (item) {
    return item;
  }
  item = only_match(filed_under(Key::stem, print.stem), question);
  return item && !question.is_bare() && is_rival(question, bank_[*item]) ? std::nullopt : item;
}

std::optional<data::ItemIndex> ItemFinder::by_canvas_heading(std::string_view heading) const {
  for (; indexed_for_canvas_ < bank_.size(); ++indexed_for_canvas_) {
    const data::Item& item = bank_[indexed_for_canvas_];
    for (const auto form_of : {&data::plain_form, &data::plain_form_without_maths}) {
      file_under(Key::canvas_stem, item.is_bare() ? "" : data::letters_without_entities(form_of(item.text)),
                 static_cast<data::ItemIndex>(indexed_for_canvas_));
    }
  }
  const std::span<const data::ItemIndex> alike = filed_under(Key::canvas_stem, data::letters_without_entities(heading));
  std::vector<data::ItemIndex> items(alike.begin(), alike.size() > kMostCandidates ? alike.begin() : alike.end());
  std::erase_if(items, [&](data::ItemIndex item) {
    return !data::is_printed_without_entities(heading, data::plain_form(bank_[item].text)) &&
           !data::is_printed_without_entities(heading, data::plain_form_without_maths(bank_[item].text));
  });
  return only_one(items);
}

}  // namespace ogive::engine
