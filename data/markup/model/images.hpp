#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ogive::data {

/// "data:image/png;base64,...". Empty unless the bytes open as PNG, JPEG, GIF, WebP or SVG and fit limits::kImageBytes:
/// neither a file's name nor its declared type is trusted. SVG can hold scripts, so it may only be shown as an image.
[[nodiscard]] std::optional<std::string> image_uri(std::string_view bytes);

/// The bytes of an image in base64. Empty if the text is not base64, or is too long to be worth decoding.
[[nodiscard]] std::optional<std::string> decode_image_base64(std::string_view text);

/// What a data URI holds, in base64 or with percent signs.
[[nodiscard]] std::optional<std::string> bytes_of_data_uri(std::string_view uri);

/// The path in a link, without its query and with "%20" and its like decoded.
[[nodiscard]] std::string path_of_link(std::string_view link);

}  // namespace ogive::data
