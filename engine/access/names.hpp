#pragma once

#include <string>
#include <string_view>

namespace ogive::engine {

/// The name of a learner or an exam that is reached over HTTP must fit a URL's path and a line of text. Throws
/// Error::invalid otherwise.
std::string checked_name(std::string_view what, std::string name);

}  // namespace ogive::engine
