#include "ogive/data/banks/tables/format_columns.hpp"

#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "ogive/data/markup/reading/read_markup.hpp"
#include "ogive/data/records/format_names.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {

FormatColumns::FormatColumns(Table& table)
    : table_(table),
      text_(table.header().take("format of the question", "textformat")),
      explanation_(table.header().take("format of the explanation", "explanationformat")),
      trap_(table.header().take("format of the trap", "trapformat")),
      keeps_order_(table.header().take("options keep their order", "keepsorder")) {
  for (std::size_t option = 0; option < kMostOptions; ++option) {
    const std::string label = option_label(option);
    option_texts_.push_back(table.header().take("format of option " + label, "textformat" + fold(label)));
    option_explanations_.push_back(
        table.header().take("format of the explanation of " + label, "explanationformat" + fold(label)));
  }
}

void FormatColumns::apply(const Row& row, Item& item) {
  set_format(row, text_, item.text);
  set_format(row, explanation_, item.explanation);
  set_format(row, trap_, item.trap);
  for (std::size_t option = 0; option < item.options.size(); ++option) {
    set_format(row, option_texts_.at(option), item.options[option].text);
    set_format(row, option_explanations_.at(option), item.options[option].explanation);
  }
  if (!row[keeps_order_].empty()) {
    const std::optional<bool> keeps = parse_yes_no(row[keeps_order_]);
    if (!keeps) {
      table_.reject(row, keeps_order_, "yes or no");
    }
    item.keeps_order = *keeps;
  }
}

void FormatColumns::set_format(const Row& row, Column column, Text& text) {
  if (row[column].empty() || text.empty()) {
    return;
  }
  const std::string name = fold(row[column]);
  text.format = text_format_named(name);
  if (text.format == TextFormat::markdown) {
    std::ignore = read_markdown(text.source, table_.place(row));  // Past a limit, it is refused now and not when asked.
  } else if (name != name_of(text.format) && !std::exchange(warned_, true)) {
    table_.reading().problems.warn(
        table_.place(row),
        fmt::format("the format {} is neither \"plain\" nor \"markdown\"; such texts are shown as typed.",
                    in_quotes(row[column])));
  }
}

}  // namespace ogive::data
