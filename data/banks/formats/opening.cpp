#include <algorithm>

#include "ogive/data/banks/formats/formats.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {

std::string opening_text(const InputFile& file) {
  constexpr std::size_t kOpeningBytes = 256 * 1024;
  constexpr std::ptrdiff_t kFewLines = 100;
  std::string_view bytes = std::string_view(file.bytes).substr(0, kOpeningBytes);
  if (std::ranges::count(bytes, '\n') < kFewLines) {  // The first question may hold large images.
    bytes = std::string_view(file.bytes).substr(0, limits::kFieldBytes);
  }
  const bool narrow = !holds(bytes, '\0');
  for (int step = 0; narrow && step < 3 && bytes.size() < file.bytes.size() &&
                     (static_cast<unsigned char>(file.bytes[bytes.size()]) & 0xC0U) == 0x80U;
       ++step) {
    bytes.remove_suffix(1);
  }
  try {
    return decode_text({file.name, std::string(bytes)});
  } catch (const Error&) {
    return {};  // The table reader says what such a file is.
  }
}

std::string xml_root_name(scan::Lines lines) {
  const std::string whole = scan::join_lines(lines);
  std::string_view text = whole;
  while (text.starts_with("<?") || text.starts_with("<!")) {
    const std::size_t subset = text.find_first_of("[>");
    const std::string_view end = text.starts_with("<!--")                          ? "-->"
                                 : subset != scan::kNowhere && text[subset] == '[' ? "]>"
                                                                                   : ">";
    const std::size_t at = text.find(end);
    text = at == scan::kNowhere ? "" : trim(text.substr(at + end.size()));
  }
  const std::string_view name = text.starts_with('<') ? text.substr(1, text.find_first_of(" \t\n/>") - 1) : "";
  return std::string(name.substr(name.find(':') + 1));
}

}  // namespace ogive::data
