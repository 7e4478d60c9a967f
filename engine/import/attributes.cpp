#include "ogive/data/catalogue/attributes.hpp"

#include <fmt/core.h>

#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/tables/layouts/attribute_table.hpp"
#include "ogive/engine/import/item_finder.hpp"
#include "ogive/engine/import/kinds.hpp"

namespace ogive::engine {
namespace {

void store_attributes(const Exam& exam, std::span<const data::AttributeTable> tables, ImportProgress& progress) {
  data::Bank bank = *exam.bank();
  const bool starts_bank = bank.size() == 0;
  const ItemFinder finder(exam.database(), bank);
  for (const data::AttributeTable& table : tables) {
    for (const data::AttributeRow& row : table.rows) {
      const std::optional<data::ItemIndex> found = starts_bank ? bank.find(row.id) : finder.by_id(row.id);
      if (!found && !starts_bank) {
        progress.reading.problems.fault(
            row.place, fmt::format("no question has the id {}: import the questions first", data::in_quotes(row.id)));
        continue;
      }
      data::Item item = found ? bank[*found] : data::Item{.id = row.id};
      const bool had_any = !item.attributes.empty();
      for (std::size_t column = 0; column < table.names.size(); ++column) {
        data::set_attribute(item, table.names[column], row.values[column]);
      }
      if (found && item == bank[*found]) {
        ++progress.unchanged;
      } else {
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
