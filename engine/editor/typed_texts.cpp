#include "ogive/engine/editor/typed_texts.hpp"

#include <functional>
#include <string_view>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/markup/model/images.hpp"
#include "ogive/data/markup/show_text.hpp"
#include "ogive/data/markup/writing/notations.hpp"

namespace ogive::engine {
namespace {

/// Puts what `replace` gives in the place of each picture's address.
std::string with_addresses(std::string source, const std::function<std::string(std::string_view)>& replace) {
  constexpr std::string_view kOpening = "](data:image/";
  for (std::size_t at = source.find(kOpening); at != std::string::npos; at = source.find(kOpening, at)) {
    at += 2;
    const std::size_t end = source.find_first_of(") \n", at);
    if (end != std::string::npos && source[end] == ')') {
      source.replace(at, end - at, replace(std::string_view(source).substr(at, end - at)));
    }
  }
  return source;
}

std::string checked_picture(std::string_view address) {
  const std::optional<std::string> kept = data::image_uri(data::bytes_of_data_uri(address).value_or(""));
  if (!kept) {
    throw data::Error::invalid(fmt::format("a picture must be a PNG, JPEG, GIF, WebP or SVG file of up to {} MiB",
                                           data::limits::kImageBytes / data::limits::kMebibyte));
  }
  return *kept;
}

data::Text read_as_markdown(std::string_view typed) {
  data::Problems unheard;
  return data::TextWriter(unheard, {}).from_markdown(typed);
}

bool has_markup(std::string_view typed) { return read_as_markdown(typed).format == data::TextFormat::markdown; }

}  // namespace

std::string typed_form(const data::Text& text) {
  return text.format == data::TextFormat::plain && has_markup(text.source)
             ? data::markup::write_markdown(data::markup::blocks_of(data::read_text(text)))
             : text.source;
}

data::Text text_typed_as(const std::string& typed, data::TextWriter writer) {
  std::string checked = with_addresses(typed, checked_picture);
  const data::Text read = read_as_markdown(checked);
  // Backslashes that keep signs from being markup are not part of the text.
  if (read.format == data::TextFormat::markdown || has_markup(read.source)) {
    return writer.from_markdown(checked);
  }
  return {std::move(checked)};
}

std::string without_picture_data(std::string source) {
  return with_addresses(std::move(source), [](std::string_view address) {
    return fmt::format("picture-{:04x}", std::hash<std::string_view>{}(address)&0xFFFFU);
  });
}

}  // namespace ogive::engine
