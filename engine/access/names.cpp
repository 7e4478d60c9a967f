#include "ogive/engine/access/names.hpp"

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/store/learner_names.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/text/display.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::engine {

std::string checked_name(std::string_view what, std::string name) {
  if (name.empty() || name == "." || name == ".." || name.size() > data::limits::kIdBytes || data::trim(name) != name ||
      data::has_line_break(name) || name.find('\t') != std::string::npos || data::without_controls(name) != name) {
    throw data::Error::invalid(
        fmt::format("{} cannot name {}: use 1 to {} bytes of UTF-8, not just dots, with no line break or other "
                    "control character and no space at either end",
                    data::in_quotes(name), what, data::limits::kIdBytes));
  }
  return name;
}

std::string checked_learner(const Exam& exam, std::string id) {
  const std::optional<data::Learner> stored = data::find_learner(exam.database(), exam.row(), id);
  if (!stored || stored->name != id) {
    checked_name("a learner", id);
    checked_name("a learner", data::tidy_name(id));
  }
  return id;
}

std::string checked_label(std::string_view what, std::string_view text) {
  std::string tidy = data::tidy_name(text);
  if (data::has_line_break(text) || tidy.size() > data::limits::kIdBytes || data::without_controls(tidy) != tidy) {
    throw data::Error::invalid(
        fmt::format("{} cannot name {}: use at most {} bytes of UTF-8, with no line break or other control character",
                    data::in_quotes(text), what, data::limits::kIdBytes));
  }
  return tidy;
}

}  // namespace ogive::engine
