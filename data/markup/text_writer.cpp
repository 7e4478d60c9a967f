#include "ogive/data/markup/text_writer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ogive/data/limits.hpp"
#include "ogive/data/markup/model/images.hpp"
#include "ogive/data/markup/reading/read_markup.hpp"
#include "ogive/data/markup/show_text.hpp"
#include "ogive/data/markup/writing/notations.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

bool has_entity(std::string_view text) {
  for (std::size_t at = text.find('&'); at != scan::kNowhere; at = text.find('&', at + 1)) {
    std::string_view rest = text.substr(at + 1);
    const std::string_view name = scan::take_while(rest, scan::take(rest, {"#"}) ? scan::is_digit : scan::is_letter);
    if (name.size() >= 2 && rest.starts_with(';')) {
      return true;
    }
  }
  return false;
}

bool needs_markdown(const markup::Block& block) {
  return block.kind == markup::Block::Kind::table ||
         std::ranges::any_of(block.runs, [](const markup::Run& run) { return run.emphases != 0 || run.is_maths(); });
}

std::string as_markdown(const Text& text) { return markup::write_markdown(markup::blocks_of(read_text(text))); }

}  // namespace

Text TextWriter::write(Lines lines) {
  if (lines.size() == 1 && lines[0].is_prose() && lines[0].spans.empty() && lines[0].marker.empty()) {
    return {lines[0].text};  // As most options are.
  }
  const markup::Blocks blocks = markup::blocks_of(lines, [this](const Span& medium) { return resolve(medium); });
  if (std::ranges::any_of(blocks, needs_markdown)) {
    return {markup::write_markdown(blocks), TextFormat::markdown};
  }
  return {markup::write_plain(blocks, markup::Emphasis::dropped)};
}

Text TextWriter::from_html(std::string_view html) { return write(read_html(html, place_)); }

Text TextWriter::from_markdown(std::string_view markdown) { return write(read_markdown(markdown, place_)); }

Text TextWriter::from(std::string_view format, std::string_view text) {
  if (format == "markdown") {
    return from_markdown(text);
  }
  const bool html = format == "html" || (!format.starts_with("plain") && (looks_like_html(text) || has_entity(text)));
  return html ? from_html(text) : Text{std::string(trim(text))};
}

std::string TextWriter::resolve(const Span& medium) {
  constexpr std::size_t kMostImages = 100;
  const std::string& address = medium.address;
  std::optional<std::string> bytes;
  if (++images_ <= kMostImages && image_bytes_ + 2 * limits::kImageBytes <= limits::kFieldBytes) {
    if (scan::starts(address, {"data:"})) {
      bytes = bytes_of_data_uri(address);
    } else if (find_file_ && !address.empty() && !scan::starts(address, {"http:", "https:", "//"})) {
      bytes = find_file_(path_of_link(address));
    }
  }
  std::optional<std::string> uri = bytes ? image_uri(*bytes) : std::nullopt;
  image_bytes_ += uri ? uri->size() : 0;
  if (!uri && !std::exchange(warned_, true)) {
    const std::string name = address.empty() && medium.label.empty()
                                 ? "a picture or other medium"
                                 : in_quotes(address.empty() ? medium.label : address);
    problems_.warn(place_, address.empty() && medium.kind == Span::Kind::medium
                               ? fmt::format("{} became a placeholder, since it could not be converted.", name)
                               : fmt::format("{} became a placeholder: only PNG, JPEG, GIF, WebP and SVG images of up "
                                             "to {} MiB that come with the bank are kept.",
                                             name, limits::kImageBytes / limits::kMebibyte));
  }
  return std::move(uri).value_or("");
}

void add_paragraph(Text& text, const Text& paragraph) {
  if (trim(paragraph.source).empty()) {
    return;
  }
  if (text.format == TextFormat::plain && paragraph.format == TextFormat::markdown) {
    text = {as_markdown(text), TextFormat::markdown};
  }
  scan::add_paragraph(text.source, text.format == paragraph.format ? paragraph.source : as_markdown(paragraph));
}

}  // namespace ogive::data
