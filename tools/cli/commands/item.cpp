#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "ogive/analytics/audit/accepted_words.hpp"
#include "ogive/analytics/audit/checks/option_checks.hpp"
#include "ogive/data/records/marking.hpp"
#include "ogive/tools/cli/commands/commands.hpp"
#include "ogive/tools/cli/fix_words.hpp"
#include "ogive/tools/cli/operating.hpp"
#include "ogive/tools/cli/question_text.hpp"
#include "ogive/tools/json/item_parts.hpp"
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
    case accept:
    case unaccept: {
      FixItem undo = fix;
      undo.action = unaccept;
      std::vector<std::string> parts;
      parts.reserve(item.parts.size());
      for (const data::Part& part : item.parts) {
        parts.push_back(analytics::audit::describe_accepted(part));
      }
      return {"accepts " + data::join(parts, " | "),
              fmt::format("Stored answers have been marked again.\n{}Next: {}\n",
                          fix.action == accept
                              ? fmt::format("To take it back: {}\n", invocation.command_line(fix_words(undo)))
                              : "",
                          invocation.command_line("calibrate"))};
    }
    case reopen:
      break;
  }
  return {"can be flagged for " + *fix.flag, ""};
}

Command fix_command(FixItem::Action action, std::string summary, std::vector<std::string> arguments,
                    const std::string& example, const Words& flags = {}) {
  const auto run = [action](Invocation& invocation) {
    const auto fix = request_of(invocation, FixItem{.action = action});
    const engine::FixResult result = call(invocation, fix);
    const auto [state, consequence] = outcome_of(fix, result.item, invocation);
    invocation.show(fix_json(result), fmt::format("{}uestion {} {}.\n{}", result.changed ? "Q" : "Nothing to change: q",
                                                  result.item.id, state, result.changed ? consequence : ""));
  };
  const std::string name = "item " + flag_name(FixItem::name_of(action));
  FixItem sample;
  return {name,
          std::move(summary),
          std::move(arguments),
          flags_of(sample.fields(), flags),
          fmt::format("ogive {} {}", name, example),
          run};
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

std::string describe_item_parameters(const engine::Examination& examination, data::ItemIndex index) {
  const std::optional<data::ItemParameters> parameters = examination.parameters(index);
  if (!parameters) {
    return {};
  }
  std::string text = fmt::format("Model {}: a {:.2f}, b {:.2f}", examination.model, parameters->a, parameters->b);
  text += parameters->c > 0.0 ? fmt::format(", c {:.2f}", parameters->c) : "";
  text += parameters->steps.empty() ? "" : fmt::format(", steps {:.2f}", fmt::join(parameters->steps, ", "));
  std::vector<std::string> slopes;
  const Json shape = item_shape_json((*examination.bank)[index], parameters);
  for (const Json& wrong : shape.at("wrong_answers")) {
    if (wrong.at("answer").is_string()) {
      slopes.push_back(
          fmt::format("{} {:+.2f}", wrong.at("answer").get<std::string>(), wrong.at("slope").get<double>()));
    }
  }
  return wrap(text + (slopes.empty() ? "" : "; the wrong answers' slopes " + data::join(slopes, ", ")));
}

std::string describe_owners_part(const data::Item& item, std::size_t place, const analytics::PartProfile& profile) {
  const data::Part& part = item.parts[place];
  std::string text = wrap(fmt::format("{}{}ccepts {}", item.parts.size() > 1 ? fmt::format("{}. ", place + 1) : "",
                                      part.prompt.empty() ? "A" : for_terminal(part.prompt) + ": a",
                                      analytics::audit::describe_accepted(part)));
  for (const analytics::TypedAnswer& answer :
       std::span(profile.answers).first(std::min(profile.answers.size(), analytics::kTypedAnswersShown))) {
    text +=
        fmt::format("   {:>6}  {}{}\n", answer.givers.count, answer.text.empty() ? "(blank)" : shorten(answer.text, 60),
                    answer.score == 0                      ? ""
                    : answer.score < data::max_score(part) ? "  [partly right]"
                                                           : "  [right]");
  }
  return text;
}

std::string describe_score_curves(const analytics::audit::ItemStatistics& statistics) {
  if (statistics.top_score == 1 || !statistics.mean_score) {
    return {};
  }
  std::string text = fmt::format("Mean score {:.2f} of {}", *statistics.mean_score, statistics.top_score);
  text += statistics.curve.size() > 1 ? "; weak to strong:" : "";
  for (std::size_t band = 0; band < statistics.curve.size() && statistics.curve.size() > 1; ++band) {
    text += fmt::format(" {:.2f}", statistics.curve[band].share_of_marks * static_cast<double>(statistics.top_score));
  }
  return text + "\n";
}

std::string describe_attributes(const data::Item& item) {
  std::vector<std::string> entries = data::vector_of(
      item.attributes, [](const auto& entry) { return fmt::format("{} = {}", entry.first, entry.second); });
  if (!item.passage.empty()) {
    entries.push_back("passage = " + item.passage);
  }
  return entries.empty() ? "" : wrap("Attributes: " + data::join(entries, ", "));
}

std::string describe_item(const ExamineItem::Reply& reply, const Invocation& /*invocation*/) {
  const auto& [index, examination] = reply;
  const data::Item& item = (*examination.bank)[index];
  const analytics::audit::ItemStatistics& statistics = examination.health.statistics.items[index];
  std::string text = fmt::format(
      "Question {} ({}), {}{}\n{}{}{}", item.id, name_of(item.status), data::count_of(statistics.responses, "response"),
      statistics.share_right ? fmt::format(", {:.0f}% {}", 100 * *statistics.share_right,
                                           statistics.top_score > 1 ? "with full marks" : "right")
                             : "",
      describe_score_curves(statistics), describe_item_parameters(examination, index) + describe_attributes(item),
      item.text.empty()
          ? ""
          : "\n" + passage_text(examination.bank->passage_of(index)) + wrap(for_terminal(item.text)) + "\n");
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
  for (std::size_t place = 0; place < item.parts.size(); ++place) {
    text += describe_owners_part(item, place, statistics.parts[place]);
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
      fix_command(accept, "Accept a typed answer as right; stored answers are marked again", {"ID", "ANSWER"},
                  "q17 \"New York City\"", {"part", "tolerance"}),
      fix_command(unaccept, "Take back an answer that you accepted", {"ID", "ANSWER"}, "q17 \"New York City\"",
                  {"part"}),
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
