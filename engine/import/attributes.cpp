#include "ogive/data/catalogue/attributes.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/layouts/attribute_table.hpp"
#include "ogive/data/tables/table.hpp"
#include "ogive/engine/import/former_domains.hpp"
#include "ogive/engine/import/item_finder.hpp"
#include "ogive/engine/import/kinds.hpp"

namespace ogive::engine {
namespace {

/// A new name for a case study must not cost its questions their text.
void keep_passage_text(const Exam& exam, data::Bank& bank, const data::Item& before, const data::Item& after,
                       const data::Place& place, data::Problems& problems) {
  const auto old = bank.passages.find(before.passage);
  if (old == bank.passages.end() || before.passage == after.passage) {
    return;
  }
  const auto now = bank.passages.find(after.passage);
  if (!after.passage.empty() && now == bank.passages.end()) {
    data::save_passage(exam.database(), bank, {after.passage, old->second.title, old->second.text});
  } else if (now == bank.passages.end() || now->second.text != old->second.text) {
    problems.warn(place, fmt::format("question {} is no longer shown with the text of the passage {}.",
                                     data::in_quotes(after.id), data::in_quotes(before.passage)));
  }
}

void store_attributes(const Exam& exam, std::span<const data::AttributeTable> tables, ImportProgress& progress) {
  data::Bank bank = *exam.bank();
  const bool starts_bank = bank.size() == 0;
  const ItemFinder finder(exam.database(), bank);
  FormerDomains former_domains(exam, progress.reading.problems);
  data::FirstSpellings passages;
  for (const data::Item& item : bank.items()) {
    static_cast<void>(passages.of(item.passage));
  }
  for (const data::AttributeTable& table : tables) {
    for (const data::AttributeRow& row : table.rows) {
      const std::optional<data::ItemIndex> found = starts_bank ? bank.find(row.id) : finder.by_id(row.id);
      if (!found && data::is_footer_label(row.id)) {
        progress.reading.problems.skip(row.place, "the row sums up the others, and is no question.");
        continue;
      }
      if (!found && !starts_bank) {
        progress.reading.problems.fault(
            row.place, fmt::format("no question has the id {}: import the questions first", data::in_quotes(row.id)));
        continue;
      }
      data::Item item = found ? bank[*found] : data::Item{.id = row.id};
      const bool had_any = !item.attributes.empty() || std::ranges::any_of(table.names, [&](const std::string& name) {
        return data::is_among(name, "passage domain topic") && !data::attribute_values(item, name).empty();
      });
      for (std::size_t column = 0; column < table.names.size(); ++column) {
        data::set_attribute(item, table.names[column], row.values[column]);
      }
      item.domain = former_domains.today(item.domain, row.place);
      if (!found || item.passage != bank[*found].passage) {
        item.passage = passages.of(item.passage);
      }
      if (found && item == bank[*found]) {
        ++progress.unchanged;
      } else {
        if (found) {
          keep_passage_text(exam, bank, bank[*found], item, row.place, progress.reading.problems);
        }
        ++(had_any ? progress.updated : progress.added);
        data::save_item(exam.database(), bank, std::move(item));
      }
    }
  }
}

}  // namespace

StoreStep prepare_attributes(InputFiles files, data::Reading& reading) {
  auto read = read_each(std::move(files), reading, data::read_attributes);
  return [read](const Exam& exam, ImportProgress& progress) { store_attributes(exam, *read, progress); };
}

}  // namespace ogive::engine
