#pragma once

#include <string_view>

#include "ogive/tools/server/http/message.hpp"

namespace ogive::tools {

/// Writes a line with the time to standard error, from any thread. If nobody reads the log, lines are counted and
/// dropped, so that it never holds up an exam.
void log_line(std::string_view text);

/// client, token id, method, route, status, bytes, milliseconds.
void log_request(const HttpRequest& request, const HttpResponse& response);

}  // namespace ogive::tools
