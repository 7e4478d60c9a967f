#include "ogive/data/store/bank/search_index.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/markup/show_text.hpp"
#include "ogive/data/records/format_names.hpp"
#include "ogive/data/records/item_texts.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/query.hpp"
#include "ogive/data/text/unmarked.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

std::string searchable_passage(Database& database, RowId exam, const std::string& passage) {
  Query query(database, "SELECT title, text, text_format FROM passages WHERE exam_id = ? AND name = ?", exam, passage);
  if (!query.next()) {
    return {};
  }
  return query.get<std::string>(0) + '\n' +
         searchable({query.get<std::string>(1), text_format_named(query.get<std::string>(2))});
}

}  // namespace

std::string searchable(const Text& text) { return with_pictures_described(bare_words(text)); }

void index_item(Database& database, RowId exam, RowId row, const Item& item) {
  std::vector<std::string> texts = item.topics;
  texts.push_back(item.id);
  for_each_text(item, [&](const Text& text) { texts.push_back(searchable(text)); });
  for (const Part& part : item.parts) {
    for (const Accepted& accepted : part.accepted) {
      texts.push_back(part.kind == PartKind::pick ? "" : accepted.answer);
    }
  }
  if (!item.passage.empty()) {
    texts.push_back(searchable_passage(database, exam, item.passage));
  }
  execute(database,
          "INSERT INTO item_words (item_id, exam_id, words) VALUES (?1, ?2, ?3) "
          "ON CONFLICT (item_id) DO UPDATE SET words = ?3 WHERE words <> ?3",
          row, exam, join(search_words(join(texts, "\n")), " "));
}

void index_passage(Database& database, RowId exam, std::string_view passage) {
  const std::vector<RowId> rows =
      select_rows(database, "SELECT id FROM items WHERE exam_id = ? AND passage = ? AND passage <> ''", exam, passage);
  if (rows.empty()) {
    return;
  }
  const Bank bank = load_bank(database, exam, rows);
  for (ItemIndex item = 0; item < bank.size(); ++item) {
    index_item(database, exam, bank.row_of(item), bank[item]);
  }
}

std::vector<RowId> search_items(Database& database, RowId exam, std::span<const SearchPhrase> phrases,
                                std::size_t most) {
  if (phrases.empty()) {
    return {};
  }
  // No word holds a quotation mark, so nothing that was typed can act as FTS5's syntax.
  const std::vector<std::string> quoted = vector_of(phrases, [](const SearchPhrase& phrase) {
    return fmt::format("\"{}\"{}", fmt::join(phrase.words, " "), phrase.open_ended ? "*" : "");
  });
  constexpr RowId kPlacesPerExam = RowId{1} << 32U;
  std::vector<RowId> rows = select_rows(
      database,
      "SELECT rowid FROM item_search WHERE item_search MATCH ? AND rowid > ? AND rowid < ? ORDER BY rowid LIMIT ?",
      join(quoted, " "), exam * kPlacesPerExam, (exam + 1) * kPlacesPerExam, most);
  for (RowId& row : rows) {
    row %= kPlacesPerExam;
  }
  // Sifted here, since a test of each row in SQL costs as much as the search.
  const std::vector<RowId> hidden =
      select_rows(database, "SELECT id FROM drafts CROSS JOIN items ON exam_id = holder ORDER BY id");
  std::erase_if(rows, [&](RowId row) { return std::ranges::binary_search(hidden, row); });
  return rows;
}

}  // namespace ogive::data
