#include "ogive/data/tables/layouts/attribute_table.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ogive/data/catalogue/attributes.hpp"
#include "ogive/data/tables/layouts/other_kinds.hpp"
#include "ogive/data/tables/table.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {

AttributeTable read_attributes(InputFile file, Reading& reading) {
  constexpr std::string_view kIdSpellings = "id item itemid questionid qid question";
  constexpr std::size_t kMostAttributes = 200;
  Table table(std::move(file), reading, [&](const Header& header) { return header.has(kIdSpellings); },
              {.header = "id,level,objective"});
  refuse_other_kind(table, evident_kind(table), TableKind::attributes);
  const Column id = table.require("id", kIdSpellings);
  AttributeTable read;
  std::vector<Column> columns;
  for (Column column = 0; column < table.header().size(); ++column) {
    const std::string name = attribute_name(table.header().title(column));
    if (column == id || name.empty()) {
      continue;
    }
    if (name == "id" || std::ranges::find(read.names, name) != read.names.end()) {
      table.refuse_header(fmt::format("two columns are called {}.", in_quotes(name)));
    }
    if (name == "passage_text") {
      table.refuse_header("a passage's text is no attribute: give it in the table of questions.");
    }
    if (columns.size() == kMostAttributes) {
      table.refuse_header(fmt::format("there are more attributes than the limit of {}.", kMostAttributes));
    }
    columns.push_back(table.header().claim(column, name));
    read.names.push_back(name);
  }
  if (columns.empty()) {
    table.refuse_header("there is no column beside the id.");
  }
  if (read.names.size() > 1 && read.names[0] == "a" &&
      std::ranges::all_of(read.names, [](const std::string& name) { return name.size() == 1; })) {
    table.refuse_header("this looks like a table of votes or of item parameters, not of attributes");
  }
  table.warn_of_ignored_columns([](Column) { return true; });

  StringMap<std::size_t> positions;
  table.for_each_row([&](const Row& row) {
    AttributeRow entry{.id = composed(table.id(row, id)), .place = table.place(row)};
    for (const Column column : columns) {
      if (table.header().meaning(column) == "passage" && row[column].size() > limits::kIdBytes) {
        table.reject(row, column, "the passage's id; its text comes with the questions");
      }
      if (row[column].size() > limits::kHeadingBytes) {
        table.reject(row, column, fmt::format("at most {} bytes long", limits::kHeadingBytes));
      }
      entry.values.push_back(composed(trim(row[column])));
    }
    const auto [position, added] = positions.try_emplace(entry.id, read.rows.size());
    if (added) {
      read.rows.push_back(std::move(entry));
    } else if (const AttributeRow& first = read.rows[position->second]; first.values != entry.values) {
      throw BadRow(fmt::format("{} has other values on line {}.", in_quotes(entry.id), first.place.line));
    }
  });
  table.finish("attribute table");
  return read;
}

}  // namespace ogive::data
