#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/layouts/item_column.hpp"
#include "ogive/data/tables/layouts/plain_tables.hpp"
#include "ogive/data/tables/layouts/step_columns.hpp"
#include "ogive/data/tables/spellings.hpp"
#include "ogive/data/tables/table.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kSlopeSpellings = "a a1 discrimination slope alpha alphaj dscrmn trennscharfe";
constexpr std::string_view kDifficultySpellings = "b b1 difficulty location beta dffclt xsi measure schwierigkeit";

/// One slope out of several belongs to another model, and so does a threshold that no step column has claimed.
void refuse_further_parameters(const Table& table) {
  const Header& header = table.header();
  constexpr std::string_view kThresholds = "b d difficulty threshold step tau";
  std::vector<Column> further;
  for (Column column = 0; column < header.size(); ++column) {
    const NumberedKeyword name = split_numbered(header.keyword(column));
    if (name.number > 1 && header.is_free(column) &&
        (is_among(name.word, "a slope discrimination alpha adim slopedim af") || is_among(name.word, kThresholds))) {
      further.push_back(column);
    }
  }
  RowScanner scanner = table.scan();
  for (const Row* row = nullptr; !further.empty() && (row = scanner.next()) != nullptr;) {
    for (const Column column : further) {
      if (parse_number((*row)[column]).value_or(0.0) != 0.0) {
        throw Error::invalid(
            table.place(*row),
            in_quotes(header.title(column)) +
                (is_among(split_numbered(header.keyword(column)).word, kThresholds)
                     ? R"( gives the item a further threshold in a form that is not read. List its steps under "steps".)"
                     : " gives the item a slope on a further dimension, but the models here have one dimension. Fit "
                       "such a model, and import its parameters."));
      }
    }
  }
}

/// mirt writes the log-odds as a1 * theta + d and the upper asymptote as u; catR calls that asymptote d.
class ParameterColumns {
 public:
  explicit ParameterColumns(Table& table) : table_(table) {}

  [[nodiscard]] ParameterRow read(const Row& row) const {
    ParameterRow parameters{.item = composed(table_.id(row, item_)),
                            .a = is_missing(row[a_]) && steps_.has_unit_slope(row, a_ != kNoColumn)
                                     ? 1.0
                                     : table_.number(row, a_or_refuse(), -kLargestSlope, kLargestSlope),
                            .c = is_missing(row[c_]) ? 0.0 : parse_number(row[c_]).value_or(-1.0),
                            .domain = is_missing(row[domain_]) ? "" : std::string(row[domain_]),
                            .line = row.line};
    if (parameters.c < 0.0 || parameters.c >= 1.0) {
      table_.reject(row, c_, "at least 0 and less than 1");
    }
    if (!is_missing(row[upper_]) && parse_number(row[upper_]) != 1.0) {
      table_.reject(row, upper_, "1, since the model has no upper asymptote");
    }
    if (!steps_.read(row, b_, parameters)) {
      parameters.b = table_.number(row, b_, -kLargestDifficulty, kLargestDifficulty);
      parameters.b = intercept_ == kNoColumn ? parameters.b : -parameters.b / parameters.a;
    }
    const auto is_in_range = [](double value) { return std::abs(value) <= kLargestDifficulty; };
    if (!is_in_range(parameters.b) || !std::ranges::all_of(parameters.steps, is_in_range)) {
      table_.reject(row, a_, "further from 0");
    }
    if (!parameters.steps.empty() && parameters.c != 0.0) {
      table_.reject(row, c_, "0 or empty, since an item with steps has no guessing");
    }
    steps_.read_categories(row, parameters);
    return parameters;
  }

 private:
  [[nodiscard]] Column a_or_refuse() const {
    if (a_ == kNoColumn) {
      table_.refuse_header(R"(there is no "a" column, which only the model pcm can do without)");
    }
    return a_;
  }

  /// One that steps can stand in for.
  Column take_unless_steps(const std::string& meaning, std::string_view names) {
    return steps_.empty() || header_.has(names) ? table_.require(meaning, names) : kNoColumn;
  }

  Column take_item() {
    const std::string_view names = item_column_spellings(header_);
    Column item = header_.take("item", names == spellings::kQuestionNumber || !header_.has(names) ? "name" : names);
    item = item == kNoColumn && header_.title(0).empty() ? header_.claim(0, "item") : item;  // R's row names.
    return item != kNoColumn ? item : table_.require("item", names);
  }

  Table& table_;
  Header& header_ = table_.header();
  Column item_ = take_item();
  StepColumns steps_{table_};
  Column intercept_ =
      header_.has("a1") && !header_.has(kDifficultySpellings) ? header_.take("intercept", "d") : kNoColumn;
  Column a_ = take_unless_steps("a", kSlopeSpellings);
  Column b_ = intercept_ == kNoColumn ? take_unless_steps("b", kDifficultySpellings) : intercept_;
  Column c_ = header_.take("c", "c g guessing guess gussng pseudoguessing lowerasymptote");
  Column upper_ = header_.take(
      "upper asymptote", a_ != kNoColumn && header_.keyword(a_) == "a1" ? "u upperasymptote" : "u upperasymptote d");
  Column domain_ = header_.take("domain", spellings::kDomain);
};

}  // namespace

std::vector<ParameterRow> read_parameters(InputFile file, Reading& reading) {
  Table table(std::move(file), reading,
              [](const Header& header) {
                return header.has(kSlopeSpellings)
                           ? header.has(kDifficultySpellings) || header.has("d") || has_steps(header)
                           : has_steps(header) && header.has("model deltaj1");
              },
              {.header = "item,a,b,c"});
  const ParameterColumns columns(table);
  refuse_further_parameters(table);
  std::vector<ParameterRow> rows;
  StringMap<std::size_t> first_lines;
  FirstSpellings domains;
  table.for_each_row([&](const Row& row) {
    ParameterRow parameters = columns.read(row);
    if (is_footer_label(parameters.item)) {
      throw BadRow("a summary row is not an item.");
    }
    if (const auto [first, is_new] = first_lines.emplace(parameters.item, row.line); !is_new) {
      throw BadRow(fmt::format("the item {} is already on line {}.", in_quotes(parameters.item), first->second));
    }
    parameters.domain = domains.of(parameters.domain);
    rows.push_back(std::move(parameters));
  });
  table.finish("parameter table");
  return rows;
}

}  // namespace ogive::data
