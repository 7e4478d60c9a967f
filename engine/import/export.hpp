#pragma once

#include <cstddef>
#include <string>

#include "ogive/engine/workspace.hpp"

// An exam's data as the files that `ogive export` writes. import_files reads each of them again.

namespace ogive::engine {

struct Export {
  std::string bytes;
  std::size_t count = 0;  // Of questions, rows or blueprints.
};

enum class QuestionFormat { csv, json, moodle_xml };

enum class ParameterFormat {
  csv,   // item, a, b, c, domain
  catr,  // item, a, b, c, d: the upper asymptote d is 1.
  mirt,  // item, a1, d, g, u: the log-odds are a1 * theta + d.
};

[[nodiscard]] Export export_questions(const Exam& exam, QuestionFormat format);
[[nodiscard]] Export export_votes(const Exam& exam);
/// Marked with today's keys.
[[nodiscard]] Export export_responses(const Exam& exam);
/// Of the active calibration.
[[nodiscard]] Export export_parameters(const Exam& exam, ParameterFormat format);
[[nodiscard]] Export export_blueprint(const Exam& exam);
/// With each question's passage, if any has one.
[[nodiscard]] Export export_attributes(const Exam& exam);
[[nodiscard]] Export export_outcomes(const Exam& exam);
[[nodiscard]] Export export_readiness(const Exam& exam);

}  // namespace ogive::engine
