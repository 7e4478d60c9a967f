#include "ogive/data/markup/model/images.hpp"

#include <charconv>

#include <fmt/format.h>
#include <sodium.h>

#include "ogive/data/limits.hpp"
#include "ogive/data/markup/model/scanning.hpp"

namespace ogive::data {
namespace {

bool is_svg(std::string_view bytes) {
  scan::take(bytes, {"\ufeff", ""});
  const std::string_view opening = bytes.substr(0, 4096);
  return scan::starts(opening, {"<svg"}) ||
         (scan::starts(opening, {"<?xml", "<!--", "<!DOCTYPE svg"}) && scan::contains(opening, "<svg"));
}

std::string percent_decoded(std::string_view link) {
  std::string decoded;
  for (std::size_t at = 0; at < link.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = link.data() + at + 1;
    const bool escaped =
        link[at] == '%' && at + 2 < link.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += escaped ? static_cast<char>(byte) : link[at];
    at += escaped ? 2 : 0;
  }
  return decoded;
}

}  // namespace

std::optional<std::string> image_uri(std::string_view bytes) {
  const std::string_view type = bytes.starts_with("\x89PNG\r\n\x1a\n")                       ? "png"
                                : bytes.starts_with("\xff\xd8\xff")                          ? "jpeg"
                                : bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a") ? "gif"
                                : bytes.starts_with("RIFF") && bytes.size() > 12 && bytes.substr(8, 4) == "WEBP"
                                    ? "webp"
                                : is_svg(bytes) ? "svg+xml"
                                                : "";
  if (type.empty() || bytes.size() > limits::kImageBytes) {
    return std::nullopt;
  }
  std::string base64(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(base64.data(), base64.size(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                    sodium_base64_VARIANT_ORIGINAL);
  base64.pop_back();  // The terminating zero.
  return fmt::format("data:image/{};base64,{}", type, base64);
}

std::optional<std::string> decode_image_base64(std::string_view text) {
  if (text.empty() || text.size() > 2 * limits::kImageBytes) {
    return std::nullopt;
  }
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(), text.size(),
                        "= \t\r\n", &size, nullptr, sodium_base64_VARIANT_ORIGINAL_NO_PADDING) != 0) {
    return std::nullopt;
  }
  bytes.resize(size);
  return bytes;
}

std::string path_of_link(std::string_view link) { return percent_decoded(link.substr(0, link.find_first_of("?#"))); }

std::optional<std::string> bytes_of_data_uri(std::string_view uri) {
  const std::string_view header = take_bytes(uri, uri.find(',') + 1);
  return scan::contains(header, ";base64") ? decode_image_base64(uri) : percent_decoded(uri);
}

}  // namespace ogive::data
