#include "ogive/analytics/bank_report/question_panel.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "ogive/analytics/answers/model_curves.hpp"
#include "ogive/analytics/audit/accepted_words.hpp"
#include "ogive/analytics/audit/checks/option_checks.hpp"
#include "ogive/analytics/html/format.hpp"
#include "ogive/data/records/passage_heading.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::analytics::audit {
namespace {

std::vector<double> drawn_abilities(const Model& model) {
  const auto [mean, sd] = model.population;
  return irt::even_nodes(mean - 2.5 * sd, mean + 2.5 * sd, 11);
}

std::string curve_attribute(std::string_view name, std::span<const double> shares) {
  const auto percentages = data::vector_of(shares, [](double share) { return std::lround(100 * share); });
  return shares.size() < 2 ? "" : fmt::format(R"( data-{}="{}")", name, fmt::join(percentages, " "));
}

template <typename Share>
std::string observed_curve(const ItemStatistics& statistics, Share share) {
  return curve_attribute("curve", data::vector_of(statistics.curve, share));
}

std::string curve_list(const ItemStatistics& statistics, bool modelled, const std::string& entries) {
  const std::vector<double> bands = data::vector_of(statistics.curve, &CurvePoint::ability);
  return entries.empty()
             ? ""
             : fmt::format(
                   R"(<ul class="options"{}>{}</ul>)",
                   modelled && bands.size() > 1 ? fmt::format(R"( data-bands="{:.2f}")", fmt::join(bands, " ")) : "",
                   entries);
}

bool has_option_shares(const ItemStatistics& statistics) {
  return std::ranges::none_of(statistics.curve, &std::vector<double>::empty, &CurvePoint::option_shares);
}

std::string option_list(const BankReport& report, std::size_t index) {
  const data::Item& item = report.items[index];
  const ItemStatistics& statistics = report.health.statistics.items[index];
  const data::Tally& tally = report.health.tallies[index];
  const std::optional<Model>& model = report.health.model;
  // Without votes or choices, the wrong answers' curves would only show what was assumed.
  const ModelCurves modelled = model && (tally.total() > 0 || statistics.choices.count > 0)
                                   ? option_chances(item, model->items[index], drawn_abilities(*model))
                                   : ModelCurves();
  const bool observed = has_option_shares(statistics);
  std::string entries;
  for (std::size_t option = 0; option < item.options.size(); ++option) {
    const bool keyed = item.key.contains(option);
    entries += fmt::format(
        R"(<li class="series-{}{}"{}{}><b>{}</b><div>{}</div><span>{}{}</span></li>)", option % 8, keyed ? " key" : "",
        observed ? observed_curve(statistics, [&](const CurvePoint& point) { return point.option_shares[option]; })
                 : "",
        modelled.empty() ? "" : curve_attribute("model", modelled[option]), data::option_label(option),
        html::shown(report.read(item.options[option].text)), keyed ? "Key " : "",
        describe_support(tally, statistics.choices, option));
  }
  if (!observed && statistics.top_score == 1) {
    entries += fmt::format(R"(<li class="ink key"{}><b>✓</b><div>Answered right</div><span>{}</span></li>)",
                           observed_curve(statistics, &CurvePoint::share_right),
                           html::percent(statistics.share_right.value_or(0.0)));
  }
  return curve_list(statistics, !modelled.empty(), entries);
}

/// One curve for each score, or for the share of the marks where the scores are too many to tell apart.
std::string score_list(const ItemStatistics& statistics, const irt::ItemPosterior& curve, const Model& model) {
  constexpr std::size_t kMostCurves = 8;
  const std::vector<double> abilities = drawn_abilities(model);
  const std::size_t top = statistics.top_score;
  if (top >= kMostCurves) {
    const auto modelled = data::vector_of(abilities, [&](double theta) { return irt::expected_share(curve, theta); });
    return curve_list(
        statistics, true,
        fmt::format(R"(<li class="ink key"{}{}><b>✓</b><div>Share of the {} marks</div></li>)",
                    observed_curve(statistics, &CurvePoint::share_of_marks), curve_attribute("model", modelled), top));
  }
  const ModelCurves modelled = score_curves(curve, abilities);
  std::string entries;
  for (std::size_t score = 0; score <= top; ++score) {
    double count = 0.0;
    for (const CurvePoint& point : statistics.curve) {
      count += point.score_shares[score] * static_cast<double>(point.responses);
    }
    entries += fmt::format(
        R"(<li class="series-{}{}"{}{}><b>{}</b><div>{} of {} marks</div><span>{}</span></li>)", top - score,
        score == top ? " key" : "",
        observed_curve(statistics, [&](const CurvePoint& point) { return point.score_shares[score]; }),
        curve_attribute("model", modelled[score]), score, score, top,
        statistics.curve.empty() ? "" : html::counted(static_cast<std::size_t>(std::lround(count)), "answer"));
  }
  return curve_list(statistics, true, entries);
}

std::string part_list(const BankReport& report, std::size_t index) {
  constexpr std::size_t kMostMistakes = 3;
  const data::Item& item = report.items[index];
  std::string entries;
  for (std::size_t place = 0; place < item.parts.size(); ++place) {
    const data::Part& part = item.parts[place];
    std::vector<std::string> mistakes;
    for (const TypedAnswer& answer : report.health.statistics.items[index].parts[place].answers) {
      if (answer.score == 0 && !answer.text.empty() && mistakes.size() < kMostMistakes) {
        mistakes.push_back(
            fmt::format("“{}” ({})", html::excerpt(answer.text, 60), html::grouped(answer.givers.count)));
      }
    }
    entries += fmt::format(
        "<li>{}<p>Accepts {}</p>{}</li>", part.prompt.empty() ? "" : html::shown(report.read(part.prompt)),
        html::escape(describe_accepted(part)),
        mistakes.empty() ? ""
                         : fmt::format(R"(<p class="muted small">Marked wrong: {}</p>)", fmt::join(mistakes, ", ")));
  }
  return entries.empty() ? "" : fmt::format(R"(<ol class="parts">{}</ol>)", entries);
}

std::string passage_place(const BankReport& report, const data::Item& item) {
  const auto found = report.passages.find(item.passage);
  return found == report.passages.end()
             ? ""
             : fmt::format(R"(<details data-passage="{}"><summary>{}</summary></details>)", html::escape(item.passage),
                           html::escape(data::heading_of(found->second)));
}

}  // namespace

std::string passage_templates(const BankReport& report) {
  std::string templates;
  for (const auto& [id, passage] : report.passages) {
    templates += fmt::format(R"(<template id="passage-{}"><div class="note neutral">{}</div></template>)"
                             "\n",
                             html::escape(id), html::shown(report.read(passage.text)));
  }
  return templates;
}

std::string question_panel(const BankReport& report, std::size_t index) {
  const data::Item& item = report.items[index];
  const ItemStatistics& statistics = report.health.statistics.items[index];
  const std::optional<Model>& model = report.health.model;
  return fmt::format(R"(<template id="item-{}"><div>{}{}{}{}{}</div></template>)"
                     "\n",
                     index, passage_place(report, item),
                     item.text.empty() ? "<p>Its text has not been imported.</p>" : html::shown(report.read(item.text)),
                     part_list(report, index), option_list(report, index),
                     model && statistics.top_score > 1 ? score_list(statistics, model->items[index], *model) : "");
}

}  // namespace ogive::analytics::audit
