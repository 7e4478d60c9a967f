#include "ogive/tools/server/http/message.hpp"

#include <algorithm>
#include <cctype>

#include <uriparser/Uri.h>

#include "ogive/data/text/scan.hpp"

namespace ogive::tools {
namespace {

std::optional<std::string> percent_decoded(std::string_view text, bool plus_is_space) {
  // uriparser lets a malformed escape stand, which would quietly change a name.
  for (std::size_t at = text.find('%'); at != std::string_view::npos; at = text.find('%', at + 1)) {
    const std::string_view digits = text.substr(at + 1, 2);
    if (std::ranges::count_if(digits, [](unsigned char digit) { return std::isxdigit(digit); }) != 2 ||
        digits == "00") {
      return std::nullopt;
    }
  }
  std::string decoded(text);
  const char* end = uriUnescapeInPlaceExA(decoded.data(), plus_is_space ? URI_TRUE : URI_FALSE, URI_BR_DONT_TOUCH);
  decoded.resize(static_cast<std::size_t>(end - decoded.data()));
  return decoded;
}

/// Removes and returns what stands before the first `separator`, which is dropped.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

}  // namespace

std::string_view HttpRequest::header(std::string_view lower_case_name) const {
  const auto found = std::ranges::find(headers, lower_case_name, &HttpHeaders::value_type::first);
  return found == headers.end() ? std::string_view() : found->second;
}

void reduce_absolute_target(HttpRequest& request) {
  std::string_view rest = request.target;
  if (!data::scan::take(rest, {"http://", "https://"})) {
    return;
  }
  const std::string host(rest.substr(0, rest.find_first_of("/?#")));
  if (host.empty() || host.starts_with(':') || host.find('@') != std::string::npos) {  // RFC 9110, section 4.2.
    return;
  }
  rest.remove_prefix(host.size());
  request.target = std::string(rest.starts_with('/') ? "" : "/").append(rest);
  std::erase_if(request.headers, [](const auto& header) { return header.first == "host"; });
  request.headers.emplace_back("host", host);
}

std::optional<HttpTarget> parse_target(std::string_view target) {
  if (!target.starts_with('/')) {
    return std::nullopt;
  }
  HttpTarget parsed;
  for (std::string_view path = take_until(target, '?').substr(1); !path.empty();) {
    std::optional<std::string> segment = percent_decoded(take_until(path, '/'), false);
    if (!segment) {
      return std::nullopt;
    }
    parsed.segments.push_back(std::move(*segment));
  }
  while (!target.empty()) {
    std::string_view pair = take_until(target, '&');
    const std::optional<std::string> name = percent_decoded(take_until(pair, '='), true);
    const std::optional<std::string> value = percent_decoded(pair, true);
    if (!name || !value) {
      return std::nullopt;
    }
    if (!name->empty()) {
      parsed.query[*name] = *value;
    }
  }
  return parsed;
}

}  // namespace ogive::tools
