#pragma once

#include <string>

#include "ogive/analytics/bank_report/bank_report.hpp"

namespace ogive::analytics::audit {

/// The template that bank_report.js shows when a question is opened. Each list with curves becomes a chart.
///
/// On an entry, `data-curve` has the percentages observed in each band, weakest first, and `data-model` the modelled
/// ones at even steps from 2.5 standard deviations below the mean to 2.5 above. A list with both gives the bands'
/// abilities as `data-bands`.
[[nodiscard]] std::string question_panel(const BankReport& report, std::size_t index);

/// A template for each case study, from which bank_report.js fills the `data-passage` of a question's panel.
[[nodiscard]] std::string passage_templates(const BankReport& report);

}  // namespace ogive::analytics::audit
