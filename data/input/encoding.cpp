#include "ogive/data/input/encoding.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <memory>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <iconv.h>

#include "ogive/data/input/binary_files.hpp"
#include "ogive/data/input/charset_detector.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/data/text/unicode.hpp"

namespace ogive::data {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
constexpr std::string_view kWestern = "windows-1252";

/// The length of the longest start that is valid UTF-8.
std::size_t valid_utf8_length(std::string_view bytes) {
  constexpr std::size_t kWord = sizeof(std::uint64_t);
  std::size_t at = 0;
  const auto word = [&](std::size_t ahead) {
    std::uint64_t value = 0;
    std::memcpy(&value, bytes.data() + at + ahead * kWord, kWord);
    return value;
  };
  const auto is_ascii = [](std::uint64_t value) { return (value & 0x8080808080808080U) == 0; };
  while (at < bytes.size()) {
    while (at + 4 * kWord <= bytes.size() && is_ascii(word(0) | word(1) | word(2) | word(3))) {
      at += 4 * kWord;
    }
    while (at + kWord <= bytes.size() && is_ascii(word(0))) {
      at += kWord;
    }
    if (at == bytes.size()) {
      break;
    }
    const Character character = first_character(bytes.substr(at));
    if (!character.is_valid()) {
      break;
    }
    at += character.bytes;
  }
  return at;
}

bool is_utf8(std::string_view bytes) { return valid_utf8_length(bytes) == bytes.size(); }

bool has_zero_byte(std::string_view bytes) { return bytes.find('\0') != scan::kNowhere; }

/// Files that go by a standard's name are mostly in Windows' extension of it, as browsers also assume.
std::string as_windows_writes(std::string_view name) {
  return std::string(scan::is_any(name, {"iso-8859-1", "latin1", "latin-1", "us-ascii"}) ? kWestern
                     : scan::is_any(name, {"iso-8859-9"})                                ? "windows-1254"
                     : scan::is_any(name, {"iso-8859-8-i"})                              ? "windows-1255"
                     : scan::is_any(name, {"shift_jis", "shift-jis", "sjis"})            ? "CP932"
                     : scan::is_any(name, {"euc-kr"})                                    ? "CP949"
                     : scan::is_any(name, {"gb2312"})                                    ? "GB18030"
                                                                                         : name);
}

using Converter = std::unique_ptr<void, int (*)(iconv_t)>;

/// Null for an unknown name. iconv itself would take punctuation for options, or for the locale's encoding.
Converter open_converter(std::string_view name) {
  const auto fits = [](char c) { return scan::is_letter(c) || scan::is_digit(c) || c == '-' || c == '_'; };
  if (name.empty() || !std::ranges::all_of(name, fits)) {
    return {nullptr, iconv_close};
  }
  iconv_t converter = iconv_open("UTF-8", as_windows_writes(name).c_str());
  return {reinterpret_cast<std::intptr_t>(converter) == -1 ? nullptr : converter, iconv_close};
}

/// Appends `bytes` as UTF-8, with U+FFFD for each `unit` that the encoding does not define. Returns where in `text` the
/// first of those stands, if any.
std::size_t append_converted(std::string_view bytes, iconv_t converter, std::size_t unit, std::string& text) {
  char* input = const_cast<char*>(bytes.data());  // iconv only reads it.
  std::size_t input_left = bytes.size();
  std::size_t first_undefined = scan::kNowhere;
  std::array<char, 4096> block;
  for (bool more = true; more;) {
    more = input_left > 0;  // The last round has no input, and gives up a letter that waited for its accent.
    char* output = block.data();
    std::size_t room = block.size();
    const bool stopped = iconv(converter, more ? &input : nullptr, &input_left, &output, &room) == scan::kNowhere;
    const bool undefined = stopped && errno != E2BIG;
    text.append(block.data(), output);
    if (undefined) {
      first_undefined = std::min(first_undefined, text.size());
      text += "\ufffd";
      input += std::min(unit, input_left);
      input_left -= std::min(unit, input_left);
    }
  }
  return first_undefined;
}

/// What an XML declaration or an HTML meta element names. Editors leave "UTF-8" standing when they save otherwise.
std::string declared_encoding(std::string_view bytes) {
  const std::string_view head = trim(bytes.substr(0, 4096));
  const bool is_xml = head.starts_with("<?xml");
  const std::string_view tags =
      is_xml ? head.substr(0, head.find("?>")) : head.substr(std::min(scan::find(head, "<meta"), head.size()));
  const std::size_t attribute = scan::find(tags, is_xml ? "encoding" : "charset");
  if (!head.starts_with('<') || attribute == scan::kNowhere) {
    return {};
  }
  std::string_view rest = tags.substr(std::min(tags.find('=', attribute), tags.size()));
  scan::take_while(rest, [](char c) { return c == '=' || c == ' ' || c == '"' || c == '\''; });
  const std::string_view name = rest.substr(0, rest.find_first_of("\"' ;/>"));
  return !scan::starts(name, {"utf"}) && open_converter(name) ? std::string(name) : "";
}

/// The detector reads only a start, and figures and repeats dilute its evidence. So it is given each word once, from
/// the opening lines and from those that are not UTF-8.
std::string telling_words(std::string_view bytes) {
  constexpr std::size_t kEnough = 8000;
  constexpr std::size_t kOpening = 200;
  const auto is_in_word = [](char c) { return static_cast<unsigned char>(c) >= '@'; };
  std::string words;
  std::set<std::string_view> seen;
  for (std::string_view rest = bytes; !rest.empty() && words.size() < kEnough;) {
    const bool opens = bytes.size() - rest.size() < kOpening;
    std::string_view line = scan::take_line(rest);
    for (line = is_utf8(line) ? line.substr(0, opens ? kOpening : 0) : line; !line.empty() && words.size() < kEnough;) {
      if (const std::string_view word = scan::take_while(line, is_in_word); word.empty()) {
        line.remove_prefix(1);
      } else if (word.size() > 1 && seen.insert(word).second) {
        words.append(word.substr(0, kEnough)).push_back(' ');
      }
    }
  }
  return words;
}

std::string find_encoding(const InputFile& file) {
  const bool has_zeros = has_zero_byte(file.bytes);
  std::string name = has_zeros ? "" : declared_encoding(file.bytes);
  if (name.empty()) {
    const std::string words = has_zeros ? "" : telling_words(file.bytes);
    name = has_zeros ? detect_charset(file.bytes) : is_utf8(words) ? "" : detect_charset(words);
    name = name == "ISO-8859-7" ? "windows-1253" : name;  // They differ in one letter, which ICU does not look at.
  }
  if (has_zeros && !name.starts_with("UTF-16") && !name.starts_with("UTF-32")) {
    return {};
  }
  // A file with hardly a word gives ICU nothing to go by, and release 0.1.0 read it as Western.
  return as_windows_writes(open_converter(name) ? name : kWestern);
}

Place place_in_text(const std::string& file, std::string_view text, std::size_t offset) {
  return {file, 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n'))};
}

/// The file's bytes as UTF-8, from the encoding that was `named`, or else was found.
std::string converted(const InputFile& file, const std::string& encoding, bool named, Problems& problems) {
  const Converter converter = open_converter(encoding);
  const std::size_t unit = scan::starts(encoding, {"utf-32"}) ? 4 : scan::starts(encoding, {"utf-16"}) ? 2 : 1;
  std::string text;
  text.reserve(file.bytes.size() / unit * 9 / 8);
  std::size_t undefined = scan::kNowhere;
  // Western files that were pasted together mix lines of UTF-8 with others.
  const bool may_mix = !named && encoding == kWestern;
  for (std::string_view rest = file.bytes; !rest.empty();) {
    const std::string_view part = may_mix ? scan::take_line(rest) : std::exchange(rest, {});
    if (may_mix && is_utf8(part)) {
      text += part;
    } else {
      undefined = std::min(undefined, append_converted(part, converter.get(), unit, text));
    }
  }
  if (!named && !encoding.starts_with("UTF")) {
    problems.warn(place_in_text(file.name, file.bytes, valid_utf8_length(file.bytes)),
                  fmt::format("the file is not in Unicode, and was read as {}. If letters come out wrong, name its "
                              "encoding.",
                              encoding),
                  Remedy::name_encoding);
  }
  if (undefined != scan::kNowhere) {
    const Place place = place_in_text(file.name, text, undefined);
    if (named) {
      throw Error::invalid(place, fmt::format("this is not text in {}, the encoding that was named.", encoding));
    }
    problems.warn(place,
                  fmt::format("bytes that are no text in {} became \"\ufffd\", first on this line. If the file "
                              "is in another encoding, name it.",
                              encoding),
                  Remedy::name_encoding);
  }
  return text;
}

}  // namespace

void decode_file(InputFile& file, Reading& reading) {
  const bool named = !reading.encoding.empty();
  if (named && !open_converter(reading.encoding)) {
    throw Error::invalid(
        fmt::format("there is no encoding {}. Give a name such as utf-8, utf-16le, "
                    "windows-1252, windows-1251, shift_jis or gbk; \"iconv -l\" lists them all.",
                    in_quotes(reading.encoding)));
  }
  if (file.is_decoded || is_zip(file) || advice_on_binary(file.bytes)) {
    return;
  }
  if (named || has_zero_byte(file.bytes) || !is_utf8(file.bytes)) {
    const std::string encoding = named ? reading.encoding : find_encoding(file);
    if (encoding.empty()) {
      return;
    }
    std::string text = converted(file, encoding, named, reading.problems);
    if (has_zero_byte(text)) {
      return;
    }
    file.bytes = std::move(text);
  }
  file.bytes.erase(0, file.bytes.starts_with(kUtf8Mark) ? kUtf8Mark.size() : 0);
  file.is_decoded = true;
}

InputFile read_decoded_file(const std::string& path, Reading& reading) {
  InputFile file = read_input_file(path);
  decode_file(file, reading);
  return file;
}

std::string decode_text(InputFile file) {
  Reading unheard;
  decode_file(file, unheard);
  if (!file.is_decoded) {
    const BinaryAdvice advice = advice_on_binary(file.bytes)
                                    .value_or(BinaryAdvice{"this is not a text file, nor any other format that ogive "
                                                           "reads. If it is text after all, name its encoding.",
                                                           Remedy::name_encoding});
    throw Error::invalid({file.name}, advice.cause).with(advice.remedy);
  }
  return std::move(file.bytes);
}

}  // namespace ogive::data
