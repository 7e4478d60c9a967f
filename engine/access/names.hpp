#pragma once

#include <string>
#include <string_view>

#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// The name of a learner or an exam that is reached over HTTP must fit a URL's path and a line of text. Throws
/// Error::invalid otherwise.
std::string checked_name(std::string_view what, std::string name);

/// The same for a learner's id. One that an earlier release stored passes as it is.
std::string checked_learner(const Exam& exam, std::string id);

/// For text that people read, such as a learner's name or group. Gives it tidied, and it may be empty.
[[nodiscard]] std::string checked_label(std::string_view what, std::string_view text);

}  // namespace ogive::engine
