#include "ogive/engine/audit/surroundings.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>
#include <vector>

#include "ogive/data/records/item_texts.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/bank/search_index.hpp"
#include "ogive/data/store/item_rows.hpp"

namespace ogive::engine {
namespace {

/// A near copy differs in a place or two, so it holds all the words of some third of the question.
std::vector<data::RowId> possible_duplicates(const Exam& exam, const data::Item& item) {
  constexpr std::size_t kPieces = 3;
  constexpr std::size_t kWordsOfPiece = 5;  // Its longest, which are as a rule the rarest.
  constexpr std::size_t kMostForPiece = 20;
  std::vector<std::string> words;
  data::for_each_asked_text(item, [&](const data::Text& text) {
    std::ranges::move(data::search_words(data::searchable(text)), std::back_inserter(words));
  });
  std::vector<data::RowId> rows;
  for (std::size_t piece = 0; piece < kPieces; ++piece) {
    std::vector<data::SearchPhrase> phrases;
    for (std::size_t word = piece * words.size() / kPieces; word < (piece + 1) * words.size() / kPieces; ++word) {
      phrases.push_back({.words = {words[word]}});
    }
    std::ranges::stable_sort(phrases, std::ranges::greater(),
                             [](const data::SearchPhrase& phrase) { return phrase.words.front().size(); });
    phrases.resize(std::min(phrases.size(), kWordsOfPiece));
    std::ranges::copy(data::search_items(exam.database(), exam.row(), phrases, kMostForPiece),
                      std::back_inserter(rows));
  }
  return rows;
}

}  // namespace

data::Bank load_surroundings(const Exam& exam, data::RowId item) {
  constexpr std::size_t kSample = 200;
  data::Database& database = exam.database();
  const data::Transaction snapshot(database, data::Transaction::read);
  std::vector<data::RowId> rows = possible_duplicates(exam, data::load_bank(database, exam.row(), std::array{item})[0]);
  rows.push_back(item);
  std::ranges::copy(data::item_rows(database, exam.row(), 0, kSample), std::back_inserter(rows));
  std::ranges::copy(data::met_item_rows(database, exam.row()), std::back_inserter(rows));
  return data::load_bank(database, exam.row(), rows);
}

}  // namespace ogive::engine
