#include "ogive/data/tables/layouts/readiness_table.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "ogive/data/tables/cells.hpp"
#include "ogive/data/tables/csv_writer.hpp"
#include "ogive/data/tables/dates.hpp"
#include "ogive/data/tables/spellings.hpp"
#include "ogive/data/tables/table.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

constexpr std::array<std::string_view, 4> kVerdictNames{"ready", "borderline", "not_yet", "too_early"};

/// "12 0.71 0.55 0.83"
std::optional<StoredScore> parse_domain_score(std::string_view text) {
  const std::vector<std::string> figures = split(fold(text), ' ');
  if (figures.size() != 4) {
    return std::nullopt;
  }
  const auto share = [&](std::size_t at) { return parse_number(figures[at]).value_or(-1.0); };
  const std::optional<std::int64_t> answers = parse_count(figures[0], '.');
  const auto [least, most] = std::minmax({share(1), share(2), share(3)});
  if (!answers || least < 0.0 || most > 1.0) {
    return std::nullopt;
  }
  return StoredScore{static_cast<std::size_t>(*answers), share(1), share(2), share(3)};
}

class ReadinessColumns {
 public:
  explicit ReadinessColumns(Table& table) : table_(table) {}

  [[nodiscard]] ReadinessRow read(const Row& row) {
    constexpr double kLargestAbility = 1e6;
    ReadinessRow estimate{.learner = composed(table_.id(row, learner_)),
                          .created_at = time(row),
                          .calibration = count(row, calibration_, 1),
                          .verdict = verdict(row),
                          .pass_probability = share(row, pass_probability_),
                          .score = {.answers = static_cast<std::size_t>(count(row, answers_, 0)),
                                    .expected = share(row, expected_),
                                    .low = share(row, low_),
                                    .high = share(row, high_)},
                          .ability = table_.number(row, ability_, -kLargestAbility, kLargestAbility),
                          .ability_se = table_.number(row, ability_se_, 0.0, kLargestAbility),
                          .questions = count(row, questions_, 1),
                          .pass_mark = {.low = share(row, mark_low_), .high = share(row, mark_high_)},
                          .line = row.line};
    if (estimate.pass_probability == 0.0 || estimate.pass_probability == 1.0) {
      table_.reject(row, pass_probability_, "more than 0 and less than 1");
    }
    if (estimate.score.high < estimate.score.low) {
      table_.reject(row, high_, "at least score_low");
    }
    if (estimate.pass_mark.high < estimate.pass_mark.low) {
      table_.reject(row, mark_high_, "at least pass_mark_low");
    }
    read_domains(row, estimate);
    return estimate;
  }

 private:
  Column require(const std::string& heading) { return table_.require(heading, keyword_of(heading)); }

  [[nodiscard]] Time time(const Row& row) {
    const std::optional<Time> value = times_.read(row);
    if (!value) {
      table_.reject(row, time_, "the time of the estimate");
    }
    return *value;
  }

  [[nodiscard]] int count(const Row& row, Column column, int least) const {
    const std::int64_t value = parse_count(row[column], table_.decimal_mark()).value_or(-1);
    if (value < least) {
      table_.reject(row, column, fmt::format("a whole number, {} or more", least));
    }
    return static_cast<int>(value);
  }

  [[nodiscard]] double share(const Row& row, Column column) const { return table_.number(row, column, 0.0, 1.0); }

  [[nodiscard]] std::string verdict(const Row& row) const {
    const std::string given = keyword_of(row[verdict_]);
    for (const std::string_view name : kVerdictNames) {
      if (keyword_of(name) == given) {
        return std::string(name);
      }
    }
    table_.reject(row, verdict_, fmt::format("one of {}", fmt::join(kVerdictNames, ", ")));
  }

  void read_domains(const Row& row, ReadinessRow& estimate) const {
    for (const std::string& entry : split_list(is_missing(row[domains_]) ? "" : row[domains_])) {
      const std::size_t colon = entry.rfind(':');
      const std::optional<StoredScore> score =
          colon == std::string::npos ? std::nullopt : parse_domain_score(std::string_view(entry).substr(colon + 1));
      if (!score) {
        table_.reject(row, domains_, R"(a list such as "Data: 12 0.7 0.5 0.9; Serving: 8 0.6 0.4 0.8")");
      }
      estimate.domain_names.push_back(entry.substr(0, colon));
      estimate.domain_scores.push_back(*score);
    }
  }

  Table& table_;
  Column learner_ = table_.require("learner", spellings::kLearner);
  Column time_ =
      table_.header().has("createdat") ? require("created_at") : table_.require("created_at", spellings::kTime);
  Column calibration_ = require("calibration");
  Column verdict_ = require("verdict");
  Column answers_ = require("answers");
  Column pass_probability_ = require("pass_probability");
  Column expected_ = require("expected_score");
  Column low_ = require("score_low");
  Column high_ = require("score_high");
  Column ability_ = require("ability");
  Column ability_se_ = require("ability_se");
  Column questions_ = require("questions");
  Column mark_low_ = require("pass_mark_low");
  Column mark_high_ = require("pass_mark_high");
  Column domains_ = table_.header().take("domains", "domains");
  TimeColumn times_{table_, time_};
};

}  // namespace

void append_readiness_row(std::string& csv, const ReadinessRow& row) {
  std::vector<std::string> domains;
  domains.reserve(row.domain_scores.size());
  for (const StoredScore& score : row.domain_scores) {
    domains.push_back(fmt::format("{}: {} {} {} {}", row.domain_names[domains.size()], score.answers, score.expected,
                                  score.low, score.high));
  }
  append_csv_row(csv, {row.learner, format_time(row.created_at), std::to_string(row.calibration), row.verdict,
                       std::to_string(row.score.answers), csv_number(row.pass_probability),
                       csv_number(row.score.expected), csv_number(row.score.low), csv_number(row.score.high),
                       csv_number(row.ability), csv_number(row.ability_se), std::to_string(row.questions),
                       csv_number(row.pass_mark.low), csv_number(row.pass_mark.high), join_list(domains)});
}

std::vector<ReadinessRow> read_readiness(InputFile file, Reading& reading) {
  Table table(std::move(file), reading,
              [](const Header& header) { return header.has(spellings::kLearner) && header.has("passprobability"); },
              {.header = kReadinessHeader});
  ReadinessColumns columns(table);
  std::vector<ReadinessRow> rows;
  table.for_each_row([&](const Row& row) { rows.push_back(columns.read(row)); });
  table.finish("readiness table");
  return rows;
}

}  // namespace ogive::data
