#include "ogive/analytics/html/text.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/core.h>

namespace ogive::analytics::html {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

struct InlineImage {
  std::string_view description;
  std::string_view address;
  std::size_t length = 0;  // Of the whole mark.
};

/// The image that `text` starts with, if it does.
std::optional<InlineImage> leading_image(std::string_view text) {
  constexpr std::string_view kMiddle = "](data:image/";
  constexpr std::string_view kAddressCharacters =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=;,:.-";
  const std::size_t middle = text.starts_with("![") ? text.find_first_of("[]\n", 2) : kNowhere;
  if (middle == kNowhere || !text.substr(middle).starts_with(kMiddle)) {
    return std::nullopt;
  }
  const std::size_t end = text.find_first_not_of(kAddressCharacters, middle + 2);
  if (end == kNowhere || text[end] != ')') {
    return std::nullopt;
  }
  return InlineImage{.description = text.substr(2, middle - 2),
                     .address = text.substr(middle + 2, end - middle - 2),
                     .length = end + 1};
}

std::size_t leading_backticks(std::string_view text) { return std::min(text.find_first_not_of('`'), text.size()); }

std::string render_line(std::string_view line) {
  std::string html;
  while (!line.empty()) {
    const std::size_t ticks = leading_backticks(line);
    const std::size_t close = ticks == 1 || ticks == 2 ? line.find(line.substr(0, ticks), ticks) : kNowhere;
    std::size_t used = std::min(line.find_first_of("`!", std::max<std::size_t>(ticks, 1)), line.size());
    if (close != kNowhere) {
      html += "<code>" + escape(line.substr(ticks, close - ticks)) + "</code>";
      used = close + ticks;
    } else if (const std::optional<InlineImage> image = leading_image(line)) {
      html += fmt::format(R"(<img alt="{}" src="{}">)",
                          image->description.empty() ? "Image in the question" : escape(image->description),
                          image->address);
      used = image->length;
    } else {
      html += escape(line.substr(0, used));
    }
    line.remove_prefix(used);
  }
  return html;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

std::string_view unindented(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of(" \t\r"), line.size()));
}

/// The length of the fence that this line is, or 0.
std::size_t fence_length(std::string_view line) {
  line = unindented(line);
  const std::size_t ticks = leading_backticks(line);
  return ticks >= 3 && line.find('`', ticks) == kNowhere ? ticks : 0;
}

/// Takes lines up to the closing fence, or the end.
std::string render_code_block(std::string_view& text, std::size_t fence) {
  std::string html = "<pre><code>";
  for (const char* separator = ""; !text.empty(); separator = "\n") {
    const std::string_view line = take_line(text);
    if (fence_length(line) >= fence) {
      break;
    }
    html += separator + escape(line);
  }
  return html + "</code></pre>";
}

}  // namespace

std::string escape(std::string_view text) {
  constexpr std::string_view kSpecial = "&<>\"'";
  constexpr std::array kEntities{"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
  std::string html;
  html.reserve(text.size());
  for (const char c : text) {
    if (const std::size_t special = kSpecial.find(c); special != kNowhere) {
      html += kEntities.at(special);
    } else {
      html += static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t' ? ' ' : c;
    }
  }
  return html;
}

std::string rich_text(std::string_view text) {
  std::string html;
  bool in_paragraph = false;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    const std::size_t fence = fence_length(line);
    const bool prose = fence == 0 && !unindented(line).empty();
    if (prose) {
      html += (in_paragraph ? "<br>" : "<p>") + render_line(line);
    } else if (in_paragraph) {
      html += "</p>";
    }
    if (fence > 0) {
      html += render_code_block(text, fence);
    }
    in_paragraph = prose;
  }
  return in_paragraph ? html + "</p>" : html;
}

std::string shown(const ShownText& text) {
  if (text.html.empty()) {
    return rich_text(text.words);
  }
  const bool has_table = text.html.find("<table") != kNowhere;
  return has_table
             ? fmt::format(
                   R"(<div class="marked-up scrolls" role="group" aria-label="Text with a table" tabindex="0">{}</div>)",
                   text.html)
             : text.html;
}

std::string excerpt(std::string_view text, std::size_t most_bytes) {
  return render_line(opening_words(text, most_bytes));
}

std::string opening_words(std::string_view text, std::size_t most_bytes) {
  const auto continues_character = [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; };
  const std::string_view whole = text;
  std::string line;
  while (!text.empty() && (line.size() < most_bytes || continues_character(text.front()))) {
    if (const std::optional<InlineImage> image = leading_image(text)) {
      line += fmt::format("[{}]", image->description.empty() ? "image" : image->description);
      text.remove_prefix(image->length);
    } else if (text.starts_with("```")) {
      // A fence goes with the name of its language.
      const std::string_view rest_of_line = text.substr(0, text.find('\n'));
      const bool starts_line = text.size() == whole.size() || whole[whole.size() - text.size() - 1] == '\n';
      text.remove_prefix(starts_line && fence_length(rest_of_line) > 0 ? rest_of_line.size() : leading_backticks(text));
    } else {
      const bool space = static_cast<unsigned char>(text.front()) <= ' ';
      if (!space || (!line.empty() && line.back() != ' ')) {
        line += space ? ' ' : text.front();
      }
      text.remove_prefix(1);
    }
  }
  const std::size_t last_space = line.rfind(' ');
  if (!text.empty() && last_space != kNowhere && last_space > most_bytes / 2) {
    line.resize(last_space);
  }
  while (!text.empty() && (line.ends_with('.') || line.ends_with(','))) {
    line.pop_back();
  }
  return line + (text.empty() ? "" : "…");
}

std::string link(std::string_view address, std::string_view label) {
  if (!address.starts_with("https://") && !address.starts_with("http://")) {
    return escape(label);
  }
  return fmt::format(R"(<a href="{}" rel="noopener noreferrer">{}</a>)", escape(address), escape(label));
}

}  // namespace ogive::analytics::html
