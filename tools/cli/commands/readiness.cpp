#include "ogive/tools/operations/readiness.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "ogive/analytics/readiness/scaled_score.hpp"
#include "ogive/analytics/reports/wording.hpp"
#include "ogive/data/tables/csv_writer.hpp"
#include "ogive/irt/parallel.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/cli/readiness_summary.hpp"
#include "ogive/tools/cli/reporting.hpp"

namespace ogive::tools {
namespace {

using Cohort = std::span<const engine::Readiness>;

/// Formats slices of the cohort on all cores and prints them in order, so that the whole text is never in memory.
void print_in_slices(Cohort cohort, std::string (*format)(Cohort), std::string_view separator) {
  constexpr std::size_t kSlice = 64;
  constexpr std::size_t kSlicesAtOnce = 32;
  while (!cohort.empty()) {
    std::vector<std::string> texts(std::min(kSlicesAtOnce, (cohort.size() + kSlice - 1) / kSlice));
    irt::parallel_for(texts.size(), [&](std::size_t slice) {
      const Cohort rest = cohort.subspan(slice * kSlice);
      texts[slice] = format(rest.first(std::min(kSlice, rest.size())));
      texts[slice] += rest.size() > kSlice ? separator : "";
    });
    std::ranges::for_each(texts, print_exactly);
    cohort = cohort.subspan(std::min(cohort.size(), kSlicesAtOnce * kSlice));
  }
}

std::string readiness_csv_header(Cohort cohort) {
  std::vector<std::string> cells{"learner",        "group",     "verdict",    "answers", "pass_probability",
                                 "expected_score", "score_low", "score_high", "ability", "ability_se"};
  if (!cohort.empty() && cohort.front().assumptions->domains.size() > 1) {
    for (const analytics::ExamDomain& domain : cohort.front().assumptions->domains) {
      cells.push_back("expected_score: " + analytics::wording::domain_name(*cohort.front().assumptions, domain.name));
    }
  }
  if (!cohort.empty() && cohort.front().assumptions->scale) {
    cells.insert(cells.end(), {"scaled_score", "scaled_low", "scaled_high"});
  }
  std::string csv;
  data::append_csv_row(csv, cells);
  return csv;
}

std::string readiness_csv_rows(Cohort cohort) {
  std::string csv;
  std::vector<std::string> cells;
  for (const engine::Readiness& readiness : cohort) {
    const analytics::Forecast& forecast = readiness.forecast;
    cells = {readiness.learner, readiness.group, std::string(analytics::name_of(forecast.verdict)),
             std::to_string(forecast.answers)};
    const auto add = [&](double value) { cells.push_back(data::csv_number(std::round(1e4 * value) / 1e4)); };
    std::ranges::for_each(std::array{forecast.pass_probability, forecast.score.value, forecast.score.low,
                                     forecast.score.high, forecast.ability, forecast.ability_se},
                          add);
    for (std::size_t domain = 0; forecast.domains.size() > 1 && domain < forecast.domains.size(); ++domain) {
      forecast.domains[domain].answers > 0 ? add(forecast.domains[domain].score.value) : cells.push_back({});
    }
    if (const std::optional<irt::Range> scaled = analytics::scaled_forecast(readiness)) {
      cells.insert(cells.end(),
                   {data::csv_number(scaled->value), data::csv_number(scaled->low), data::csv_number(scaled->high)});
    }
    data::append_csv_row(csv, cells);
  }
  return csv;
}

StyledText describe_cohort(Cohort cohort, const Invocation& invocation) {
  namespace wording = analytics::wording;
  if (cohort.empty()) {
    return fmt::format("There are no learners yet. Next: {}\n", invocation.command_line("exam --learner NAME"));
  }
  const TableRows rows = table_rows(cohort, [](const engine::Readiness& readiness) -> std::vector<std::string> {
    const analytics::Forecast& forecast = readiness.forecast;
    const bool judged = forecast.verdict != analytics::Verdict::too_early;
    std::vector<std::string> row{shorten(readiness.learner, 30),
                                 wording::label(forecast.verdict),
                                 judged ? wording::percent(forecast.pass_probability) : "-",
                                 judged ? wording::percent(forecast.score.value) : "-",
                                 judged ? wording::percent_range(forecast.score) : "-",
                                 std::to_string(forecast.answers)};
    if (const std::optional<irt::Range> scaled = analytics::scaled_forecast(readiness)) {
      row.push_back(judged ? fmt::format("{}", scaled->value) : "-");
    }
    return row;
  });
  const auto style_of = [&](std::size_t row, std::size_t column) {
    return column == 1 ? verdict_style(cohort[row].forecast.verdict) : Style::plain;
  };
  const analytics::Assumptions& assumptions = *cohort.front().assumptions;
  std::vector<std::string> headings{"Learner", "Verdict", ">Chance", ">Score", ">Range", ">Answers", ">Scaled"};
  headings.resize(rows.front().size());
  return format_table(headings, rows, style_of) + "\n" + wrap(wording::assumed_exam(assumptions)) +
         (assumptions.scale ? wrap(wording::scale_note(assumptions)) : "") + wrap(wording::basis(assumptions));
}

void print_readiness_csv(Cohort cohort) {
  print_exactly(readiness_csv_header(cohort));
  print_in_slices(cohort, readiness_csv_rows, "");
}

void run_readiness(Invocation& invocation) {
  const std::optional<std::string> learner = invocation.text("learner");
  if (learner.has_value() == invocation.has("all")) {
    throw UsageError("give either --learner NAME or --all");
  }
  if (invocation.has("csv") && invocation.has("json")) {
    throw UsageError("give either --csv or --json");
  }
  if (learner) {
    const engine::Guidance guidance = call(invocation, RecordReadiness{{*learner}});
    if (invocation.has("csv")) {
      print_readiness_csv({&guidance.readiness, 1});
    } else {
      invocation.show([&] { return guidance_json(guidance); },
                      [&] { return readiness_summary(guidance, invocation.command_line("")); });
    }
    return;
  }
  const std::vector<engine::Readiness> cohort = call(invocation, RecordCohort{}).results;
  if (invocation.has("csv")) {
    print_readiness_csv(cohort);
  } else if (invocation.has("json")) {
    print_exactly("[");
    print_in_slices(cohort, readiness_json_text, ",");
    print_exactly("]\n");
  } else {
    print(describe_cohort(cohort, invocation));
  }
}

StyledText describe_track_record(const engine::ForecastCheck& record, const Invocation& invocation) {
  std::string text = wrap(analytics::wording::held_up(record));
  if (record.self_reported > 0) {
    text += wrap(fmt::format("Self-reported by learners: {} of {}. A result that you import takes the place of theirs.",
                             record.self_reported, data::count_of(record.outcomes, "result")));
  }
  if (!record.brier || !record.calibration_error) {
    return text + (record.outcomes > 0 ? "" : "Next: " + invocation.command_line("import outcomes FILE") + "\n");
  }
  return text + "\n" +
         format_table(analytics::wording::track_record_headings(), analytics::wording::track_record_rows(record)) +
         "\n" +
         wrap(fmt::format("Brier score {:.3f} (0 is perfect, and always saying \"1 in 2\" scores 0.25). On average, "
                          "forecast and pass rate were {:.1f} points apart.",
                          *record.brier, 100 * *record.calibration_error)) +
         wrap(fmt::format("Each `{}` learns from the results so far, and corrects later forecasts.",
                          invocation.command_line("calibrate")));
}

}  // namespace

std::vector<Command> readiness_commands() {
  return {
      {.name = "readiness",
       .summary = RecordReadiness::kSummary,
       .flags = {{"learner", "NAME", "One learner"}, {"all", "", "Every learner"}, {"csv", "", "Print CSV"}},
       .example = "ogive readiness --learner ada",
       .run = run_readiness},
      report_command<LearnerReport>("ogive report learner --learner ada -o ada.html"),
      report_command<CohortReport>("ogive report cohort -o class.html", "readiness --all --csv", "lists every learner"),
      described_command<CheckForecasts>(describe_track_record, {.example = "ogive outcomes"}),
  };
}

}  // namespace ogive::tools
