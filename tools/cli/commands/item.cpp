#include <utility>

#include <fmt/core.h>

#include "ogive/analytics/audit/checks/option_checks.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/cli/question_text.hpp"
#include "ogive/tools/operations/audit.hpp"

namespace ogive::tools {
namespace {

/// What completes "Question X ...", and what follows if that is a change.
std::pair<std::string, std::string> outcome_of(const FixItem& fix, const data::Item& item,
                                               const Invocation& invocation) {
  using enum FixItem::Action;
  switch (fix.action) {
    case set_key:
    case undo_key:
      return {"has the key " + item.key.letters(),
              fmt::format("Stored choices are now marked with it.{}\nNext: {}\n",
                          item.explanation.empty() ? "" : " Check that its explanation still agrees.",
                          invocation.command_line("calibrate"))};
    case retire:
      return {"is retired",
              fmt::format("To bring it back: {}\n", invocation.command_line("item restore " + shell_quoted(fix.item)))};
    case restore:
      return {
          item.status == data::ItemStatus::held ? "is held until you correct it or dismiss its finding" : "is in use",
          ""};
    case variants:
      return {"is a variant of " + *fix.other_item, "No session will ask both.\n"};
    case separate:
      return {"has no variants", ""};
    case dismiss:
      return {"is off the list for " + *fix.flag, ""};
    case reopen:
      break;
  }
  return {"can be flagged for " + *fix.flag, ""};
}

Command fix_command(FixItem::Action action, std::string summary, std::vector<std::string> arguments,
                    const std::string& example) {
  const auto run = [action](Invocation& invocation) {
    const auto fix = request_of(invocation, FixItem{.action = action});
    const engine::FixResult result = call(invocation, fix);
    const auto [state, consequence] = outcome_of(fix, result.item, invocation);
    invocation.show(fix_json(result), fmt::format("{}uestion {} {}.\n{}", result.changed ? "Q" : "Nothing to change: q",
                                                  result.item.id, state, result.changed ? consequence : ""));
  };
  const std::string name = "item " + flag_name(FixItem::name_of(action));
  return {name, std::move(summary), std::move(arguments), {}, fmt::format("ogive {} {}", name, example), run};
}

StyledText describe_reported(const ReportItem::Reply& report, const Invocation& /*invocation*/) {
  return report.is_new ? fmt::format("Question {} is on the fix list.\n", report.item)
                       : "That report is already stored.\n";
}

/// The share of each band of ability that chose the option, weakest first.
std::string describe_option_curve(const analytics::audit::ItemStatistics& statistics, std::size_t option) {
  std::string shares;
  for (const analytics::CurvePoint& point : statistics.curve) {
    shares += point.option_shares.empty() ? "    -" : fmt::format("{:4.0f}%", 100 * point.option_shares[option]);
  }
  return shares;
}

std::string describe_item(const ExamineItem::Reply& reply, const Invocation& /*invocation*/) {
  const auto& [index, examination] = reply;
  const data::Item& item = (*examination.bank)[index];
  const analytics::audit::ItemStatistics& statistics = examination.health.statistics.items[index];
  std::string text = fmt::format(
      "Question {} ({}), {}{}\n{}", item.id, name_of(item.status), data::count_of(statistics.responses, "response"),
      statistics.share_right ? fmt::format(", {:.0f}% right", 100 * *statistics.share_right) : "",
      item.text.empty() ? "" : "\n" + wrap(for_terminal(item.text)) + "\n");
  for (std::size_t option = 0; option < item.options.size(); ++option) {
    text += wrap(fmt::format("{}. {}{}", data::option_label(option), for_terminal(item.options[option].text),
                             item.key.contains(option) ? "  [key]" : ""));
    const std::string support =
        analytics::audit::describe_support(examination.health.tallies[index], statistics.choices, option);
    const bool has_curve = statistics.choices.count > 0 && statistics.curve.size() > 1;
    if (!support.empty()) {
      text += fmt::format("   {}{}\n", support,
                          has_curve ? "; weak to strong:" + describe_option_curve(statistics, option) : "");
    }
  }
  for (const analytics::audit::Finding& finding : examination.health.findings) {
    if (finding.index == index) {
      text += fmt::format("\n{} ({}){}\n{}", title_of(finding.flag), name_of(finding.flag),
                          examination.is_dismissed(finding) ? ", dismissed" : "", wrap(finding.message, 2));
    }
  }
  return text;
}

}  // namespace

std::vector<Command> item_commands() {
  using enum FixItem::Action;
  return {
      described_command<ExamineItem>(describe_item, {.arguments = {"ID"}, .example = "ogive item show q17"}),
      fix_command(set_key, "Change a question's key; stored choices are marked again", {"ID", "LETTERS"}, "q17 C"),
      fix_command(undo_key, "Take back a question's latest key change", {"ID"}, "q17"),
      fix_command(retire, "Stop asking a question; its history stays", {"ID"}, "q17"),
      fix_command(restore, "Bring a retired question back", {"ID"}, "q17"),
      fix_command(variants, "Mark two questions as variants, so that no session asks both", {"ID", "OTHER"}, "q17 q52"),
      fix_command(separate, "Take a question out of its group of variants", {"ID"}, "q17"),
      fix_command(dismiss, "Take one of a question's flags off the fix list", {"ID", "FLAG"}, "q17 key_disputed"),
      fix_command(reopen, "Take a dismissal back", {"ID", "FLAG"}, "q17 key_disputed"),
      described_command<ReportItem>(
          describe_reported,
          {.arguments = {"ID"}, .example = "ogive item report q17 --learner ada --comment \"B is right too\""}),
  };
}

}  // namespace ogive::tools
