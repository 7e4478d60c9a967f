#include "ogive/tools/operations/csv_table.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "ogive/data/tables/csv_writer.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::tools {
namespace {

std::string plain_cell(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : to_text(value);
}

std::string table_cell(const Json& value) {
  const bool is_plain_list = value.is_array() && std::ranges::all_of(value, &Json::is_primitive);
  return is_plain_list ? data::join(data::vector_of(value, plain_cell), "; ") : plain_cell(value);
}

/// Calls `visit` with each column's name and value. A text's parsed form is for pages, and is left out.
template <typename Visit>
void visit_columns(const Json& object, const std::string& prefix, const Visit& visit) {
  for (const auto& [name, value] : object.items()) {
    if (value.is_object()) {
      visit_columns(value, fmt::format("{}{}.", prefix, name), visit);
    } else if (!name.ends_with("_blocks")) {
      visit(prefix + name, value);
    }
  }
}

}  // namespace

std::string csv_table(const Operation& operation, const Json& listed) {
  const Json& entries = listed.is_array() ? listed : listed.at("results");
  std::vector<std::string> names;
  data::StringMap<std::size_t> columns;
  const auto add_column = [&](const std::string& name, const Json& /*value*/) {
    if (columns.try_emplace(name, names.size()).second) {
      names.push_back(name);
    }
  };
  for (const Json& entry : entries) {
    visit_columns(entry, "", add_column);
  }
  if (entries.empty()) {
    visit_columns(operation.blank_entry(), "", add_column);
  }
  std::string csv;
  data::append_csv_row(csv, names);
  for (const Json& entry : entries) {
    std::vector<std::string> cells(names.size());
    visit_columns(entry, "",
                  [&](const std::string& name, const Json& value) { cells[columns.at(name)] = table_cell(value); });
    data::append_csv_row(csv, cells);
  }
  return csv;
}

}  // namespace ogive::tools
