#pragma once

#include <memory_resource>
#include <string>
#include <string_view>

#include <gumbo.h>

#include "ogive/data/error.hpp"

namespace ogive::data {

/// A fragment of HTML as gumbo parses it, no deeper than about limits::kNesting, so its readers may recurse.
/// Gumbo's time is quadratic in depth and in a tag's attributes, so those are checked before it runs.
/// Only tags that shape the text remain; links stand as <cite> and code as <samp>.
/// Throws Error::invalid past a limit.
class HtmlTree {
 public:
  HtmlTree(std::string_view html, const Place& place);

  [[nodiscard]] const GumboNode& root() const { return *output_->root; }

 private:
  std::string html_;
  std::pmr::monotonic_buffer_resource memory_;  // Freed at once: gumbo's own clean-up recurses.
  const GumboOutput* output_ = nullptr;
};

}  // namespace ogive::data
