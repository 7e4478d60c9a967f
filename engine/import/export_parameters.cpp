#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "ogive/data/input/problems.hpp"
#include "ogive/data/records/wrong_answers.hpp"
#include "ogive/data/store/database.hpp"
#include "ogive/data/tables/csv_writer.hpp"
#include "ogive/engine/bank/calibrated_bank.hpp"
#include "ogive/engine/files/parameter_rows.hpp"
#include "ogive/engine/import/export.hpp"

namespace ogive::engine {
namespace {

using ParameterRows = std::span<const data::ParameterRow>;

/// Those that letters can name, while they are still the question's.
void add_wrong_answer_curves(const data::Item& item, const data::ItemParameters& parameters, data::ParameterRow& row) {
  const std::vector<data::WrongAnswerClass> answers = data::wrong_answers_to(item);
  const auto is_named = [](const data::WrongAnswerClass& wrong) { return !wrong.answer.empty(); };
  if (parameters.wrong_answers.size() != 2 * answers.size() || std::ranges::count_if(answers, is_named) < 2 ||
      parameters.options_fingerprint != data::fingerprint_of_options(item)) {
    return;
  }
  for (std::size_t place = 0; place < answers.size(); ++place) {
    if (is_named(answers[place])) {
      row.wrong_answers.push_back(answers[place].answer.letters());
      row.wrong_intercepts.push_back(parameters.wrong_answers[place]);
      row.wrong_slopes.push_back(parameters.wrong_answers[answers.size() + place]);
    }
  }
}

/// Without the items whose top score has changed since.
std::vector<data::ParameterRow> active_parameter_rows(const data::Bank& bank, const data::Calibration& calibration) {
  std::vector<data::ParameterRow> rows;
  for (std::size_t item = 0; item < calibration.items.size(); ++item) {
    const std::optional<data::ItemParameters>& parameters = calibration.items[item];
    if (parameters && std::max<std::ptrdiff_t>(1, std::ssize(parameters->steps)) == bank.max_score(item)) {
      rows.push_back({.item = bank[item].id,
                      .a = parameters->a,
                      .b = parameters->b,
                      .c = parameters->c,
                      .domain = bank[item].domain,
                      .step_model = parameters->step_model,
                      .steps = parameters->steps});
      add_wrong_answer_curves(bank[item], *parameters, rows.back());
    }
  }
  return rows;
}

/// 0 if no item has part marks.
std::size_t most_steps_in(ParameterRows rows) {
  std::size_t most = 0;
  for (const data::ParameterRow& row : rows) {
    most = std::max(most, row.steps.size());
  }
  return most;
}

void add_numbered_names(std::vector<std::string>& cells, std::string_view word, std::size_t first, std::size_t last) {
  for (std::size_t number = first; number <= last; ++number) {
    cells.push_back(fmt::format("{}{}", word, number));
  }
}

/// Fills `count` cells, with R's NA past the last value.
void add_padded_cells(std::vector<std::string>& cells, std::span<const double> values, std::size_t count) {
  for (std::size_t place = 0; place < count; ++place) {
    cells.push_back(place < values.size() ? data::csv_number(values[place]) : "NA");
  }
}

std::string own_parameter_table(ParameterRows rows) {
  const ShapeColumns shapes(rows);
  std::string csv;
  std::vector<std::string> cells{"item", "a", "b", "c", "domain"};
  shapes.add_names(cells);
  data::append_csv_row(csv, cells);
  for (const data::ParameterRow& row : rows) {
    cells = {row.item, data::csv_number(row.a), data::csv_number(row.b), data::csv_number(row.c), row.domain};
    shapes.add_cells(row, cells);
    data::append_csv_row(csv, cells);
  }
  return csv;
}

/// As coef(model, simplify = TRUE) has it.
std::string mirt_parameter_table(ParameterRows rows) {
  const std::size_t steps = most_steps_in(rows);
  const bool any_gpcm = std::ranges::count(rows, "gpcm", &data::ParameterRow::step_model) > 0;
  std::string csv;
  std::vector<std::string> cells{"item", "a1", "d", "g", "u"};
  if (any_gpcm) {
    add_numbered_names(cells, "ak", 0, steps);
    cells.emplace_back("d0");
  }
  add_numbered_names(cells, "d", 1, steps);
  data::append_csv_row(csv, cells);
  for (const data::ParameterRow& row : rows) {
    const bool is_gpcm = row.step_model == "gpcm";
    std::vector<double> weights(is_gpcm ? 1 : 0);
    std::vector<double> intercepts;
    for (const double step : row.steps) {
      intercepts.push_back((is_gpcm && !intercepts.empty() ? intercepts.back() : 0.0) - row.a * step);
      if (is_gpcm) {
        weights.push_back(weights.back() + 1.0);
      }
    }
    cells = {row.item, data::csv_number(row.a)};
    add_padded_cells(cells, row.steps.empty() ? std::vector{0.0 - row.a * row.b, row.c, 1.0} : std::vector<double>(),
                     3);
    if (any_gpcm) {
      add_padded_cells(cells, weights, steps + 1);
      cells.emplace_back(is_gpcm ? "0" : "NA");
    }
    add_padded_cells(cells, intercepts, steps);
    data::append_csv_row(csv, cells);
  }
  return csv;
}

/// A bank in catR has one model. In those for part marks, a right-or-wrong item is one with a single step.
std::string catr_parameter_table(ParameterRows rows) {
  const std::size_t steps = most_steps_in(rows);
  const auto first = std::ranges::find_if(rows, [](const data::ParameterRow& row) { return !row.steps.empty(); });
  std::string csv;
  std::vector<std::string> cells{"item", "a", "b", "c", "d"};
  if (steps > 0) {
    cells = {"item", "alphaj"};
    add_numbered_names(cells, first->step_model == "graded" ? "betaj" : "deltaj", 1, steps);
  }
  data::append_csv_row(csv, cells);
  for (const data::ParameterRow& row : rows) {
    if (steps > 0 && (row.steps.empty() ? row.c != 0.0 : row.step_model != first->step_model)) {
      throw data::Error::invalid(fmt::format(
          "catR takes one model for a whole bank, but question {} is {} and question {} {}. The formats csv and mirt "
          "can hold both.",
          data::in_quotes(first->item), first->step_model, data::in_quotes(row.item),
          row.steps.empty() ? "has guessing" : "is " + row.step_model));
    }
    cells = {row.item, data::csv_number(row.a)};
    add_padded_cells(cells, row.steps.empty() ? std::vector{row.b, row.c, 1.0} : row.steps,
                     steps == 0 ? 3 : std::max<std::size_t>(1, row.steps.size()));
    cells.resize(steps == 0 ? cells.size() : 2 + steps, "NA");
    data::append_csv_row(csv, cells);
  }
  return csv;
}

}  // namespace

Export export_parameters(const Exam& exam, ParameterFormat format) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const std::vector<data::ParameterRow> rows = active_parameter_rows(*exam.bank(), exam.calibrated()->calibration);
  return {format == ParameterFormat::csv    ? own_parameter_table(rows)
          : format == ParameterFormat::mirt ? mirt_parameter_table(rows)
                                            : catr_parameter_table(rows),
          rows.size()};
}

}  // namespace ogive::engine
