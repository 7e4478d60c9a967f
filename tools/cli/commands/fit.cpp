#include <algorithm>

#include <fmt/core.h>

#include "ogive/data/output/output_file.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/irt/models/named_models.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/fitting.hpp"
#include "ogive/tools/cli/importing.hpp"
#include "ogive/tools/cli/invocation.hpp"
#include "ogive/tools/cli/terminal.hpp"
#include "ogive/tools/operations/without_database.hpp"

namespace ogive::tools {
namespace {

/// Its steps or the slopes of its wrong answers, each with its standard error.
std::string describe_shape(const data::ParameterRow& row, const irt::ItemErrors& errors) {
  std::vector<std::string> parts;
  parts.reserve(row.steps.size());
  for (std::size_t step = 0; step < row.steps.size(); ++step) {
    parts.push_back(fmt::format("{:.2f}±{:.2f}", row.steps[step], errors.shape[step]));
  }
  for (std::size_t answer = 0; answer < row.wrong_answers.size(); ++answer) {
    parts.push_back(fmt::format("{} {:+.2f}", shorten(row.wrong_answers[answer], 12), row.wrong_slopes[answer]));
  }
  return data::join(parts, "  ");
}

StyledText fitted_items_table(const engine::LogFit& fitted, std::span<const data::ParameterRow> items) {
  const bool guessing = irt::named_model(fitted.model).guessing;
  const bool steps = std::ranges::any_of(items, [](const data::ParameterRow& row) { return !row.steps.empty(); });
  const bool nested =
      std::ranges::any_of(items, [](const data::ParameterRow& row) { return !row.wrong_answers.empty(); });
  std::vector<std::string> headings{"Question", ">a", ">±", ">b", ">±", ">c", ">±"};
  headings.resize(guessing ? 7 : 5);
  TableRows rows;
  for (std::size_t index = 0; index < items.size(); ++index) {
    const data::ParameterRow& item = items[index];
    const irt::ItemErrors& errors = fitted.fit.errors[index];
    rows.push_back({shorten(item.item, 40)});
    for (const double value : {item.a, errors.a, item.b, errors.b, item.c, errors.c}) {
      rows.back().push_back(fmt::format("{:.3f}", value));
    }
    rows.back().resize(headings.size());
    if (steps || nested) {
      rows.back().push_back(describe_shape(item, errors));
    }
  }
  if (steps || nested) {
    headings.emplace_back(!nested ? "Steps" : steps ? "Steps or wrong answers" : "Wrong answers");
  }
  return format_table(headings, rows) + "\n" +
         wrap(fmt::format("a: discrimination; b: difficulty; {}±: {} standard error.{}{}",
                          guessing ? "c: guessing; " : "", fitted.fit.exact_errors ? "its" : "its approximate",
                          steps ? " With part marks, each step leads to the next score, and b is their mean." : "",
                          nested ? " Abler learners favour the wrong answers with higher slopes." : ""));
}

std::string describe_log_fit(const engine::LogFit& fitted, const irt::Responses& responses) {
  const irt::FitResult& fit = fitted.fit;
  return wrap(fmt::format("Fitted {} to {} by {} in {:.3f} s.", data::count_of(responses.item_count(), "question"),
                          data::count_of(responses.size(), "response"),
                          data::count_of(responses.learner_count(), "learner"), fitted.seconds)) +
         describe_model(fitted.model, fitted.choice) +
         wrap(fmt::format("Log-likelihood {:.3f} after {}; ability variance {:.3f}.", fit.loglik,
                          data::count_of(static_cast<std::size_t>(fit.iterations), "cycle"),
                          fit.population.sd * fit.population.sd));
}

void run_fit(Invocation& invocation) {
  FitLog request;
  invocation.fill(request.fields());
  data::ResponseLog log = read_log_argument(invocation, 0, wide_numbers_for(request.options.model));
  const FitLog::Reply reply = [&] {
    ProgressLine line;
    request.options.progress = [&](const std::string& stage) { line.show(stage); };
    return request.run(std::move(log));
  }();
  std::ranges::for_each(reply.warnings, print_warning);
  const engine::LogFit& fitted = reply.fitted;
  const std::optional<std::string> output = invocation.text("output");
  if (output) {
    data::write_output_file(*output, engine::parameters_csv(reply.rows, fitted.fit));
    if (irt::named_model(fitted.model).slopes == irt::SlopeRule::unit) {
      print_warning(fmt::format("{} does not hold the ability variance: give `score` --ability-variance {:.4f}",
                                *output, fitted.fit.population.sd * fitted.fit.population.sd));
    }
  }
  invocation.show([&] { return FitLog::to_json(reply); },
                  [&] {
                    return describe_log_fit(fitted, reply.responses) +
                           (output ? fmt::format("Wrote the parameters to {}.\n", *output)
                                   : "\n" + fitted_items_table(fitted, reply.rows));
                  });
}

}  // namespace

std::vector<Command> fit_commands() {
  FitLog unused;
  std::vector<Flag> flags = flags_of(unused.fields(), {"model", "prior"});
  flags.push_back({.name = "output", .value = "FILE", .help = "Write the parameters as CSV", .letter = 'o'});
  flags = flags_of(unused.fields(), {"max_iterations", "tolerance", "approximate_errors"}, std::move(flags));
  return {
      {.name = "fit",
       .summary = "Fit question parameters to a response log, without a database",
       .arguments = {"LOG_FILE"},
       .flags = reading_flags(flags),
       .example = "ogive fit log.csv --model 2pl -o parameters.csv",
       .run = run_fit},
  };
}

}  // namespace ogive::tools
