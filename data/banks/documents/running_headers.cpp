#include <algorithm>
#include <string>
#include <utility>

#include "ogive/data/banks/documents/page.hpp"
#include "ogive/data/text/scan.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::data {
namespace {

constexpr std::size_t kLinesOfHeader = 4;

struct Sightings {
  std::size_t among_options = 0;
  std::size_t all = 0;
  StringMap<std::size_t> followers;
  bool named = false;
};

/// Without its page number.
std::string wording_of(const Line& line) {
  std::string text = line.text.substr(0, 200);
  std::erase_if(text, [](char c) { return scan::is_digit(c) || c == ' '; });
  return text;
}

bool is_bare_line(const Page& page, std::size_t at) {
  return at < page.size() && page.cues[at].is_plain() && page.lines[at].is_prose();
}

bool may_be_header(const Page& page, std::size_t at) {
  return is_bare_line(page, at) && page.lines[at].text.size() >= 12 &&
         (page.lines[at].gap || scan::contains(page.lines[at].text, "page "));
}

/// The lines that stand between two options, each with how often it does.
StringMap<Sightings> find_intruders(const Page& page) {
  StringMap<Sightings> found;
  // The file's own title counts as one, if the first question follows it at once.
  for (std::size_t at = 1; at < std::min<std::size_t>(page.size(), 5); ++at) {
    if (page.cues[at].is_title() && may_be_header(page, 0) && !is_sentence(page.lines[0].text)) {
      found[wording_of(page.lines[0])].among_options = 2;
    }
  }
  std::size_t option = scan::kNowhere;
  for (std::size_t at = 0; at < page.size(); ++at) {
    if (!page.cues[at].is_letter()) {
      continue;
    }
    const bool follows = option != scan::kNowhere && page.cues[at].number == page.cues[option].number + 1;
    for (std::size_t line = option; follows && line < at; ++line) {
      if (may_be_header(page, line)) {
        ++found[wording_of(page.lines[line])].among_options;
      }
    }
    option = at;
  }
  return found;
}

}  // namespace

void drop_running_headers(Page& page) {
  StringMap<Sightings> intruders = find_intruders(page);
  if (intruders.empty()) {
    return;
  }
  const auto sightings_of = [&](std::size_t at) {
    const auto found = may_be_header(page, at) ? intruders.find(wording_of(page.lines[at])) : intruders.end();
    return found == intruders.end() ? nullptr : &found->second;
  };
  for (std::size_t at = 0; at < page.size(); ++at) {
    if (Sightings* seen = sightings_of(at)) {
      ++seen->all;
      for (std::size_t below = at + 1; below < at + kLinesOfHeader && is_bare_line(page, below); ++below) {
        ++seen->followers[wording_of(page.lines[below])];
      }
    }
  }
  std::size_t kept = 0;
  for (std::size_t at = 0; at < page.size(); ++at) {
    // Feedback that every option has stands among options more often than not.
    Sightings* seen = sightings_of(at);
    if (seen == nullptr || seen->among_options < 2 || seen->all < 8 || seen->all < 2 * seen->among_options) {
      if (kept < at) {
        page.lines[kept] = std::move(page.lines[at]);
      }
      page.cues[kept++] = page.cues[at];
      continue;
    }
    if (!std::exchange(seen->named, true)) {
      page.running_headers.push_back(page.lines[at]);
    }
    while (is_bare_line(page, at + 1) && 2 * seen->followers[wording_of(page.lines[at + 1])] > seen->all) {
      ++at;
    }
    if (at + 1 < page.size() && kept > 0) {
      page.lines[at + 1].gap = page.lines[at + 1].gap && is_sentence(page.lines[kept - 1].text);
    }
  }
  page.lines.resize(kept);
  page.cues.resize(kept);
}

}  // namespace ogive::data
