#include "ogive/engine/files/fit_log.hpp"

#include <chrono>

#include <fmt/core.h>

#include "ogive/data/tables/csv_writer.hpp"
#include "ogive/engine/files/parameter_rows.hpp"

namespace ogive::engine {

LogFit fit_log(const irt::Responses& first_attempts, const FitLogOptions& options) {
  const auto started = std::chrono::steady_clock::now();
  irt::FitOptions fitting{.prior = options.prior,
                          .max_iterations = options.max_iterations,
                          .tolerance = options.tolerance,
                          .exact_errors = options.exact_errors,
                          .forms = options.forms};
  std::string_view stage = "Comparing models";
  if (options.progress) {
    fitting.progress = [&](const irt::FitProgress& progress) {
      options.progress(fmt::format("{}: cycle {}", stage, progress.iteration));
    };
  }

  LogFit result;
  if (!options.model) {
    result.choice = irt::choose_model(first_attempts, fitting);
  }
  result.model = options.model ? *options.model : result.choice->model;
  stage = "Fitting";
  fitting.model = result.model;
  result.fit = irt::fit(first_attempts, fitting);
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  return result;
}

std::vector<data::ParameterRow> fitted_rows(std::span<const std::string> ids, std::span<const Categories> categories,
                                            const irt::FitResult& fit) {
  std::vector<data::ParameterRow> rows;
  for (std::size_t item = 0; item < ids.size(); ++item) {
    data::ParameterRow& row = rows.emplace_back(parameter_row(ids[item], fit.items[item]));
    if (const std::vector<int>& scores = categories[item].scores;
        scores.size() > 1 && scores.back() >= std::ssize(scores)) {
      row.scores = scores;
    }
    if (!row.wrong_slopes.empty()) {
      row.wrong_answers = categories[item].wrong_answers;
    }
  }
  return rows;
}

std::string parameters_csv(std::span<const data::ParameterRow> rows, const irt::FitResult& fit) {
  using data::csv_number;
  const ShapeColumns shapes(rows);
  std::string csv;
  std::vector<std::string> cells{"item", "a", "b", "c", "a_se", "b_se", "c_se"};
  shapes.add_names(cells);
  data::append_csv_row(csv, cells);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const data::ParameterRow& row = rows[index];
    const irt::ItemErrors& errors = fit.errors[index];
    cells = {row.item,
             csv_number(row.a),
             csv_number(row.b),
             csv_number(row.c),
             csv_number(errors.a),
             csv_number(errors.b),
             csv_number(errors.c)};
    shapes.add_cells(row, cells);
    data::append_csv_row(csv, cells);
  }
  return csv;
}

}  // namespace ogive::engine
