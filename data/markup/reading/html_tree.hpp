#pragma once

#include <cstddef>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <gumbo.h>

#include "ogive/data/markup/reading/html_tags.hpp"
#include "ogive/data/markup/reading/read_markup.hpp"

namespace ogive::data::markup {

/// HTML as gumbo parses it, of a bounded depth, so its readers may recurse. Gumbo's time is quadratic in depth and in a
/// tag's attributes, so it is given bare tags whose depth was checked, and tag_of() leads back to those of the source.
/// Its nodes have the source's line numbers. Throws Error::invalid past a limit.
class HtmlTree {
 public:
  HtmlTree(std::string_view html, const Place& place, HtmlScope scope);

  [[nodiscard]] const GumboNode& root() const { return *output_->root; }
  /// One without a role for text, and for an element that HTML's rules imply.
  [[nodiscard]] const Tag& tag_of(const GumboNode& element) const;

 private:
  std::string reduced_;
  std::vector<std::pair<std::size_t, Tag>> tags_;  // By their offset in reduced_.
  std::pmr::monotonic_buffer_resource memory_;     // Freed at once: gumbo's own clean-up recurses.
  const GumboOutput* output_ = nullptr;
};

/// None for a node that is no element.
[[nodiscard]] std::span<const GumboNode* const> html_children(const GumboNode& node);

}  // namespace ogive::data::markup
