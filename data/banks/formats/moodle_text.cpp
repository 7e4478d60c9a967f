#include "ogive/data/banks/formats/moodle_text.hpp"

#include <fmt/format.h>

#include "ogive/data/input/xml.hpp"
#include "ogive/data/markup/model/images.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/show_text.hpp"
#include "ogive/data/records/format_names.hpp"

namespace ogive::data {

std::string fit_for_xml(std::string_view text) {
  std::string fit;
  while (!text.empty()) {
    if (text.starts_with("\xef\xbf\xbe") || text.starts_with("\xef\xbf\xbf")) {
      text.remove_prefix(3);
    } else if (const char c = take_bytes(text, 1).front(); static_cast<unsigned char>(c) >= ' ' || scan::is_space(c)) {
      fit += c == '\v' || c == '\f' ? '\n' : c;
    }
  }
  return fit;
}

std::string moodle_html(const Text& text) { return fit_for_xml(to_html({fit_for_xml(text.source), text.format})); }

std::string write_exact_text(std::string_view name, const Text& text) {
  const bool escapes = fit_for_xml(text.source) != text.source;
  std::string source;
  for (const char c : text.source) {
    const auto byte = static_cast<unsigned char>(c);
    source += escapes && (byte < ' ' || byte > '~' || c == '%') ? fmt::format("%{:02X}", byte) : std::string(1, c);
  }
  return fmt::format("<{0}{1}{2}>{3}</{0}>", name, text.format == TextFormat::markdown ? " format=\"markdown\"" : "",
                     escapes ? " encoding=\"percent\"" : "", escape_xml(source));
}

Text read_exact_text(pugi::xml_node element) {
  const bool escapes = std::string_view(element.attribute("encoding").value()) == "percent";
  return {escapes ? bytes_of_data_uri("data:," + inner_text(element)).value_or("") : inner_text(element),
          text_format_named(element.attribute("format").value())};
}

}  // namespace ogive::data
