#include "ogive/tools/json/audit.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/invocation.hpp"
#include "ogive/tools/cli/question_text.hpp"
#include "ogive/tools/cli/reporting.hpp"
#include "ogive/tools/cli/terminal.hpp"
#include "ogive/tools/json/statistics.hpp"

namespace ogive::tools {
namespace {

/// The command that usually settles an entry.
std::string usual_fix(const engine::AuditEntry& entry) {
  using enum analytics::AuditFlag;
  const std::string item = shell_quoted(entry.item.id);
  if (entry.dismissed) {
    return fmt::format("item reopen {} {}", item, name_of(entry.flag));
  }
  if (entry.flag == key_disputed) {
    return fmt::format("item set-key {} {}", item, entry.suggested_key.letters());
  }
  if (entry.flag == duplicate && entry.severity != analytics::Severity::high) {
    return fmt::format("item variants {} {}", item, shell_quoted(entry.other_item));
  }
  const bool useless = entry.flag == low_discrimination && entry.severity == analytics::Severity::medium;
  const bool leaked = entry.flag == drift && entry.effect > 0.0;
  return (useless || leaked ? "item retire " : "item show ") + item;
}

StyledText describe_audit_entry(const engine::AuditEntry& entry, const Invocation& invocation) {
  using enum analytics::Severity;
  const Style style = entry.severity == high ? Style::bad : entry.severity == medium ? Style::warning : Style::plain;
  return "\n" + StyledText(fmt::format("[{}]", name_of(entry.severity)), style) +
         fmt::format(
             " {}: {} ({}){}\n{}{}{}  > {}\n", entry.item.id, title_of(entry.flag), name_of(entry.flag),
             entry.dismissed ? ", dismissed" : "",
             entry.item.text.empty() ? "" : fmt::format("  \"{}\"\n", shorten(for_terminal(entry.item.text), 74)),
             wrap(entry.message, 2), wrap(entry.advice, 2), invocation.command_line(usual_fix(entry)));
}

std::string titled_list(std::string_view title, const std::vector<std::string>& lines) {
  std::string text = lines.empty() ? "" : fmt::format("\n{}\n", title);
  for (const std::string& line : lines) {
    text += "  - " + wrap(line, 4).substr(4);
  }
  return text;
}

StyledText describe_audit(const engine::Audit& audit, const Invocation& invocation) {
  const std::size_t shown =
      invocation.has("all") ? audit.entries.size() : std::min<std::size_t>(20, audit.entries.size());
  const auto with = [&](analytics::Severity severity) {
    return std::ranges::count(audit.entries, severity, &engine::AuditEntry::severity);
  };
  using enum analytics::Severity;
  StyledText text = fmt::format("Checked {}: {}.\n", data::count_of(audit.items, "question"),
                                audit.entries.empty() ? "nothing to fix"
                                                      : fmt::format("{} ({} high, {} medium, {} low)",
                                                                    data::count_of(audit.entries.size(), "flag"),
                                                                    with(high), with(medium), with(low)));
  for (std::size_t entry = 0; entry < shown; ++entry) {
    text += describe_audit_entry(audit.entries[entry], invocation);
  }
  if (shown < audit.entries.size()) {
    text += fmt::format("\n{} more: add --all.\n", audit.entries.size() - shown);
  }
  text += titled_list("What to write next", audit.gaps) + titled_list("Limits of this audit", audit.notes);
  if (shown > 0) {
    text += fmt::format("\nTo leave a question as it is: {}\n", invocation.command_line("item dismiss ID FLAG"));
  }
  return text + fmt::format("With charts: {}\n", invocation.command_line("report bank -o bank.html"));
}

void run_audit(Invocation& invocation) {
  const engine::Audit audit = engine::audit_bank(invocation.exam(), {.include_dismissed = invocation.has("dismissed")});
  invocation.show(
      [&] {
        std::ranges::for_each(audit.notes, print_warning);
        return json_array(audit.entries, audit_entry_json);
      },
      [&] { return describe_audit(audit, invocation); });
}

std::string two_decimals(const std::optional<double>& value) { return value ? fmt::format("{:.2f}", *value) : "-"; }

std::vector<std::string> statistics_row(const std::string& id, const analytics::audit::ItemStatistics& item) {
  const auto p_value = [](const auto& test) { return test ? fmt::format("{:.3f}", test->p) : "-"; };
  const auto shift = [](const std::optional<analytics::audit::Contrast>& contrast) {
    return contrast ? fmt::format("{:+.2f} {}", contrast->log_odds, contrast->ets_class()) : "-";
  };
  return {id,
          std::to_string(item.responses),
          item.share_right ? fmt::format("{:.0f}%", 100 * *item.share_right) : "-",
          two_decimals(item.rest_correlation),
          item.slope ? two_decimals(item.slope->value) : "-",
          p_value(item.s_x2),
          p_value(item.shape),
          shift(item.dif),
          shift(item.drift)};
}

StyledText describe_statistics(const analytics::audit::BankHealth& health) {
  TableRows rows(health.items.size());
  for (std::size_t item = 0; item < rows.size(); ++item) {
    rows[item] = statistics_row(health.items[item].id, health.statistics.items[item]);
  }
  return format_table({"Id", ">Responses", ">Right", ">Item-rest r", ">Slope", ">S-X² p", ">Fit p", ">DIF", ">Drift"},
                      rows) +
         fmt::format("\nAlpha {}, marginal reliability {}. DIF and drift are in log-odds, with their ETS class.\n",
                     two_decimals(health.statistics.alpha), two_decimals(health.marginal_reliability)) +
         titled_list("Limits of these figures", health.notes);
}

void run_statistics(Invocation& invocation) {
  const engine::Examination examination = engine::examine_bank(invocation.exam());
  invocation.show([&] { return statistics_json(examination); },
                  [&] { return describe_statistics(examination.health); });
}

void run_bank_report(Invocation& invocation) {
  save_report(invocation, engine::bank_report(invocation.exam()),
              fmt::format("`{}` gives the command that acts on each flag.\n", invocation.command_line("audit")));
}

}  // namespace

std::vector<Command> audit_commands() {
  return {
      {.name = "audit",
       .summary = "List the questions that need fixing, worst first, with the evidence",
       .flags = {{.name = "all", .help = "List every flag, not just the worst 20 (--json always does)"},
                 {.name = "dismissed", .help = "Include the flags that were dismissed"}},
       .example = "ogive audit",
       .run = run_audit},
      {.name = "statistics",
       .summary = "Show each question's classical and IRT statistics, and the bank's reliability",
       .example = "ogive statistics --json",
       .run = run_statistics},
      {.name = "report bank",
       .summary = "Write the fix list, every question's curves and the bank's gaps as one HTML file",
       .flags = {report_output_flag()},
       .example = "ogive report bank -o bank.html",
       .run = run_bank_report},
  };
}

}  // namespace ogive::tools
