#include "ogive/engine/files/fit_log.hpp"

#include <chrono>

#include <fmt/core.h>

#include "ogive/data/tables/csv_writer.hpp"

namespace ogive::engine {

LogFit fit_log(const irt::Responses& first_attempts, const FitLogOptions& options) {
  const auto started = std::chrono::steady_clock::now();
  irt::FitOptions fitting{.prior = options.prior,
                          .max_iterations = options.max_iterations,
                          .tolerance = options.tolerance,
                          .exact_errors = options.exact_errors};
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

std::string parameters_csv(std::span<const std::string> ids, const irt::FitResult& fit) {
  using data::csv_number;
  std::string csv;
  data::append_csv_row(csv, {"item", "a", "b", "c", "a_se", "b_se", "c_se"});
  for (std::size_t index = 0; index < ids.size(); ++index) {
    const irt::Item item = irt::point_estimate(fit.items[index]);
    data::append_csv_row(
        csv, {ids[index], csv_number(item.a), csv_number(item.b), csv_number(item.c), csv_number(fit.errors[index].a),
              csv_number(fit.errors[index].b), csv_number(fit.errors[index].c)});
  }
  return csv;
}

}  // namespace ogive::engine
