#include <algorithm>
#include <vector>

#include "ogive/data/banks/pages/page_parts.hpp"
#include "ogive/data/banks/pages/pages.hpp"

namespace ogive::data {
namespace {

bool is_community_wording(std::string_view text) {
  return scan::starts(text, {"How the community answered", "Why each option", "Submitted by ", "Community Discussion"});
}

/// "• ADeploy the job", but not "• A. Deploy the job", which other layouts read.
bool is_glued_option(std::string_view text, std::size_t option) {
  return !opens_option(text, option) && take_bullet(text) && text.starts_with(static_cast<char>('A' + option));
}

bool opens_glued_options(scan::Lines lines, std::size_t index) {
  return scan::is_any(lines[index].text, {"Options", "Options:"}) &&
         is_glued_option(scan::text_at(lines, scan::next_filled(lines, index + 1)), 0);
}

bool closes_community_page(std::string_view text) {
  return scan::starts(text, {"Sign up to join"}) || (text.starts_with("Full ") && text.ends_with(" Practice"));
}

/// Where the page begins whose heading "Question" follows `above`: at the top or after a footer, if either is near.
/// Failing that at its stated key, which only a byline tells from a comment on the page before.
std::size_t start_of_untitled_page(scan::Lines above, bool follows_a_page) {
  constexpr std::size_t kLinesAtTop = 12;
  std::size_t start = above.size();
  std::size_t filled = 0;
  bool has_byline = false;
  for (std::size_t index = above.size(); index > 0; --index) {
    const std::string_view text = above[index - 1].text;
    if (closes_community_page(text)) {
      return index;
    }
    if (filled += text.empty() ? 0U : 1U; filled > kLinesAtTop) {
      return start;
    }
    has_byline = has_byline || text.starts_with("Submitted ");
    if (start == above.size() && (has_byline || !follows_a_page) && scan::starts(text, {"The correct answer"})) {
      start = index - 1;
    }
  }
  return follows_a_page ? start : 0;
}

}  // namespace

std::vector<std::size_t> find_untitled_community_pages(scan::Lines lines) {
  std::vector<std::size_t> starts;
  if (scan::find_line(lines, 0, is_community_wording) == lines.size()) {
    return starts;
  }
  std::size_t from = 0;  // Just past the last heading "Options".
  std::size_t heading = scan::kNowhere;
  bool titled = false;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::string_view text = lines[index].text;
    titled = opens_community_page(text) || (titled && !closes_community_page(text));
    if (scan::is_any(text, {"Question", "Question:"})) {
      heading = index;
    } else if (opens_glued_options(lines, index)) {
      if (!titled && heading != scan::kNowhere) {
        starts.push_back(from + start_of_untitled_page(scan::between(lines, from, heading), from > 0));
      }
      from = index + 1;
      heading = scan::kNowhere;
      titled = false;
    }
  }
  return starts;
}

}  // namespace ogive::data
