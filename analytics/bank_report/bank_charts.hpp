#pragma once

#include <string>

#include "ogive/analytics/bank_report/bank_report.hpp"

// The bank report's sections of charts. Each is empty when there is nothing to draw.

namespace ogive::analytics::audit {

/// Learners above and items below, on one scale.
[[nodiscard]] std::string map_section(const BankHealth& health);

/// Each domain's information, and the advice on what to write.
[[nodiscard]] std::string information_section(const BankHealth& health);

[[nodiscard]] std::string exposure_section(const BankReport& report);

}  // namespace ogive::analytics::audit
