#include "ogive/data/tables/layouts/plain_tables.hpp"

#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/dates.hpp"
#include "ogive/data/tables/layouts/other_kinds.hpp"
#include "ogive/data/tables/spellings.hpp"
#include "ogive/data/tables/table.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kPassedSpellings = "passed pass outcome result passfail status bestanden reussi aprobado";

/// The answers of the exam's own day came before it, as far as anyone can tell.
std::optional<Time> end_of_day_unless_timed(std::optional<Time> time, std::string_view cell) {
  constexpr double kLeastUnixTime = 1e8;
  const bool timed = cell.find(':') != std::string_view::npos || parse_number(cell).value_or(0.0) > kLeastUnixTime;
  return time && !timed && *time % kSecondsPerDay == 0 ? std::optional(*time + kSecondsPerDay - 1) : time;
}

}  // namespace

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
  refuse_other_kind(table, evident_kind(table), TableKind::outcomes);
  const Column learner = table.require("learner", spellings::kLearner);
  const Column passed = table.require("passed", kPassedSpellings);
  const Column when = table.header().take("time", spellings::kTime);
  TimeColumn times(table, when);
  const Column forecast = table.header().take("prior_forecast", "priorforecast");
  const Column reporter = table.header().take("self_reported", "selfreported");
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
    const std::optional<bool> self_reported = is_missing(row[reporter]) ? false : parse_yes_no(row[reporter]);
    if (!self_reported) {
      table.reject(row, reporter, "1 or 0 (or yes or no), or empty");
    }
    outcomes.push_back({.learner = composed(table.id(row, learner)),
                        .passed = *outcome,
                        .time = end_of_day_unless_timed(times.read(row), row[when]),
                        .place = table.place(row),
                        .states_forecast = forecast != kNoColumn,
                        .prior_forecast = chance,
                        .self_reported = *self_reported});
  });
  table.finish("outcome table");
  return outcomes;
}

}  // namespace ogive::data
