#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <memory>

#include <iconv.h>
#include <utf8proc.h>

#include "ogive/data/error.hpp"
#include "ogive/data/input/input_file.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
constexpr std::string_view kReplacementCharacter = "\xEF\xBF\xBD";

struct WideEncoding {
  const char* name = nullptr;
  std::size_t unit = 0;
};

/// By the byte order mark or, without one, by where the zero bytes of ASCII characters fall.
WideEncoding detect_wide_encoding(std::string_view bytes) {
  using std::string_view_literals::operator""sv;
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) {
    return {"UTF-32LE", 4};
  }
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) {
    return {"UTF-32BE", 4};
  }
  const std::string_view sample = bytes.substr(0, 4096);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t at = 0; at < sample.size(); ++at) {
    zeros.at(at % 2) += sample[at] == '\0' ? 1U : 0U;
  }
  const auto mostly = [&](std::size_t side) {
    return zeros.at(side) * 16 > sample.size() && zeros.at(side) > 8 * zeros.at(1 - side);
  };
  if (bytes.starts_with("\xFF\xFE") || (mostly(1) && !bytes.starts_with("\xFE\xFF"))) {
    return {"UTF-16LE", 2};
  }
  return bytes.starts_with("\xFE\xFF") || mostly(0) ? WideEncoding{"UTF-16BE", 2} : WideEncoding{};
}

/// Appends `bytes` as UTF-8. A unit that the encoding does not define becomes U+FFFD.
void append_converted(std::string_view bytes, iconv_t converter, std::size_t unit, std::string& text) {
  char* input = const_cast<char*>(bytes.data());  // iconv only reads it.
  std::size_t input_left = bytes.size();
  std::array<char, 4096> block;
  while (input_left > 0) {
    char* output = block.data();
    std::size_t output_left = block.size();
    const bool stopped = iconv(converter, &input, &input_left, &output, &output_left) == static_cast<std::size_t>(-1);
    const bool undefined = stopped && errno != E2BIG;
    text.append(block.data(), output);
    if (undefined) {
      text += kReplacementCharacter;
      input += std::min(unit, input_left);
      input_left -= std::min(unit, input_left);
    }
  }
}

std::unique_ptr<void, int (*)(iconv_t)> open_converter(const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw Error::unavailable(std::string("This system cannot convert text from ") + encoding + ".");
  }
  return {converter, iconv_close};
}

/// The length of the longest start that is valid UTF-8.
std::size_t valid_utf8_length(std::string_view bytes) {
  std::size_t at = 0;
  while (at < bytes.size()) {
    if (std::uint64_t word = 0; at + sizeof word <= bytes.size()) {
      std::memcpy(&word, bytes.data() + at, sizeof word);
      if ((word & 0x8080808080808080U) == 0) {
        at += sizeof word;
        continue;
      }
    }
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data() + at),
                                         static_cast<utf8proc_ssize_t>(bytes.size() - at), &code);
    if (length < 0) {
      break;
    }
    at += static_cast<std::size_t>(length);
  }
  return at;
}

/// Line by line, since files that were pasted together mix the two encodings.
std::string from_utf8_or_windows_1252(std::string_view bytes) {
  const auto converter = open_converter("WINDOWS-1252");
  std::string text;
  while (!bytes.empty()) {
    const std::string_view line = bytes.substr(0, std::min(bytes.find('\n'), bytes.size() - 1) + 1);
    if (valid_utf8_length(line) == line.size()) {
      text += line;
    } else {
      append_converted(line, converter.get(), 1, text);
    }
    bytes.remove_prefix(line.size());
  }
  return text;
}

}  // namespace

std::string decode_text(InputFile file) {
  std::string text;
  if (const WideEncoding wide = detect_wide_encoding(file.bytes); wide.name != nullptr) {
    append_converted(file.bytes, open_converter(wide.name).get(), wide.unit, text);
  } else {
    text = std::move(file.bytes);
  }
  if (text.find('\0') != std::string::npos) {
    throw Error::invalid({file.name}, "this is not a text file, nor any other format that ogive reads.");
  }
  if (text.starts_with(kUtf8Mark)) {
    text.erase(0, kUtf8Mark.size());
  }
  if (valid_utf8_length(text) != text.size()) {
    return from_utf8_or_windows_1252(text);
  }
  return text;
}

}  // namespace ogive::data
