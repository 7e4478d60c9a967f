#include "ogive/data/banks/formats/moodle_text.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/input/xml.hpp"
#include "ogive/data/markup/model/images.hpp"
#include "ogive/data/markup/model/scanning.hpp"
#include "ogive/data/markup/show_text.hpp"
#include "ogive/data/markup/text_writer.hpp"
#include "ogive/data/records/format_names.hpp"

namespace ogive::data {
namespace {

bool reads_back_as(std::string_view html, const Text& text) {
  try {
    Problems ignored;
    return TextWriter(ignored, {}).from_html(html) == text;
  } catch (const Error&) {
    return false;  // Past a limit on HTML.
  }
}

}  // namespace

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

std::string xml_text(std::string_view text) { return escape_xml(fit_for_xml(text)); }

std::string moodle_field(std::string_view name, const Text& text, std::string_view attributes,
                         std::string_view inside) {
  const std::string html = moodle_html(text);
  const bool html_is_exact = reads_back_as(html, text);
  const bool plain =
      !html_is_exact && text.format == TextFormat::plain && !holds(text.source, '`') && !holds(text.source, "](data:");
  const bool exact = plain ? fit_for_xml(text.source) == text.source : html_is_exact;
  return fmt::format("<{0}{1} format=\"{2}\"><text>{3}</text>{4}{5}</{0}>", name, attributes,
                     plain ? "plain_text" : "html", xml_text(plain ? text.source : html),
                     exact ? "" : write_exact_text("ogive", text), inside);
}

bool is_plain_line(const Text& text) {
  return text.format == TextFormat::plain && text.source.find_first_of("\n`") == scan::kNowhere &&
         !holds(text.source, "](data:");
}

std::vector<Accepted> best_first(const Part& part) {
  std::vector<Accepted> accepted = part.accepted;
  std::ranges::stable_sort(accepted, std::greater(), &Accepted::score);
  return accepted;
}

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
