#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "ogive/data/error.hpp"

namespace ogive::data {

/// Gives the data URI for the address of an image or other medium, or nothing, in which case a placeholder is written.
using MediaResolver = std::function<std::string(std::string_view address)>;

/// HTML as an Item's plain text with its three marks. No tag survives, and scripts and styles are dropped with their
/// content. Throws Error::invalid, at `place`, past a limit.
[[nodiscard]] std::string html_to_text(std::string_view html, const Place& place, const MediaResolver& resolve);

/// An Item's text as HTML. White space that HTML folds is lost.
[[nodiscard]] std::string text_to_html(std::string_view text);

/// Whether text holds tags that mark it up, and not just angle brackets, as in "git add <file>".
[[nodiscard]] bool looks_like_html(std::string_view text);

}  // namespace ogive::data
