#include "ogive/data/tables/layouts/step_columns.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <set>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "ogive/data/records/marking.hpp"
#include "ogive/data/tables/cells.hpp"
#include "ogive/data/text/scan.hpp"

namespace ogive::data {
namespace {

constexpr std::size_t kMostListedWrongAnswers = 32;
constexpr std::string_view kModelSpellings = "model itemtype";

/// "b" for b1, b2, ...; empty if the header has no such columns. Only mirt's a1 makes d1 an intercept.
std::string_view series_word_in(const Header& header) {
  for (const std::string_view word : {"betaj", "deltaj", "b", "step", "threshold", "difficulty", "d"}) {
    if (header.has(fmt::format("{}1", word)) && (word.ends_with('j') || header.has(fmt::format("{}2", word))) &&
        (word != "d" || header.has("a1"))) {
      return word;
    }
  }
  return header.has("a1") && header.has("d1") && !header.has("b b1") ? "d" : "";
}

/// What stands between the brackets, if the cell is a list as pandas writes one.
std::optional<std::string_view> inside_brackets(std::string_view cell) {
  return scan::take(cell, {"["}) && scan::take_end(cell, {"]"}) ? std::optional(cell) : std::nullopt;
}

/// From B;C or from ['B', "it's"].
std::vector<std::string> listed_names(std::string_view cell) {
  const std::optional<std::string_view> inside = inside_brackets(cell);
  std::string_view rest = inside.value_or("");
  std::vector<std::string> names;
  while (rest.starts_with('\'') || rest.starts_with('"')) {
    const std::size_t end = rest.find(rest.front(), 1);
    if (end == std::string_view::npos) {
      break;
    }
    names.push_back(boost::replace_all_copy(std::string(rest.substr(1, end - 1)), "\\\\", "\\"));
    rest.remove_prefix(end + 1);
    scan::take(rest, {", "});
  }
  return inside && rest.empty() ? names : split(is_missing(cell) ? "" : cell, ';');
}

}  // namespace

bool has_steps(const Header& header) { return header.has("steps") || !series_word_in(header).empty(); }

StepColumns::StepColumns(Table& table) : table_(table), series_word_(series_word_in(table.header())) {
  Header& header = table.header();
  list_ = header.take("steps", "steps");
  if (!series_word_.empty()) {
    series_ = take_series(series_word_, 1, series_word_ == "d" ? "intercept" : "step");
  }
  if (series_word_ == "d") {
    first_intercept_ = header.take("intercept 0", "d0");
    weights_ = take_series("ak", 0, "score");
  }
  model_ = empty() ? kNoColumn : header.take("model", kModelSpellings);
  scores_ = header.take("scores", "scores");
  if (header.has("wronganswers wrongintercepts wrongslopes")) {
    wrong_answers_ = table.require("wrong_answers", "wronganswers");
    wrong_intercepts_ = table.require("wrong_intercepts", "wrongintercepts");
    wrong_slopes_ = table.require("wrong_slopes", "wrongslopes");
  }
}

std::vector<Column> StepColumns::take_series(std::string_view word, int first, const std::string& meaning) {
  std::vector<Column> columns;
  // One more than an item may have is enough to refuse it by.
  for (int number = first; number <= kHighestScore + 1; ++number) {
    const Column column =
        table_.header().take(fmt::format("{} {}", meaning, number), fmt::format("{}{}", word, number));
    if (column == kNoColumn) {
      break;
    }
    columns.push_back(column);
  }
  return columns;
}

bool StepColumns::has_unit_slope(const Row& row, bool table_has_slopes) const {
  return spells(row[model_], "pcm pc rasch") || (series_word_ == "deltaj" && !table_has_slopes);
}

std::vector<double> StepColumns::listed(const Row& row, Column column, double largest) const {
  std::vector<double> numbers;
  const std::string_view cell = is_missing(row[column]) ? "" : row[column];
  const std::optional<std::string_view> inside = inside_brackets(cell);
  const std::string list = inside ? boost::replace_all_copy(std::string(*inside), ", ", ";") : std::string(cell);
  std::string_view rest = list;
  while (!rest.empty()) {
    const std::size_t size = std::min(rest.find(';'), rest.size());
    const std::string_view part = trim(rest.substr(0, size));
    // "1,2,3" and "1.5,2" are lists with the wrong mark, and no numbers with marks for thousands.
    const bool has_one_mark =
        part.find_first_of(".,") == part.find_last_of(".,") && part.find(' ') == std::string::npos;
    const std::optional<double> number = has_one_mark ? parse_number(part) : std::nullopt;
    if (!number || std::abs(*number) > largest) {
      table_.reject(row, column, fmt::format(R"(numbers from {} to {}, separated by ";")", -largest, largest));
    }
    numbers.push_back(*number);
    rest.remove_prefix(std::min(size + 1, rest.size()));
  }
  return numbers;
}

std::vector<double> StepColumns::spread(const Row& row, const std::vector<Column>& columns) const {
  std::size_t count = columns.size();
  while (count > 0 && is_missing(row[columns[count - 1]])) {
    --count;
  }
  std::vector<double> numbers(count);
  for (std::size_t place = 0; place < count; ++place) {
    numbers[place] = table_.number(row, columns[place], -kLargestDifficulty, kLargestDifficulty);
  }
  return numbers;
}

std::string StepColumns::named_model(const Row& row) const {
  const std::string name = keyword_of(row[model_]);
  if (is_missing(row[model_])) {
    return {};
  }
  if (!is_among(name, "gpcm gpcmirt gpc pcm pc rasch graded grm gr")) {
    table_.reject(row, model_, "gpcm, pcm or graded, since the item has steps");
  }
  return name.starts_with("gr") ? "graded" : "gpcm";
}

/// The graded model's log-odds of reaching score k are a1 * theta + dk. In the GPCM, which mirt writes with d0 and
/// ak0, ak1, ..., score k has the weight exp(k * a1 * theta + dk).
void StepColumns::read_intercepts(const Row& row, ParameterRow& item) const {
  const std::vector<double> weights = spread(row, weights_);
  for (std::size_t score = 0; score < weights.size(); ++score) {
    if (weights[score] != static_cast<double>(score)) {
      table_.reject(row, weights_[score], fmt::format("{}, since the nominal model is not read", score));
    }
  }
  const bool has_first = !is_missing(row[first_intercept_]);
  if ((has_first || !weights.empty()) && item.step_model == "graded") {
    table_.reject(row, model_, "gpcm, since the row has d0 or ak0");
  }
  if (item.step_model.empty()) {
    item.step_model = has_first || !weights.empty() ? "gpcm" : "graded";
  }
  double before = has_first ? table_.number(row, first_intercept_, -kLargestDifficulty, kLargestDifficulty) : 0.0;
  for (double& value : item.steps) {
    const double intercept = value;
    value = (before - intercept) / item.a;
    before = item.step_model == "gpcm" ? intercept : 0.0;
  }
}

void StepColumns::read_series(const Row& row, ParameterRow& item) const {
  if (series_word_ == "d") {
    read_intercepts(row, item);
  } else if (item.step_model.empty() && series_word_.ends_with('j')) {
    item.step_model = series_word_ == "betaj" ? "graded" : "gpcm";
  } else if (item.step_model.empty() && item.steps.size() > 1) {
    throw Error::invalid(table_.place(row),
                         fmt::format(R"({} gives the item a further step, but such a table looks the same for the )"
                                     R"(graded model and the GPCM. Add a column "model" with graded, gpcm or pcm.)",
                                     in_quotes(table_.header().title(series_[1]))));
  }
}

bool StepColumns::read(const Row& row, Column single, ParameterRow& item) const {
  item.steps = listed(row, list_, kLargestDifficulty);
  const bool is_listed = !item.steps.empty();
  if (!is_listed) {
    item.steps = spread(row, series_);
    const auto is_zero = [](double value) { return value == 0.0; };
    // Some tables fill the cells that a right-or-wrong item has no use for with 0.
    if (!is_missing(row[single]) && std::ranges::all_of(item.steps, is_zero)) {
      item.steps.clear();
    } else if (!is_missing(row[single])) {
      table_.reject(row, single, "empty, since the row has steps, which must count from 0 and not from a location");
    } else if (item.steps.size() > 1 && series_word_ != "d" && !series_word_.ends_with('j') &&
               is_missing(row[model_]) && std::all_of(item.steps.begin() + 1, item.steps.end(), is_zero)) {
      item.steps.resize(1);
    }
  }
  if (item.steps.empty()) {
    if (single == kNoColumn) {
      table_.reject(row, series_.empty() ? list_ : series_.front(), "filled in");
    }
    return false;
  }
  if (std::ssize(item.steps) > kHighestScore) {
    throw BadRow(fmt::format("the item has more than the limit of {} steps.", kHighestScore));
  }
  if (item.steps.size() > 1 && item.a == 0.0) {
    throw BadRow("the slope is 0, but an item with steps needs another.");
  }
  item.step_model = item.steps.size() > 1 ? named_model(row) : "";
  if (!is_listed) {
    read_series(row, item);
  }
  const auto is_disordered = [&](double step, double next) { return item.a * (next - step) <= 0.0; };
  if (item.step_model == "graded" && std::ranges::adjacent_find(item.steps, is_disordered) != item.steps.end()) {
    throw BadRow(fmt::format(R"(the steps of a graded item must {}, but these are {:g}. For the GPCM, write gpcm in )"
                             R"(a column "model".)",
                             item.a > 0.0 ? "rise" : "fall when its slope is negative", fmt::join(item.steps, ", ")));
  }
  item.b = std::accumulate(item.steps.begin(), item.steps.end(), 0.0) / static_cast<double>(item.steps.size());
  item.step_model = item.steps.size() == 1 ? "" : item.step_model.empty() ? "gpcm" : item.step_model;
  item.steps.resize(item.steps.size() == 1 ? 0 : item.steps.size());
  return true;
}

void StepColumns::read_categories(const Row& row, ParameterRow& item) const {
  const std::vector<double> scores = listed(row, scores_, kHighestScore);
  const std::size_t categories = std::max<std::size_t>(item.steps.size(), 1) + 1;
  if (!scores.empty() && (scores.size() != categories || scores.front() < 0.0 ||
                          std::ranges::any_of(scores, [](double score) { return score != std::floor(score); }) ||
                          std::ranges::adjacent_find(scores, std::greater_equal()) != scores.end())) {
    table_.reject(row, scores_, fmt::format("{} rising whole numbers, one more than the item has steps", categories));
  }
  if (!scores.empty() && scores.back() >= static_cast<double>(categories)) {
    item.scores.assign(scores.begin(), scores.end());
  }

  std::vector<std::string> answers = listed_names(row[wrong_answers_]);
  std::vector<double> intercepts = listed(row, wrong_intercepts_, kLargestDifficulty);
  std::vector<double> slopes = listed(row, wrong_slopes_, kLargestSlope);
  if (intercepts.size() != answers.size() || slopes.size() != answers.size()) {
    throw BadRow(fmt::format("the row lists {}, {} and {}, but must have as many of each.",
                             count_of(answers.size(), "wrong answer"), count_of(intercepts.size(), "intercept"),
                             count_of(slopes.size(), "slope")));
  }
  if (answers.size() > kMostListedWrongAnswers || std::set(answers.begin(), answers.end()).size() < answers.size()) {
    table_.reject(row, wrong_answers_, fmt::format("at most {} answers, all different", kMostListedWrongAnswers));
  }
  if (!answers.empty() && !item.steps.empty()) {
    table_.reject(row, wrong_answers_, "empty, since the item has steps");
  }
  if (answers.size() > 1) {  // One alone tells no more than that the answer was wrong.
    item.wrong_answers = std::move(answers);
    item.wrong_intercepts = std::move(intercepts);
    item.wrong_slopes = std::move(slopes);
  }
}

}  // namespace ogive::data
