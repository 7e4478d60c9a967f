#pragma once

#include <string>
#include <string_view>

namespace ogive::data {

/// Markdown as the HTML that html_to_text() needs. Angle brackets outside code are tags only if looks_like_html() says
/// so. It stops once the result is past limits::kFieldBytes, which html_to_text() then refuses.
[[nodiscard]] std::string markdown_to_html(std::string_view markdown);

}  // namespace ogive::data
