#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ogive/analytics/audit/bank_health.hpp"
#include "ogive/analytics/html/text.hpp"
#include "ogive/data/records/passage.hpp"

namespace ogive::analytics::audit {

/// How often each item is seen.
struct Exposure {
  bool of_sessions = false;    // A share of recent exams; otherwise of the log's learners.
  std::vector<double> shares;  // By item; empty when nothing has been seen.
};

struct BankReport {
  std::string exam;
  std::int64_t created_at = 0;
  std::optional<int> calibration;  // Empty if the curves were fitted for this report.
  BankHealth health;
  Exposure exposure;
  std::span<const data::Item> items;  // As stored. Those in `health` are bare words.
  html::TextReader read = nullptr;
  std::map<std::string, data::Passage> passages{};  // By id: those that have a text.
};

/// One self-contained page. Option curves are drawn in the browser as they are opened, which keeps a page of
/// thousands of items small and quick.
[[nodiscard]] std::string render_bank_report(const BankReport& report);

}  // namespace ogive::analytics::audit
