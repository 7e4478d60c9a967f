#include "ogive/tools/operations/audit.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/fix_words.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/cli/question_text.hpp"
#include "ogive/tools/cli/reporting.hpp"
#include "ogive/tools/json/statistics_csv.hpp"

namespace ogive::tools {
namespace {

/// The command that usually settles an entry.
std::string fixing_command(const engine::AuditEntry& entry) {
  const std::optional<FixItem> fix = usual_fix(entry);
  return fix ? fix_words(*fix) : "item show " + shell_quoted(entry.item.id);
}

StyledText describe_audit_entry(const engine::AuditEntry& entry, const Invocation& invocation) {
  using enum analytics::Severity;
  const Style style = entry.severity == high ? Style::bad : entry.severity == medium ? Style::warning : Style::plain;
  return "\n" + StyledText(fmt::format("[{}]", name_of(entry.severity)), style) +
         fmt::format(
             " {}: {} ({}){}\n{}{}{}  > {}\n", entry.item.id, title_of(entry.flag), name_of(entry.flag),
             entry.dismissed ? ", dismissed" : "",
             entry.item.text.empty() ? "" : fmt::format("  \"{}\"\n", shorten(for_terminal(entry.item.text), 74)),
             wrap(entry.message, 2), wrap(entry.advice, 2), invocation.command_line(fixing_command(entry)));
}

std::string titled_list(std::string_view title, const std::vector<std::string>& lines) {
  std::string text = lines.empty() ? "" : fmt::format("\n{}\n", title);
  for (const std::string& line : lines) {
    text += "  - " + wrap(line, 4).substr(4);
  }
  return text;
}

StyledText describe_audit(const AuditBank::Reply& audit, const Invocation& invocation) {
  const std::size_t shown =
      invocation.has("all") ? audit.results.size() : std::min<std::size_t>(20, audit.results.size());
  const auto with = [&](analytics::Severity severity) {
    return std::ranges::count(audit.results, severity, &engine::AuditEntry::severity);
  };
  using enum analytics::Severity;
  StyledText text = fmt::format("Checked {}: {}.\n", data::count_of(audit.items, "question"),
                                audit.results.empty() ? "nothing to fix"
                                                      : fmt::format("{} ({} high, {} medium, {} low)",
                                                                    data::count_of(audit.results.size(), "flag"),
                                                                    with(high), with(medium), with(low)));
  for (std::size_t entry = 0; entry < shown; ++entry) {
    text += describe_audit_entry(audit.results[entry], invocation);
  }
  if (shown < audit.results.size()) {
    text += fmt::format("\n{} more: add --all.\n", audit.results.size() - shown);
  }
  text += titled_list("What to write next", audit.gaps) + titled_list("Limits of this audit", audit.notes);
  if (shown > 0) {
    text += fmt::format("\nTo leave a question as it is: {}\n", invocation.command_line("item dismiss ID FLAG"));
  }
  return text + fmt::format("With charts: {}\n", invocation.command_line("report bank -o bank.html"));
}

void run_audit(Invocation& invocation) {
  const AuditBank::Reply audit = call(invocation, request_of<AuditBank>(invocation));
  if (invocation.has("json")) {
    std::ranges::for_each(audit.notes, print_warning);
  }
  show_reply<AuditBank>(invocation, audit, describe_audit);
}

std::string two_decimals(const std::optional<double>& value) { return value ? fmt::format("{:.2f}", *value) : "-"; }

std::vector<std::string> statistics_row(const engine::Examination& examination, data::ItemIndex index) {
  const analytics::audit::ItemStatistics& item = examination.health.statistics.items[index];
  const std::optional<data::ItemParameters> parameters = examination.parameters(index);
  const auto p_value = [](const auto& test) { return test ? fmt::format("{:.3f}", test->p) : "-"; };
  const auto shift = [](const std::optional<analytics::audit::Contrast>& contrast) {
    return contrast ? fmt::format("{:+.2f} {}", contrast->log_odds, contrast->ets_class()) : "-";
  };
  return {examination.health.items[index].id,
          std::to_string(item.responses),
          !item.share_right    ? "-"
          : item.top_score > 1 ? fmt::format("{:.1f}/{}", item.mean_score.value_or(0.0), item.top_score)
                               : fmt::format("{:.0f}%", 100 * *item.share_right),
          parameters ? two_decimals(parameters->a) : "-",
          parameters ? two_decimals(parameters->b) : "-",
          two_decimals(item.rest_correlation),
          item.slope ? two_decimals(item.slope->value) : "-",
          item.mean_squares ? two_decimals(item.mean_squares->infit) : "-",
          item.mean_squares ? two_decimals(item.mean_squares->outfit) : "-",
          p_value(item.s_x2),
          p_value(item.shape),
          shift(item.dif),
          shift(item.drift)};
}

StyledText describe_statistics(const engine::Examination& examination, const Invocation& /*invocation*/) {
  const analytics::audit::BankHealth& health = examination.health;
  TableRows rows(health.items.size());
  for (data::ItemIndex item = 0; item < rows.size(); ++item) {
    rows[item] = statistics_row(examination, item);
  }
  return format_table({"Id", ">Responses", ">Right", ">a", ">b", ">Item-rest r", ">Slope", ">Infit", ">Outfit",
                       ">S-X² p", ">Fit p", ">DIF", ">Drift"},
                      rows) +
         fmt::format("\nAlpha {}, marginal reliability {}. DIF and drift are in log-odds, with their ETS class.\n",
                     two_decimals(health.statistics.alpha), two_decimals(health.marginal_reliability)) +
         titled_list("Limits of these figures", health.notes);
}

void run_statistics(Invocation& invocation) {
  if (invocation.has("csv") && invocation.has("json")) {
    throw UsageError("give either --csv or --json");
  }
  const engine::Examination examination = call(invocation, ExamineBank{});
  if (invocation.has("csv")) {
    print_exactly(statistics_csv(examination));
  } else {
    show_reply<ExamineBank>(invocation, examination, describe_statistics);
  }
}

}  // namespace

std::vector<Command> audit_commands() {
  return {
      command_for<AuditBank>({.flags = {{"all", "", "List every flag, not just the worst 20 (--json always does)"}},
                              .example = "ogive audit",
                              .run = run_audit}),
      command_for<ExamineBank>({.flags = {{"csv", "", "Print CSV, with one row for each question"}},
                                .example = "ogive statistics --csv",
                                .run = run_statistics}),
      report_command<BankReport>("ogive report bank -o bank.html", "audit", "gives the command that acts on each flag"),
  };
}

}  // namespace ogive::tools
