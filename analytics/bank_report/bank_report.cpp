#include "ogive/analytics/bank_report/bank_report.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "ogive/analytics/bank_report/bank_charts.hpp"
#include "ogive/analytics/bank_report/question_panel.hpp"
#include "ogive/analytics/embedded.hpp"
#include "ogive/analytics/html/format.hpp"
#include "ogive/analytics/html/page.hpp"
#include "ogive/irt/population.hpp"

namespace ogive::analytics::audit {
namespace {

using html::escape;
using html::Tone;

Tone tone_of(Severity severity) {
  return severity == Severity::high ? Tone::bad : severity == Severity::medium ? Tone::warning : Tone::muted;
}

std::string status_badge(const data::Item& item) {
  return item.is_retired()                       ? html::badge("Retired", Tone::muted)
         : item.status == data::ItemStatus::held ? html::badge("Held", Tone::bad)
                                                 : "";
}

std::string headline_figures(const BankHealth& health) {
  std::set<std::size_t> urgent;
  std::set<std::size_t> flagged;
  for (const Finding& finding : health.findings) {
    flagged.insert(finding.index);
    if (finding.severity == Severity::high) {
      urgent.insert(finding.index);
    }
  }
  const auto in_use = static_cast<std::size_t>(std::ranges::count(health.items, false, &data::Item::is_retired));
  std::vector<html::Figure> figures{
      {html::grouped(urgent.size()), "Fix first", urgent.empty() ? Tone::good : Tone::bad},
      {html::grouped(flagged.size() - urgent.size()), "Worth a look", flagged == urgent ? Tone::good : Tone::warning},
      {html::grouped(in_use), "Questions"},
      {html::grouped(health.statistics.responses), "First attempts"}};
  if (health.statistics.alpha) {
    figures.push_back({fmt::format("{:.2f}", *health.statistics.alpha), "Reliability (alpha)"});
  }
  return html::figures(figures);
}

std::string fix_entry(const Finding& finding, const data::Item& item, bool open) {
  return fmt::format(
      R"(<li class="{}"><h3>{} {} <span class="muted">· {}</span> {}</h3>{}<p>{}</p><p><strong>What to do:</strong> {} <span class="muted small">(flag <code>{}</code>)</span></p>)"
      R"(<details data-item="{}"{}><summary>The question and its answers</summary></details></li>)"
      "\n",
      html::class_of(tone_of(finding.severity)), html::badge(name_of(finding.severity), tone_of(finding.severity)),
      escape(title_of(finding.flag)), escape(item.id), status_badge(item),
      item.text.empty() ? "" : fmt::format(R"(<p class="muted small">{}</p>)", html::excerpt(item.text.source, 160)),
      escape(finding.message), escape(finding.advice), name_of(finding.flag), finding.index, open ? " open" : "");
}

std::string fix_list(const BankHealth& health) {
  constexpr std::size_t kShownAtOnce = 10;
  std::string shown;
  std::string folded;
  for (std::size_t place = 0; place < health.findings.size(); ++place) {
    const Finding& finding = health.findings[place];
    (place < kShownAtOnce ? shown : folded) += fix_entry(finding, health.items[finding.index], place == 0);
  }
  std::string body = shown.empty() ? R"(<p class="note good">The checks that could run found nothing to fix.</p>)"
                                   : fmt::format(R"(<ol class="fixes">{}</ol>)", shown);
  if (!folded.empty()) {
    body += fmt::format(R"(<details><summary>{}</summary><ol class="fixes">{}</ol></details>)",
                        html::counted(health.findings.size() - kShownAtOnce, "more flag"), folded);
  }
  if (!shown.empty()) {
    body += R"(<p class="small muted">To act on a flag, set the question's key, retire it, )"
            R"(mark it as a variant of another, or dismiss the flag.</p>)";
  }
  for (const std::string& note : health.notes) {
    body += fmt::format(R"(<div class="note neutral small">{}</div>)", html::rich_text(note));
  }
  return html::section("Fix list", "Worst first. No key is ever changed for you.", headline_figures(health) + body);
}

std::vector<std::string> question_row(const BankReport& report, std::size_t index, const std::string& flags) {
  const data::Item& item = report.health.items[index];
  const ItemStatistics& statistics = report.health.statistics.items[index];
  const std::optional<Model>& model = report.health.model;
  const auto decimals = [](const std::optional<double>& value) { return value ? fmt::format("{:.2f}", *value) : "–"; };
  return {
      fmt::format(R"(<button type="button" data-item="{}" aria-expanded="false">{}</button>)", index, escape(item.id)),
      html::excerpt(item.text.source, 70) +
          (item.domain.empty() ? "" : fmt::format(R"(<br><span class="muted small">{}</span>)", escape(item.domain))),
      status_badge(item) + flags,
      html::grouped(statistics.responses),
      statistics.share_right ? html::percent(*statistics.share_right) : "–",
      model ? html::percent(irt::share_right(model->items[index], model->population).value) : "–",
      decimals(statistics.slope ? std::optional(statistics.slope->value) : std::nullopt),
      decimals(statistics.rest_correlation),
      report.exposure.shares.empty() ? "–" : html::percent(report.exposure.shares[index])};
}

std::string question_table(const BankReport& report) {
  const BankHealth& health = report.health;
  std::vector<std::string> flags(health.items.size());
  for (const Finding& finding : health.findings) {
    flags[finding.index] += " " + html::badge(name_of(finding.flag), tone_of(finding.severity));
  }
  std::vector<std::vector<std::string>> rows;
  std::string templates = passage_templates(report);
  for (std::size_t item = 0; item < health.items.size(); ++item) {
    rows.push_back(question_row(report, item, flags[item]));
    templates += question_panel(report, item);
  }
  return html::section(
      "All questions", "Select a heading to sort by it, or an id to see who chose each option.",
      fmt::format(
          R"(<p class="finder"><input type="search" id="search" aria-label="Search the questions" placeholder="Search text, id, domain or flag"><span id="found" class="muted small" role="status"></span></p>)"
          R"(<div id="questions">{}</div><p><button type="button" id="more" hidden>Show more</button></p>)"
          R"(<p class="small muted">Right: of those who answered; with part marks, it means full marks. Expected: of all learners, as the model has it. )"
          R"(Separation: how fast the odds of a right answer rise with ability; near 0, the question measures nothing. )"
          R"(Item-rest: its correlation with the other questions, which understates it in adaptive exams.</p>{})",
          html::table(
              "Questions",
              {"Id", "Question", "Flags", ">Answers", ">Right", ">Expected", ">Separation", ">Item-rest", ">Seen"},
              rows),
          templates));
}

std::string report_subtitle(const BankReport& report) {
  std::string text = html::date(report.created_at);
  if (const std::size_t learners = report.health.statistics.abilities.size(); learners > 0) {
    text += " · " + html::counted(learners, "learner");
  }
  return text + (report.calibration    ? fmt::format(" · calibration {}", *report.calibration)
                 : report.health.model ? " · difficulty estimated afresh from the log"
                                       : " · not calibrated yet");
}

}  // namespace

std::string render_bank_report(const BankReport& report) {
  return html::render({.kind = "Bank health",
                       .title = report.exam == "default" ? "Your questions" : report.exam,
                       .subtitle = report_subtitle(report),
                       .html = fix_list(report.health) + question_table(report) + map_section(report.health) +
                               information_section(report.health) + exposure_section(report),
                       .style = embedded_file("bank_report/bank_report.css"),
                       .script = embedded_file("bank_report/bank_report.js")});
}

}  // namespace ogive::analytics::audit
