#pragma once

#include "ogive/data/results/response_log.hpp"
#include "ogive/data/tables/table.hpp"

// One test and one reader for each layout of results. docs/responses.md states their rules.

namespace ogive::data {

/// One row per response.
[[nodiscard]] bool is_long_table(const Header& header);
[[nodiscard]] ResponseLog read_long_table(Table& table);

/// One row per learner and one column per item. Any table that is in no other format may be one.
[[nodiscard]] bool is_wide_table(const Header& header);
[[nodiscard]] ResponseLog read_wide_table(Table& table);

/// A quiz's grades report or responses report.
[[nodiscard]] bool is_moodle_report(const Header& header);
[[nodiscard]] ResponseLog read_moodle_report(Table& table);

/// A quiz's student analysis.
[[nodiscard]] bool is_canvas_report(const Header& header);
[[nodiscard]] ResponseLog read_canvas_report(Table& table);

[[nodiscard]] bool is_google_form(const Header& header);
[[nodiscard]] ResponseLog read_google_form(Table& table);

/// A quiz's responses as Excel opens them.
[[nodiscard]] bool is_microsoft_form(const Header& header);
[[nodiscard]] ResponseLog read_microsoft_form(Table& table);

[[nodiscard]] bool is_zipgrade_export(const Header& header);
[[nodiscard]] ResponseLog read_zipgrade_export(Table& table);

/// The raw data sheet of a report.
[[nodiscard]] bool is_kahoot_report(const Header& header);
[[nodiscard]] ResponseLog read_kahoot_report(Table& table);

/// Whether the file starts as JSON whose values have an actor and a verb.
[[nodiscard]] bool looks_like_xapi(std::string_view bytes);
/// The "answered" statements of a statement result, an array or JSON Lines (xAPI 1.0.3, part two).
[[nodiscard]] ResponseLog read_xapi_statements(InputFile file, Reading& reading);

}  // namespace ogive::data
