#include "ogive/tools/server/http/message.hpp"

#include <algorithm>
#include <charconv>

namespace ogive::tools {
namespace {

std::optional<std::string> percent_decoded(std::string_view text, bool plus_is_space) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '%') {
      decoded += plus_is_space && text[at] == '+' ? ' ' : text[at];
      continue;
    }
    const std::string_view digits = text.substr(at + 1, 2);
    unsigned char byte = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr - digits.data() != 2 || byte == 0) {
      return std::nullopt;
    }
    decoded += static_cast<char>(byte);
    at += 2;
  }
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
  for (const auto& [name, value] : headers) {
    if (name == lower_case_name) {
      return value;
    }
  }
  return {};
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
