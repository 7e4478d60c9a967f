#include "ogive/data/tables/layouts/plain_tables.hpp"

#include <cmath>

#include <fmt/format.h>

#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/dates.hpp"
#include "ogive/data/tables/layouts/item_column.hpp"
#include "ogive/data/tables/spellings.hpp"
#include "ogive/data/tables/table.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kSlopeSpellings = "a a1 discrimination slope alpha dscrmn trennscharfe";
constexpr std::string_view kDifficultySpellings = "b b1 difficulty location beta dffclt xsi measure schwierigkeit";
constexpr std::string_view kPassedSpellings = "passed pass outcome result passfail status bestanden reussi aprobado";

/// One slope or one threshold out of several belongs to another model.
void refuse_further_parameters(const Table& table) {
  const Header& header = table.header();
  std::vector<Column> further;
  for (Column column = 0; column < header.size(); ++column) {
    const NumberedKeyword name = split_numbered(header.keyword(column));
    if (name.number > 1 &&
        is_among(name.word, "a slope discrimination alpha adim slopedim af b d difficulty threshold step")) {
      further.push_back(column);
    }
  }
  RowScanner scanner = table.scan();
  for (const Row* row = nullptr; !further.empty() && (row = scanner.next()) != nullptr;) {
    for (auto column = further.begin(); column != further.end() && *column < row->cells.size(); ++column) {
      if (parse_number((*row)[*column]).value_or(0.0) != 0.0) {
        const bool is_step = is_among(split_numbered(header.keyword(*column)).word, "b d difficulty threshold step");
        throw Error::invalid(
            table.place(*row),
            fmt::format(
                "{} gives the item {}, but the models here have {}. Fit such a model, and import its parameters.",
                in_quotes(header.title(*column)), is_step ? "a further threshold" : "a slope on a further dimension",
                is_step ? "only right and wrong" : "one dimension"));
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
                            .a = table_.number(row, a_, -kLargestSlope, kLargestSlope),
                            .b = table_.number(row, b_, -kLargestDifficulty, kLargestDifficulty),
                            .c = is_missing(row[c_]) ? 0.0 : parse_number(row[c_]).value_or(-1.0),
                            .domain = is_missing(row[domain_]) ? "" : std::string(row[domain_]),
                            .line = row.line};
    if (parameters.c < 0.0 || parameters.c >= 1.0) {
      table_.reject(row, c_, "at least 0 and less than 1");
    }
    if (!is_missing(row[upper_]) && parse_number(row[upper_]) != 1.0) {
      table_.reject(row, upper_, "1, since the model has no upper asymptote");
    }
    if (intercept_ != kNoColumn) {
      parameters.b = -parameters.b / parameters.a;
      if (!(std::abs(parameters.b) <= kLargestDifficulty)) {
        table_.reject(row, a_, "further from 0");
      }
    }
    return parameters;
  }

 private:
  static constexpr double kLargestSlope = 1e3;
  static constexpr double kLargestDifficulty = 1e6;

  Column take_item() {
    const std::string_view names = item_column_spellings(header_);
    Column item = header_.take("item", names == spellings::kQuestionNumber || !header_.has(names) ? "name" : names);
    item = item == kNoColumn && header_.title(0).empty() ? header_.claim(0, "item") : item;  // R's row names.
    return item != kNoColumn ? item : table_.require("item", names);
  }

  Table& table_;
  Header& header_ = table_.header();
  Column item_ = take_item();
  Column intercept_ =
      header_.has("a1") && !header_.has(kDifficultySpellings) ? header_.take("intercept", "d") : kNoColumn;
  Column a_ = table_.require("a", kSlopeSpellings);
  Column b_ = intercept_ == kNoColumn ? table_.require("b", kDifficultySpellings) : intercept_;
  Column c_ = header_.take("c", "c g guessing guess gussng pseudoguessing lowerasymptote");
  Column upper_ = header_.take("upper asymptote", header_.has("a1") ? "u upperasymptote" : "u upperasymptote d");
  Column domain_ = header_.take("domain", spellings::kDomain);
};

/// The answers of the exam's own day came before it, as far as anyone can tell.
std::optional<Time> end_of_day_unless_timed(std::optional<Time> time, std::string_view cell) {
  constexpr double kLeastUnixTime = 1e8;
  const bool timed = cell.find(':') != std::string_view::npos || parse_number(cell).value_or(0.0) > kLeastUnixTime;
  return time && !timed && *time % kSecondsPerDay == 0 ? std::optional(*time + kSecondsPerDay - 1) : time;
}

}  // namespace

std::vector<ParameterRow> read_parameters(InputFile file, Reading& reading) {
  Table table(std::move(file), reading,
              [](const Header& header) {
                return header.has(kSlopeSpellings) && (header.has(kDifficultySpellings) || header.has("d"));
              },
              {.header = "item,a,b,c"});
  refuse_further_parameters(table);
  const ParameterColumns columns(table);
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

std::vector<LearnerItemPair> read_pairs(InputFile file, Reading& reading) {
  Table table(std::move(file), reading,
              [](const Header& header) { return header.has(spellings::kLearner) && header.has(spellings::kItem); },
              {.header = "learner,item"});
  const Column learner = table.require("learner", spellings::kLearner);
  const Column item = table.require("item", spellings::kItem);
  std::vector<LearnerItemPair> pairs;
  table.for_each_row([&](const Row& row) {
    pairs.push_back({composed(table.id(row, learner)), composed(table.id(row, item))});
  });
  table.finish("table of pairs");
  return pairs;
}

std::vector<OutcomeRow> read_outcomes(InputFile file, Reading& reading) {
  Table table(std::move(file), reading,
              [](const Header& header) { return header.has(spellings::kLearner) && header.has(kPassedSpellings); },
              {.header = "learner,passed,time"});
  const Column learner = table.require("learner", spellings::kLearner);
  const Column passed = table.require("passed", kPassedSpellings);
  const Column when = table.header().take("time", spellings::kTime);
  TimeColumn times(table, when);
  const Column forecast = table.header().take("prior_forecast", "priorforecast");
  std::vector<OutcomeRow> outcomes;
  table.for_each_row([&](const Row& row) {
    const std::optional<bool> outcome = parse_yes_no(row[passed]);
    if (!outcome || is_footer_label(row[learner])) {
      table.reject(row, passed, "1 or 0 (or yes or no)");
    }
    const std::optional<double> chance = parse_number(row[forecast]);
    if (!is_missing(row[forecast]) && (!chance || *chance <= 0.0 || *chance >= 1.0)) {
      table.reject(row, forecast, "more than 0 and less than 1, or empty");
    }
    outcomes.push_back({.learner = composed(table.id(row, learner)),
                        .passed = *outcome,
                        .time = end_of_day_unless_timed(times.read(row), row[when]),
                        .place = table.place(row),
                        .states_forecast = forecast != kNoColumn,
                        .prior_forecast = chance});
  });
  table.finish("outcome table");
  return outcomes;
}

}  // namespace ogive::data
