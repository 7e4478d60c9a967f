#include <algorithm>
#include <functional>

#include "ogive/data/banks/tables/question_table.hpp"
#include "ogive/data/records/format_names.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/csv_writer.hpp"

namespace ogive::data {
namespace {

struct WrittenColumn {
  std::string heading;
  std::function<std::string(const Item&)> cell;
  bool always = false;  // Otherwise it is left out if no item fills it.
};

/// Empty for what is plain, so that a bank without markup has none of these columns.
void add_format_columns(std::vector<WrittenColumn>& columns) {
  const auto format_of = [](const Text& text) { return text.format == TextFormat::plain ? "" : name_of(text.format); };
  columns.insert(columns.end(), {{"keeps_order", [](const Item& item) { return item.keeps_order ? "yes" : ""; }},
                                 {"text_format", [=](const Item& item) { return format_of(item.text); }},
                                 {"explanation_format", [=](const Item& item) { return format_of(item.explanation); }},
                                 {"trap_format", [=](const Item& item) { return format_of(item.trap); }}});
  const auto add_for_options = [&](const std::string& heading, Text Option::*field) {
    for (std::size_t option = 0; option < kMostOptions; ++option) {
      columns.push_back({heading + option_label(option), [=](const Item& item) {
                           return option < item.options.size() ? format_of(item.options[option].*field) : "";
                         }});
    }
  };
  add_for_options("text_format_", &Option::text);
  add_for_options("explanation_format_", &Option::explanation);
}

std::vector<WrittenColumn> question_columns() {
  const auto of_option = [](std::size_t option, Text Option::*field) {
    return [=](const Item& item) { return option < item.options.size() ? (item.options[option].*field).source : ""; };
  };
  std::vector<WrittenColumn> columns{{"id", &Item::id, true},
                                     {"question", [](const Item& item) { return item.text.source; }, true}};
  for (std::size_t option = 0; option < kMostOptions; ++option) {
    columns.push_back({option_label(option), of_option(option, &Option::text), option < 2});
  }
  columns.insert(
      columns.end(),
      {{"key", [](const Item& item) { return item.key.letters(); }, true},
       {"domain", &Item::domain, true},
       {"topics", [](const Item& item) { return join_list(item.topics); }, true},
       {"explanation", [](const Item& item) { return item.explanation.source; }, true},
       {"trap", [](const Item& item) { return item.trap.source; }},
       {"source_url", &Item::source_url},
       {"difficulty_label", &Item::difficulty_label},
       {"variant_group", &Item::variant_group},
       {"status", [](const Item& item) { return item.status == ItemStatus::active ? "" : name_of(item.status); }},
       {"type", [](const Item& item) { return item.is_bare() ? "bare" : ""; }}});
  for (std::size_t option = 0; option < kMostOptions; ++option) {
    columns.push_back({"explanation_" + option_label(option), of_option(option, &Option::explanation)});
  }
  add_format_columns(columns);
  return columns;
}

}  // namespace

std::string write_question_table(std::span<const Item> items) {
  std::vector<WrittenColumn> columns = question_columns();
  std::erase_if(columns, [&](const WrittenColumn& column) {
    return !column.always && std::ranges::all_of(items, [&](const Item& item) { return column.cell(item).empty(); });
  });
  std::string csv;
  std::vector<std::string> cells(columns.size());
  std::ranges::transform(columns, cells.begin(), &WrittenColumn::heading);
  append_csv_row(csv, cells);
  for (const Item& item : items) {
    std::ranges::transform(columns, cells.begin(), [&](const WrittenColumn& column) { return column.cell(item); });
    append_csv_row(csv, cells);
  }
  return csv;
}

}  // namespace ogive::data
