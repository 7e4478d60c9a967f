#include "ogive/engine/whole_questions.hpp"

#include <utility>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/markup/text_writer.hpp"

namespace ogive::engine {

std::vector<ItemOverview> list_whole_questions(const Exam& exam) {
  std::vector<ItemOverview> overviews = list_items(exam);
  const auto bank = exam.bank();
  for (ItemOverview& overview : overviews) {
    data::Item& item = overview.item;
    if (const auto passage = bank->passages.find(item.passage); passage != bank->passages.end() && !item.is_bare()) {
      const data::Text stem = std::exchange(item.text, passage->second.text);
      data::add_paragraph(item.text, stem);
      overview.passage->text = {};
    }
  }
  return overviews;
}

}  // namespace ogive::engine
