#include "ogive/data/markup/model/logo.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "ogive/data/error.hpp"
#include "ogive/data/markup/model/images.hpp"
#include "ogive/data/text/scan.hpp"

namespace ogive::data {
namespace {

constexpr std::size_t kLogoKibibytes = 256;
constexpr std::uint32_t kLogoPixels = 4096;
constexpr auto kDamagedLogo = "the picture is damaged or cut short";

/// Zero where the file does not say, or lacks its end.
struct PixelSize {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
};

std::uint32_t byte_or_zero(std::string_view bytes, std::size_t at) {
  return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0U;
}

std::uint32_t big_endian_at(std::string_view bytes, std::size_t at, std::size_t count) {
  return count == 0 ? 0U : (big_endian_at(bytes, at, count - 1) << 8U) | byte_or_zero(bytes, at + count - 1);
}

std::uint32_t little_endian_at(std::string_view bytes, std::size_t at, std::size_t count) {
  return count == 0 ? 0U : (little_endian_at(bytes, at + 1, count - 1) << 8U) | byte_or_zero(bytes, at);
}

PixelSize png_size(std::string_view bytes) {
  const bool is_whole = bytes.find("IHDR") == 12 && bytes.rfind("IEND") != std::string_view::npos;
  return is_whole ? PixelSize{big_endian_at(bytes, 16, 4), big_endian_at(bytes, 20, 4)} : PixelSize{};
}

PixelSize gif_size(std::string_view bytes) {
  return bytes.ends_with(';') ? PixelSize{little_endian_at(bytes, 6, 2), little_endian_at(bytes, 8, 2)} : PixelSize{};
}

/// Walks the segments to the one that starts the frame.
PixelSize jpeg_size(std::string_view bytes) {
  for (std::size_t at = 2; byte_or_zero(bytes, at) == 0xFF;) {
    const std::uint32_t marker = byte_or_zero(bytes, at + 1);
    if (marker >= 0xC0 && marker <= 0xC2 && bytes.find("\xFF\xD9", at) != std::string_view::npos) {
      return {big_endian_at(bytes, at + 7, 2), big_endian_at(bytes, at + 5, 2)};
    }
    at += marker == 0xFF ? 1 : 2 + big_endian_at(bytes, at + 2, 2);
  }
  return {};
}

/// The extended, the lossless and the lossy kind each state it in their own way.
PixelSize webp_size(std::string_view bytes) {
  constexpr std::uint32_t kFourteenBits = 0x3FFF;
  if (little_endian_at(bytes, 4, 4) > bytes.size() - 8) {
    return {};
  }
  const std::string_view kind = bytes.substr(12, 4);
  if (kind == "VP8X") {
    return {little_endian_at(bytes, 24, 3) + 1, little_endian_at(bytes, 27, 3) + 1};
  }
  if (kind == "VP8L") {
    const std::uint32_t bits = little_endian_at(bytes, 21, 4);
    return {(bits & kFourteenBits) + 1, ((bits >> 14U) & kFourteenBits) + 1};
  }
  return {little_endian_at(bytes, 26, 2) & kFourteenBits, little_endian_at(bytes, 28, 2) & kFourteenBits};
}

/// Empty if there is none.
std::string fault_of_bitmap(std::string_view bytes) {
  const auto [width, height] = bytes.starts_with("\x89PNG") ? png_size(bytes)
                               : bytes.starts_with("GIF")   ? gif_size(bytes)
                               : bytes.starts_with("RIFF")  ? webp_size(bytes)
                                                            : jpeg_size(bytes);
  if (width == 0 || height == 0) {
    return kDamagedLogo;
  }
  return std::max(width, height) <= kLogoPixels
             ? ""
             : fmt::format("the picture has {} by {} pixels, but a logo may have at most {} on each side", width,
                           height, kLogoPixels);
}

bool holds_script(const pugi::xml_node& node) {
  const std::string_view name = node.name();
  const auto is_handler = [](const pugi::xml_attribute& attribute) { return scan::starts(attribute.name(), {"on"}); };
  return name == "script" || name.ends_with(":script") ||
         std::any_of(node.attributes_begin(), node.attributes_end(), is_handler);
}

std::string fault_of_drawing(std::string_view bytes) {
  pugi::xml_document drawing;
  if (!drawing.load_buffer(bytes.data(), bytes.size()) ||
      std::string_view(drawing.document_element().name()) != "svg") {
    return kDamagedLogo;
  }
  if (!drawing.find_node(holds_script).empty()) {
    return "the drawing holds a script; save it as a plain SVG or as a PNG";
  }
  return drawing.document_element().attribute("xmlns").empty()
             ? R"(browsers show an SVG only if its first tag has xmlns="http://www.w3.org/2000/svg")"
             : "";
}

}  // namespace

std::string read_logo(const InputFile& file) {
  const Place place{.file = file.name};
  if (file.bytes.size() > kLogoKibibytes * 1024) {
    throw Error::invalid(place, fmt::format("the file has {} KiB, but a logo may have at most {} KiB",
                                            (file.bytes.size() + 1023) / 1024, kLogoKibibytes));
  }
  const std::optional<std::string> uri = image_uri(file.bytes);
  if (!uri) {
    throw Error::invalid(place, "a logo must be a PNG, JPEG, GIF, WebP or SVG picture");
  }
  const std::string fault =
      uri->starts_with("data:image/svg") ? fault_of_drawing(file.bytes) : fault_of_bitmap(file.bytes);
  if (!fault.empty()) {
    throw Error::invalid(place, fault);
  }
  return *uri;
}

}  // namespace ogive::data
