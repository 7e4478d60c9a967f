#include <algorithm>
#include <functional>
#include <set>

#include "ogive/data/banks/json/json_parts.hpp"
#include "ogive/data/banks/tables/part_columns.hpp"
#include "ogive/data/banks/tables/question_table.hpp"
#include "ogive/data/catalogue/attributes.hpp"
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

using TextCell = std::string (*)(const Text&);

std::string source_cell(const Text& text) { return text.source; }

/// Empty for what is plain, so that a bank without markup has none of these columns.
std::string format_cell(const Text& text) { return text.format == TextFormat::plain ? "" : name_of(text.format); }

std::string type_cell(const Item& item) {
  return std::string(item.is_bare() ? "bare" : item.parts.empty() ? "" : written_type(item));
}

std::string parts_cell(const Item& item) {
  return item.parts.empty() || !key_cell_of_parts(item).empty() ? "" : write_json_parts(item);
}

std::string top_score_cell(const Item& item) {
  return item.is_bare() && item.bare_max_score != 1 ? std::to_string(item.bare_max_score) : "";
}

void add_option_columns(std::vector<WrittenColumn>& columns, const std::string& prefix, Text Option::*field,
                        TextCell cell) {
  for (std::size_t option = 0; option < kMostOptions; ++option) {
    const auto of_item = [=](const Item& item) {
      return option < item.options.size() ? cell(item.options[option].*field) : "";
    };
    columns.push_back({prefix + option_label(option), of_item, prefix.empty() && option < 2});
  }
}

std::vector<WrittenColumn> question_columns() {
  std::vector<WrittenColumn> columns{{"id", &Item::id, true},
                                     {"question", [](const Item& item) { return item.text.source; }, true}};
  add_option_columns(columns, "", &Option::text, source_cell);
  columns.insert(
      columns.end(),
      {{"key", [](const Item& item) { return item.key.letters() + key_cell_of_parts(item); }, true},
       {"domain", &Item::domain, true},
       {"topics", [](const Item& item) { return join_list(item.topics); }, true},
       {"explanation", [](const Item& item) { return item.explanation.source; }, true},
       {"trap", [](const Item& item) { return item.trap.source; }},
       {"source_url", &Item::source_url},
       {"difficulty_label", &Item::difficulty_label},
       {"variant_group", &Item::variant_group},
       {"status", [](const Item& item) { return item.status == ItemStatus::active ? "" : name_of(item.status); }},
       {"type", type_cell},
       {"parts", parts_cell},
       {"part_marks", [](const Item& item) { return !item.part_marks   ? ""
                                                    : *item.part_marks ? "yes"
                                                                       : "no"; }},
       {"points", [](const Item& item) { return item.points ? csv_number(*item.points) : ""; }},
       {"bare_max_score", top_score_cell}});
  add_option_columns(columns, "explanation_", &Option::explanation, source_cell);
  columns.insert(columns.end(), {{"keeps_order", [](const Item& item) { return item.keeps_order ? "yes" : ""; }},
                                 {"text_format", [](const Item& item) { return format_cell(item.text); }},
                                 {"explanation_format", [](const Item& item) { return format_cell(item.explanation); }},
                                 {"trap_format", [](const Item& item) { return format_cell(item.trap); }}});
  add_option_columns(columns, "text_format_", &Option::text, format_cell);
  add_option_columns(columns, "explanation_format_", &Option::explanation, format_cell);
  return columns;
}

void add_passages_and_attributes(std::vector<WrittenColumn>& columns, std::span<const Item> items,
                                 const FirstMentions& passages) {
  columns.insert(
      columns.end(),
      {{"passage_id", &Item::passage},
       {"passage_title", [&passages](const Item& item) { return passages.at(item).title; }},
       {"passage_text", [&passages](const Item& item) { return passages.at(item).text.source; }},
       {"passage_text_format", [&passages](const Item& item) { return format_cell(passages.at(item).text); }}});
  std::set<std::string> names;
  for (const Item& item : items) {
    for (const auto& [name, value] : item.attributes) {
      names.insert(name);
    }
  }
  columns.reserve(columns.size() + names.size());
  for (const std::string& name : names) {
    columns.push_back(
        {"attribute:" + name, [name](const Item& item) { return std::string(imported_attribute(item, name)); }});
  }
}

}  // namespace

std::string write_question_table(std::span<const Item> items, const PassagesById& passages) {
  std::vector<WrittenColumn> columns = question_columns();
  const FirstMentions mentions(items, passages);
  add_passages_and_attributes(columns, items, mentions);
  // The reader takes points only beside a column such as part_marks.
  std::ranges::find(columns, "part_marks", &WrittenColumn::heading)->always =
      std::ranges::any_of(items, [](const Item& item) { return item.points.has_value(); });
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
