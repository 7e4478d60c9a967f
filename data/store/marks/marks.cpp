#include "ogive/data/store/marks/marks.hpp"

#include <vector>

#include "ogive/data/records/marking.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

void MarkWriter::note(ItemIndex item, Choice answer) {
  if (!answer.empty() && noted_.insert(std::uint64_t{item} << 32U | answer.bits()).second) {
    execute(database_,
            "INSERT INTO marks (item_id, answer, outcome) VALUES (?1, ?2, ?3) "
            "ON CONFLICT DO UPDATE SET outcome = ?3 WHERE outcome IS NOT ?3",
            bank_.row_of(item), answer, mark(bank_[item], answer));
  }
}

void mark_again(Database& database, const Bank& bank, ItemIndex item) {
  std::vector<Choice> answers;
  for (Query query(database, "SELECT answer FROM marks WHERE item_id = ?", bank.row_of(item)); query.next();) {
    query.read(answers.emplace_back());
  }
  MarkWriter marks(database, bank);
  for (const Choice answer : answers) {
    marks.note(item, answer);
  }
}

}  // namespace ogive::data
